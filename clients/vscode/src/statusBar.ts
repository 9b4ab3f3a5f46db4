import * as vscode from "vscode";
import type { Server } from "./server";

/** Shows the format, size and model of the dictionary in front, or that lexlint is off. */
export function createStatusBar(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("lexlint.status", vscode.StatusBarAlignment.Right, 200);
  item.name = "lexlint";
  let latest = 0;

  function show(text: string, tooltip: string, command: string): void {
    Object.assign(item, { text, tooltip, command });
    item.show();
  }

  async function update(): Promise<void> {
    const turn = ++latest;
    // The tab and not the editor: a file over 50 MB has no editor that extensions can see.
    const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
    const uri = input instanceof vscode.TabInputText ? input.uri : undefined;
    const status = uri?.scheme === "file" && (await server.query("lexlint.status", { uri: uri.toString() }));
    if (turn !== latest) return;
    if (status) {
      const entries = `${status.entries.toLocaleString("en")} ${status.entries === 1 ? "entry" : "entries"}`;
      show(`$(book) ${status.format} · ${entries} · ${status.model}`, "lexlint: show findings", "lexlint.findings.focus");
    } else if (server.running || vscode.window.activeTextEditor?.document.languageId !== "xml") {
      item.hide();
    } else if (server.starting) {
      show("$(loading~spin) lexlint", "lexlint is starting", "lexlint.ui.showLog");
    } else {
      show("$(circle-slash) lexlint is off", "Start lexlint", "lexlint.ui.restart");
    }
  }

  void update();
  return vscode.Disposable.from(
    item,
    server.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.window.tabGroups.onDidChangeTabs(update),
  );
}
