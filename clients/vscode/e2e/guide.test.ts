// The style guide in real VS Code: reading it, and pinning a rule with no XPath typed.
import assert from "node:assert/strict";
import { findTool } from "./codeServer";
import * as fixture from "./fixture";
import { inVsCode, read, write, writeSettings } from "./session";

function prepareFiles(): void {
  write("countryside.tei", fixture.dictionary());
  write("lexlint.toml", "# Ours\n");
  writeSettings("Machine", { "lexlint.path": findTool("E2E_LEXLINT", "lexlint") });
}

inVsCode("the style guide", "countryside.tei", prepareFiles, {
  async "a rule that is ticked is added to the settings"(vscode) {
    await vscode.statusItem(/entries · learned/).waitFor();
    await vscode.command("lexlint: Pin Rules of the Style Guide...");
    const list = vscode.page.locator(".quick-input-widget:visible", { hasText: "Which rules" });
    await list.locator(".quick-input-box input").fill("Every Entry has a headword");
    await vscode.choose("Every Entry has a headword.");
    await list.getByRole("button", { name: "OK", exact: true }).click();
    await vscode.notification("Added 1 rule").waitFor();
    assert.match(read("lexlint.toml"), /^# Ours\n\n\[\[rule]]\nname = "entry-has-headword"/);
  },

  async "the guide opens in a tab, with that rule as stated"(vscode) {
    await vscode.command("lexlint: Show the Style Guide");
    await vscode.page.locator(".view-line", { hasText: /Stated\sin\slexlint\.toml/ }).waitFor();
  },
});
