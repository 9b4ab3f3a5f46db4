// The style guide in real VS Code: reading it, and pinning and unpinning a rule with no XPath typed.
import assert from "node:assert/strict";
import { findTool } from "./codeServer";
import * as fixture from "./fixture";
import { inVsCode, read, write, writeSettings } from "./session";
import { eventually, type Workbench } from "./workbench";

function prepareFiles(): void {
  write("countryside.tei", fixture.dictionary());
  write("lexlint.toml", "# Ours\n");
  writeSettings("Machine", { "lexlint.path": findTool("E2E_LEXLINT", "lexlint") });
}

async function tick(vscode: Workbench, rule: string): Promise<void> {
  const list = vscode.page.locator(".quick-input-widget:visible", { hasText: "Which rules" });
  await list.locator(".quick-input-box input").fill(rule);
  await vscode.choose(rule);
  await list.getByRole("button", { name: "OK", exact: true }).click();
}

inVsCode("the style guide", "countryside.tei", prepareFiles, {
  async "a rule that is ticked from the guide's own tab is added to the settings"(vscode) {
    await vscode.statusItem(/entries · learned/).waitFor();
    await vscode.command("lexlint: Show the Style Guide");
    await vscode.page.locator(".tab.active", { hasText: "Style guide" }).waitFor();
    await vscode.command("lexlint: Pin Rules of the Style Guide...");
    await tick(vscode, "Every Entry has a headword.");
    await vscode.notification(/1 rule/).waitFor();
    assert.match(read("lexlint.toml"), /^# Ours\n\n\[\[rule]]\nname = "entry-has-headword"/);
  },

  async "the guide then has that rule as stated"(vscode) {
    await vscode.command("lexlint: Show the Style Guide");
    await vscode.page.locator(".view-line", { hasText: /Stated\sin\slexlint\.toml/ }).waitFor();
  },

  async "it is unpinned again"(vscode) {
    await vscode.command("lexlint: Unpin Rules...");
    await tick(vscode, "Every Entry has a headword.");
    await eventually(() => assert.equal(read("lexlint.toml").trim(), "# Ours"));
  },
});
