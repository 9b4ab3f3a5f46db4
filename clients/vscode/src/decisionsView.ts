// The side view of decisions: what has been said, what it hides, and the way to take it back.
import * as vscode from "vscode";
import { counted } from "./messages";
import type { StoredDecision } from "./protocol";
import type { Server } from "./server";

export class DecisionsView implements vscode.TreeDataProvider<StoredDecision> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;

  constructor(private readonly server: Server) {
    server.onDidChange(({ findings }) => findings && this.changed.fire());
  }

  async getChildren(row?: StoredDecision): Promise<StoredDecision[]> {
    return (!row && (await this.server.query("lexlint.decisions", {}))) || [];
  }

  getTreeItem({ id, verdict, pattern, headword, reach, approved, subject, store, hides, first }: StoredDecision): vscode.TreeItem {
    const isIntended = verdict === "intended";
    // A narrow view cuts the end off, so the check's name comes last.
    const [check, ...what] = pattern.split(": ");
    const label = [headword, approved || what.join(": ")].filter(Boolean).join(": ");
    const said = isIntended ? `intended, hides ${hides.toLocaleString("en")}` : approved ? "approved" : "a mistake";
    const effect = isIntended && `Hides ${counted(hides, "finding")} in the dictionaries read so far.`;
    const kept = `Kept in ${vscode.workspace.asRelativePath(vscode.Uri.parse(store))}`;
    return {
      id,
      label,
      description: [said, !headword && reach, check].filter(Boolean).join(" · "),
      tooltip: [pattern, `Holds ${reach}.`, subject, effect, kept].filter(Boolean).join("\n"),
      iconPath: new vscode.ThemeIcon(isIntended ? "eye-closed" : "flag"),
      command: first ? { command: "lexlint.ui.goTo", title: "Go to the Place", arguments: [first] } : undefined,
    };
  }

  async takeBack(rows: StoredDecision[]): Promise<void> {
    await this.server.execute("lexlint.withdraw", { ids: rows.map((row) => row.id) });
  }
}
