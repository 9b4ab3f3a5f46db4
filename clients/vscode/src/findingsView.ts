// The side view: findings grouped by pattern, in the server's order.
import * as vscode from "vscode";
import type { Decision, Finding, Pattern } from "./protocol";
import type { Server } from "./server";
import { Tour } from "./tour";

export type Row = Pattern | Finding;

export class FindingsView implements vscode.TreeDataProvider<Row> {
  readonly onDidChangeTreeData: vscode.Event<void>;
  private readonly tour = new Tour();

  constructor(private readonly server: Server) {
    this.onDidChangeTreeData = server.onDidChange;
  }

  async getChildren(row?: Row): Promise<Row[]> {
    if (!row) return (await this.server.query("lexlint.findings", {})) ?? [];
    return "findings" in row ? row.findings : [];
  }

  getTreeItem(row: Row): vscode.TreeItem {
    return "findings" in row ? patternItem(row) : findingItem(row);
  }

  async goToNext(): Promise<void> {
    const finding = this.tour.next(await this.server.execute("lexlint.findings", {}));
    if (finding) await vscode.commands.executeCommand("vscode.open", ...locationOf(finding));
    else void vscode.window.showInformationMessage("No findings in the dictionaries read so far.");
  }

  async decide(row: Row, decision: Decision): Promise<void> {
    const finding = "findings" in row ? row.findings[0] : row;
    if (finding) await this.server.execute("lexlint.decide", { uri: finding.uri, id: finding.id, decision });
  }
}

function patternItem({ pattern, check, message, count, findings }: Pattern): vscode.TreeItem {
  const listed = findings.length < count ? `\nThe worst ${findings.length} of ${count} are listed.` : "";
  const { Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
  return {
    id: `${check} ${pattern}`,
    // The count comes first, because a narrow view cuts the end off.
    label: `${count.toLocaleString("en")} × ${message}`,
    description: check,
    tooltip: `${message}\n${check}${listed}`,
    collapsibleState: count <= 3 ? Expanded : Collapsed,
    contextValue: "pattern",
  };
}

function findingItem(finding: Finding): vscode.TreeItem {
  const location = locationOf(finding);
  const place = `${vscode.workspace.asRelativePath(location[0])}:${finding.range.start.line + 1}`;
  return {
    label: finding.headword || place,
    description: finding.headword && place,
    tooltip: finding.message,
    accessibilityInformation: { label: `${finding.headword}, ${place}: ${finding.message}` },
    iconPath: new vscode.ThemeIcon("warning", new vscode.ThemeColor("list.warningForeground")),
    command: { command: "vscode.open", title: "Go to Finding", arguments: location },
    contextValue: "finding",
  };
}

function locationOf({ uri, range: { start, end } }: Finding): [vscode.Uri, vscode.TextDocumentShowOptions] {
  return [vscode.Uri.parse(uri), { selection: new vscode.Range(start.line, start.character, end.line, end.character) }];
}
