// The example panel on interlinear texts, with no automatic saving: senses, translations, saving and undoing.
import assert from "node:assert/strict";
import { findTool } from "./codeServer";
import { inVsCode, read, screenshot, type Steps, write, writeSettings } from "./session";
import { eventually, type Workbench } from "./workbench";

const FILE = "words.lift";
const [FLOWS, GOES] = ["Suka kome venti dari polu.", "Lemi kati bano nosa pura."];
const row = (vscode: Workbench, text: string) => vscode.examplePanel.locator(".example", { hasText: text });
const inEditor = (vscode: Workbench, text: string) => vscode.page.locator(".view-line", { hasText: text });

function prepareFiles(): void {
  const gloss = (text: string) => `<gloss lang="en"><text>${text}</text></gloss>\n`;
  const notes = '<note><form lang="en"><text>A note.</text></form></note>\n'.repeat(60);
  const senses = `<sense>\n${gloss("go")}<subsense>\n${gloss("walk")}</subsense>\n</sense>\n${notes}<sense>\n${gloss("flow")}</sense>`;
  const headword = '<lexical-unit><form lang="qaa"><text>bano</text></form></lexical-unit>';
  write(FILE, `<lift version="0.13">\n<entry id="go" order="2">\n${headword}\n${senses}\n</entry>\n</lift>\n`);

  const item = (type: string, text: string, lang = "qaa") => `<item type="${type}" lang="${lang}">${text}</item>`;
  const phrase = (text: string, number: string, meaning: string, translation: string) => {
    const morph = `<morphemes><morph>${item("cf", "bano")}${item("hn", number)}${item("gls", meaning, "en")}</morph></morphemes>`;
    const words = text.split(/[ .]/, 5).map((word, at) => `<word>${item("txt", word)}${at === 2 ? morph : ""}</word>`);
    return `<phrase>${item("txt", text)}<words>${words.join("")}</words>${item("gls", translation, "en")}</phrase>`;
  };
  const phrases = [
    phrase(FLOWS, "2", "flow", "The water flowed past."),
    phrase(GOES, "2", "go", "The child goes home."),
    phrase("Tika mosu bano rena wali.", "1", "tree", "That tree is tall."),
  ];
  const text = `${item("title", "The flood", "en")}<paragraphs><paragraph><phrases>${phrases.join("")}</phrases></paragraph></paragraphs>`;
  write("texts/flood.flextext", `<document><interlinear-text>${text}</interlinear-text></document>`);
  writeSettings("Machine", { "lexlint.path": findTool("E2E_LEXLINT", "lexlint"), "files.autoSave": "off" });
}

const steps: Steps = {
  async "a folder can be chosen, and the panel says what it left out"(vscode) {
    await vscode.statusItem(/1 entry/).waitFor();
    await vscode.command("View: Toggle Primary Side Bar Visibility");
    await vscode.goTo(read(FILE), "<lexical-unit>", 3);
    await vscode.command("lexlint: Find Examples");
    await vscode.page.locator(".quick-input-list .label-name", { hasText: "A folder" }).click();
    await vscode.page.locator(".quick-input-list .label-name", { hasText: "texts" }).click();
    await eventually(async () => assert.match(await vscode.page.locator(".quick-input-box input").inputValue(), /texts\/$/));
    await vscode.page.locator(".quick-input-widget").getByRole("button", { name: "Search" }).click();
    await vscode.examplePanel.getByRole("heading", { name: "bano₂" }).waitFor();
    await row(vscode, FLOWS).getByText("The water flowed past.").waitFor();
    await vscode.examplePanel.getByText("Left out: 1 sentence").waitFor();
  },

  async "a digit chooses the sense of that number, and again its subsense"(vscode) {
    const chosen = () => row(vscode, FLOWS).locator("option:checked").innerText();
    assert.match(await chosen(), /^2 .flow/);
    for (const [key, expected] of [["1", /^1 .go/], ["1", /^1\.1 .walk/], ["2", /^2 .flow/]] as const) {
      await row(vscode, FLOWS).press(key);
      assert.match(await chosen(), expected);
    }
  },

  async "the change comes into view, and is undone, redone and saved from the panel"(vscode) {
    await row(vscode, FLOWS).press("a");
    await inEditor(vscode, "flowed").waitFor();
    await screenshot(vscode, "interlinear");
    await vscode.page.keyboard.press("Control+z");
    await inEditor(vscode, "flowed").waitFor({ state: "detached" });
    await row(vscode, FLOWS).getByText("Accepted").waitFor({ state: "hidden" });
    await vscode.page.keyboard.press("Control+y");
    await row(vscode, FLOWS).getByText("Accepted").waitFor();
    assert.ok(!read(FILE).includes(FLOWS));
    await vscode.page.keyboard.press("Control+s");
    await eventually(() => assert.match(read(FILE), /flow<.*source="The flood".*Suka.*The water flowed/s));
  },

  async "after closing without saving, only what was saved is in the entry"(vscode) {
    await row(vscode, GOES).press("a");
    await row(vscode, GOES).getByText("In the entry").waitFor();
    await vscode.page.locator(".tab", { hasText: FILE }).click({ button: "middle" });
    await vscode.page.getByRole("button", { name: "Don't Save" }).click();
    await row(vscode, GOES).getByText("In the entry").waitFor({ state: "hidden" });
    await row(vscode, GOES).getByText("Accepted").waitFor({ state: "hidden" });
    assert.ok(await row(vscode, FLOWS).getByText("In the entry").isVisible());
  },
};

inVsCode("examples from interlinear texts", FILE, prepareFiles, steps);
