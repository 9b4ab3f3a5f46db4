// The side view of questions: what is done too often to be judged by its rarity.
import * as vscode from "vscode";
import { tickCorrections } from "./correction";
import { findingItem } from "./findingsView";
import type { Finding, Question } from "./protocol";
import type { Server } from "./server";

const PLACES = 100;

export class QuestionsView implements vscode.TreeDataProvider<Question | Finding> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;

  constructor(private readonly server: Server) {
    server.onDidChange(({ findings }) => findings && this.changed.fire());
  }

  async getChildren(row?: Question | Finding): Promise<(Question | Finding)[]> {
    if (!row) return (await this.server.query("lexlint.questions", { limit: 1 })) ?? [];
    const questions = await this.server.query("lexlint.questions", { limit: PLACES });
    return questions?.find(({ uri, pattern }) => uri === row.uri && pattern === row.pattern)?.places ?? [];
  }

  getTreeItem(row: Question | Finding): vscode.TreeItem {
    if (!("places" in row)) return { ...findingItem(row), iconPath: undefined, contextValue: undefined };
    return {
      id: `${row.uri} ${row.pattern}`,
      label: row.message,
      tooltip: row.count > PLACES ? `${row.message}\nThe first ${PLACES} are listed.` : row.message,
      iconPath: new vscode.ThemeIcon("question"),
      collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
      contextValue: "question",
    };
  }

  async answer({ uri, pattern, message }: Question): Promise<void> {
    const answers = [
      { label: "Yes, it is intended", detail: "You are not asked again in this dictionary.", verdict: "intended" },
      { label: "No, these are mistakes", detail: "They become findings. Corrections are shown before any is made.", verdict: "mistake" },
    ] as const;
    const picked = await vscode.window.showQuickPick(answers, { title: message });
    if (!picked) return;
    await this.server.execute("lexlint.answer", { uri, pattern, verdict: picked.verdict });
    if (picked.verdict === "mistake") await tickCorrections(this.server, { pattern });
  }
}
