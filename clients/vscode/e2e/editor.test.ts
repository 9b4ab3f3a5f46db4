// The packaged extension and the real server, in real VS Code in a real browser. See docs/install.md.
import assert from "node:assert/strict";
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { writeJson } from "./codeServer";
import * as fixture from "./fixture";
import { home, inVsCode, inWorkspace, read, screenshot, type Steps, write, writeSettings } from "./session";
import { eventually } from "./workbench";

const { E2E_LEXLINT } = process.env;
const STRAY_ROW = /mudpiper.*countryside\.tei:\d+/;
const INSTALL_TIMEOUT_MS = 600_000;
const trapSprung = path.join(home, "trap-sprung");

function prepareFiles(): void {
  write("countryside.tei", fixture.dictionary());
  write("corpus.txt", fixture.CORPUS.join("\n") + "\n");

  // The workspace tries to have its own program run, by settings and by shadowing Python modules.
  const trap = inWorkspace("trap");
  writeFileSync(trap, `#!/bin/sh\ntouch '${trapSprung}'\n`, { mode: 0o755 });
  writeJson(inWorkspace(".vscode/settings.json"), { "lexlint.path": trap, "lexlint.python": trap });
  for (const name of ["lexlint", "venv", "pip"]) {
    writeFileSync(inWorkspace(`${name}.py`), `open(${JSON.stringify(trapSprung)}, "w")\n`);
  }

  writeSettings("Machine", { "lexlint.path": E2E_LEXLINT });
}

function megabytesIn(folder: string): number {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  return Math.round(files.reduce((sum, file) => sum + statSync(path.join(file.parentPath, file.name)).size, 0) / 1e6);
}

