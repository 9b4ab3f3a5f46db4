// A Toolbox file in real VS Code, known by its first line alone.
import assert from "node:assert/strict";
import { findTool } from "./codeServer";
import { inVsCode, read, write, writeSettings } from "./session";
import { eventually } from "./workbench";

const SYLLABLES = ["ba", "di", "ku", "lo", "me", "ni", "ro"];
const words = SYLLABLES.flatMap((a) => SYLLABLES.flatMap((b) => SYLLABLES.map((c) => a + b + c)));
const whole = `\\_sh v3.0  400  MDF 4.0\r\n\r\n${words.map((word) => `\\lx ${word}\r\n\\ps n\r\n\\ge reed\r\n\r\n`).join("")}`;

function prepareFiles(): void {
  write("words.db", whole.replace("\\ge ", "\\gee "));
  writeSettings("Machine", { "lexlint.path": findTool("E2E_LEXLINT", "lexlint") });
}

inVsCode("a Toolbox file", "words.db", prepareFiles, {
  async "a misspelt marker is underlined and mended"(vscode) {
    await vscode.statusItem(/entries · learned/).waitFor();
    await vscode.page.locator(".view-line", { hasText: "\\gee" }).getByText("gee").click({ position: { x: 10, y: 5 } });
    await vscode.command("Quick Fix...");
    await vscode.page.locator(".action-widget .monaco-list-row", { hasText: "Change to \\ge" }).first().waitFor();
    await vscode.page.keyboard.press("Enter");
    await eventually(() => assert.equal(read("words.db"), whole));
  },
});
