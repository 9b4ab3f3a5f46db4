// The example panel in real VS Code: Undo, keyboard layouts, a closed tab, a reload and retraining.
import assert from "node:assert/strict";
import { findTool } from "./codeServer";
import * as fixture from "./fixture";
import { inVsCode, read, type Steps, write, writeSettings } from "./session";
import { eventually, type Workbench } from "./workbench";

const DECISIONS = "lexlint-examples.jsonl";
const [TOWER, ROOF, , CLUMSY] = fixture.CORPUS as [string, string, string, string];
const row = (vscode: Workbench, text: string) => vscode.examplePanel.locator(".example", { hasText: text });

function prepareFiles(): void {
  write("countryside.tei", fixture.dictionary());
  write("corpus.txt", [...fixture.CORPUS, fixture.CITATIONS[0]].join("\n"));
  write("lexlint.toml", '[examples]\ncorpus = "corpus.txt"\n');
  writeSettings("Machine", { "lexlint.path": findTool("E2E_LEXLINT", "lexlint") });
}

const steps: Steps = {
  async "the headword is marked, and so is a sentence that the entry has"(vscode) {
    await vscode.statusItem(/152 entries · learned/).waitFor();
    await vscode.command("View: Toggle Primary Side Bar Visibility");
    await vscode.goTo(read(), "<def>a small tower", 8);
    await vscode.command("lexlint: Find Examples");
    assert.equal(await row(vscode, TOWER).locator("mark").innerText(), "lantern");
    await row(vscode, fixture.CITATIONS[0]).getByText("In the entry").waitFor();
    assert.equal(await vscode.examplePanel.locator(".badge:visible").count(), 1);
    await vscode.examplePanel.getByText("Language: English").waitFor();
  },

  async "the keys work in a Russian layout"(vscode) {
    await row(vscode, TOWER).dispatchEvent("keydown", { key: "ф", code: "KeyA" });
    await row(vscode, TOWER).getByText("Accepted and inserted").waitFor();
    await row(vscode, CLUMSY).dispatchEvent("keydown", { key: "к", code: "KeyR" });
    await row(vscode, CLUMSY).getByText("Rejected").waitFor();
    await eventually(() => assert.ok(read().includes(`<quote>${TOWER}</quote>`)));
    assert.ok(!read().includes("corpus.txt"));
  },

  async "Undo frees the row and takes the decision back"(vscode) {
    await vscode.command("View: Focus First Editor Group");
    await vscode.page.keyboard.press("Control+z");
    await row(vscode, TOWER).getByText("Accepted").waitFor({ state: "hidden" });
    assert.ok(await row(vscode, TOWER).locator("select").isEnabled());
    assert.match(read(DECISIONS), /"undone":true}\n$/);
  },

  async "a sentence can be accepted after the dictionary's tab was closed"(vscode) {
    await eventually(() => assert.ok(!read().includes(TOWER)));
    const tab = vscode.page.locator(".tab", { hasText: "countryside.tei" });
    await tab.click({ button: "middle" });
    await tab.waitFor({ state: "detached" });
    await row(vscode, ROOF).getByRole("button", { name: "Accept" }).click();
    await row(vscode, ROOF).getByText("Accepted and inserted").waitFor();
    await eventually(() => assert.ok(read().includes(ROOF)));
  },

  async "the list is back after a reload, and still takes decisions"(vscode) {
    // With a file to open in its address, VS Code restores no tabs.
    await vscode.page.evaluate(() => history.replaceState(null, "", location.href.replace(/&payload=.*/, "")));
    await vscode.reload();
    await row(vscode, ROOF).getByText("Accepted").waitFor();
    await row(vscode, TOWER).getByRole("button", { name: "Reject" }).click();
    await row(vscode, TOWER).getByText("Rejected").waitFor();
  },

  async "retraining reorders the open list"(vscode) {
    const taste = "boat house road tree door field bridge wall gate hill".split(" ").flatMap((headword) => [
      { headword, text: CLUMSY.replace("lantern", headword).replace("meant", "wanted"), good: true, taste: "en" },
      { headword, text: `He carried a ${headword} down to the river every day.`, good: false, taste: "en" },
    ]);
    const texts = () => vscode.examplePanel.locator(".sentence").allInnerTexts();
    assert.notEqual((await texts())[0], CLUMSY);
    write(DECISIONS, taste.map((each) => `${JSON.stringify(each)}\n`).join(""));
    await vscode.command("lexlint: Retrain the Example Filter");
    await eventually(async () => assert.equal((await texts())[0], CLUMSY));
  },
};

inVsCode("the example panel", "countryside.tei", prepareFiles, steps);