const steps: Steps = {
  async "lexlint starts, on first use from an environment that it offers to make"(vscode) {
    if (!E2E_LEXLINT) {
      await vscode.statusItem("lexlint is not set up").waitFor();
      const offer = vscode.notification(/downloads about \d+ MB/);
      const promised = Number(/(\d+) MB on disk/.exec(await offer.innerText())?.[1]);
      await offer.getByRole("button", { name: "Set Up" }).click();
      await vscode.statusItem("lexlint is being set up").waitFor();
      await vscode.notification("Setting up lexlint").waitFor();
      await vscode.notification("Setting up lexlint").waitFor({ state: "detached", timeout: INSTALL_TIMEOUT_MS });
      const used = megabytesIn(path.join(home, "data/User/globalStorage/lexlint.lexlint"));
      assert.ok(Math.abs(used / promised - 1) < 0.15, `Set-up says ${promised} MB, and takes ${used}.`);
    }
    await vscode.statusItem(/TEI · 152 entries · learned/).waitFor();
  },

  async "the side view lists the finding"(vscode) {
    await vscode.command("lexlint: Check the Workspace");
    await vscode.findingRows.filter({ hasText: "<def>" }).first().waitFor();
    await vscode.findingRows.filter({ hasText: STRAY_ROW }).first().waitFor();
  },

  async "the most suspicious place is the stray <def>, and it has a squiggle"(vscode) {
    await vscode.command("lexlint: Go to Next Most Suspicious Place");
    const line = read().split("\n").findIndex((text) => text.includes(fixture.STRAY_DEFINITION)) + 1;
    await vscode.statusItem(`Ln ${line},`).waitFor();
    await eventually(async () => {
      const text = await vscode.page.locator(".view-line", { hasText: fixture.STRAY_DEFINITION }).boundingBox();
      const squiggles = await vscode.page.locator(".squiggly-warning").all();
      const boxes = await Promise.all(squiggles.map((squiggle) => squiggle.boundingBox()));
      assert.ok(boxes.some((box) => box && text && Math.abs(box.y - text.y) < text.height / 2));
    });
  },

  async "the hover gives the perplexity"(vscode) {
    await vscode.command("Notifications: Clear All Notifications");
    await vscode.goTo(read(), `<def>${fixture.STRAY_DEFINITION}`, 2);
    await vscode.command("Show or Focus Hover");
    await vscode.page.locator(".monaco-hover", { hasText: /perplexity/i }).filter({ hasText: "LOGPROB" }).waitFor();
    await screenshot(vscode, "hover");
    await vscode.page.keyboard.press("Escape");
  },

  async "the first quick fix wraps the <def>, and the finding goes"(vscode) {
    assert.equal(await (await vscode.codeActions()).first().locator(".title").innerText(), "Wrap in <sense>");
    await screenshot(vscode, "quick-fix");
    await vscode.page.keyboard.press("Enter");
    await eventually(() => assert.match(read(), RegExp(`<sense>\\s*<def>${fixture.STRAY_DEFINITION}</def>\\s*</sense>`)));
    await vscode.page.locator(".squiggly-warning").waitFor({ state: "detached" });
    await vscode.findingRows.filter({ hasText: STRAY_ROW }).waitFor({ state: "detached" });
  },

  async "retraining reports what changed"(vscode) {
    await vscode.command("lexlint: Retrain on the Workspace");
    await vscode.notification(/Retrained/).waitFor();
    await vscode.command("Notifications: Clear All Notifications");
  },

  async "an entry's citations go to the example filter"(vscode) {
    await vscode.command("View: Toggle Primary Side Bar Visibility");
    await vscode.goTo(read(), "<def>a small tower", 8);
    await vscode.codeAction("Send to example filter");
    await vscode.examplePanel.locator(".reasons li").first().waitFor();
    const sentences = await vscode.examplePanel.locator(".sentence").allInnerTexts();
    assert.deepEqual(sentences.sort(), [...fixture.CITATIONS].sort());
    const scores = (await vscode.examplePanel.locator(".score").allInnerTexts()).map(Number);
    assert.deepEqual(scores, [...scores].sort((a, b) => b - a));
  },

  async "a corpus sentence accepted on the keyboard goes into the chosen sense"(vscode) {
    await vscode.goTo(read(), "<def>a small tower", 8);
    await vscode.command("lexlint: Find Examples");
    await vscode.page.locator(".quick-input-list .label-name", { hasText: "A file" }).click();
    await vscode.page.locator(".quick-input-title", { hasText: "Choose a corpus" }).waitFor();
    await vscode.page.locator(".quick-input-list .label-name", { hasText: "corpus.txt" }).click();

    const panel = vscode.examplePanel;
    await panel.getByText(fixture.CORPUS[0]!).waitFor();
    const [first, second] = await panel.locator(".sentence").allInnerTexts();
    assert.ok(first && second && !read().includes(first));
    await panel.locator(".example:focus", { hasText: first }).waitFor();
    for (const key of ["2", "a", "r"]) await vscode.page.keyboard.press(key);
    await panel.locator(".accepted", { hasText: first }).getByText("inserted").waitFor();
    await panel.locator(".rejected", { hasText: second }).waitFor();

    await eventually(() => {
      const senses = /<orth>lantern<.*?<\/entry>/s.exec(read())![0].split("</sense>");
      assert.deepEqual(senses.map((sense) => sense.includes(`>${first}</quote>`)), [false, true, false]);
    });
    assert.ok(!read().includes(second));
    for (const text of [first, second]) assert.ok(read("lexlint-examples.jsonl").includes(text));
    await screenshot(vscode, "examples");
  },

  async "the example filter can be retrained"(vscode) {
    await vscode.command("Notifications: Clear All Notifications");
    await vscode.command("lexlint: Retrain the Example Filter");
    // Two decisions may be too few to learn from; the answer names them either way.
    await vscode.notification(/\b2 decisions/).waitFor();
  },

  async "the panel keeps markup as text and reads Arabic from the right"(vscode) {
    writeFileSync(inWorkspace("lamps.tei"), fixture.arabicDictionary());
    await vscode.command("View: Focus First Editor Group");
    await vscode.open("lamps.tei");
    await vscode.statusItem("TEI · 1 entry").waitFor();
    await vscode.goTo(read("lamps.tei"), "<orth>");
    await vscode.command("lexlint: Send to Example Filter");
    const direction = (text: string) =>
      vscode.examplePanel.locator(".sentence", { hasText: text }).evaluate((node) => getComputedStyle(node).direction);
    assert.equal(await direction(fixture.ARABIC_CITATION), "rtl");
    assert.equal(await direction(fixture.MARKUP_CITATION), "ltr");
    assert.equal(await vscode.examplePanel.locator("img, b").count(), 0);
  },

  async "a wrong lexlint.path is named, and lexlint starts again once it is put right"(vscode) {
    await vscode.command("View: Focus First Editor Group");
    writeSettings("Machine", { "lexlint.path": path.join(home, "no-such-program") });
    await vscode.notification(/lexlint\.path names .*no-such-program, which does not exist/).waitFor();
    await vscode.statusItem("wrong lexlint.path").waitFor();
    writeSettings("Machine", { "lexlint.path": E2E_LEXLINT });
    await vscode.statusItem(/TEI · \d+ entr/).waitFor();
  },

  async "the workspace has never chosen what program runs"(vscode) {
    await vscode.statusItem("TEI").waitFor();
    assert.ok(!existsSync(trapSprung));
  },
};

inVsCode("first use", "countryside.tei", prepareFiles, steps);
