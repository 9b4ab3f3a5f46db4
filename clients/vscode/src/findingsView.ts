// The side view: findings grouped by pattern, in the server's order.
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { counted, withoutIcons } from "./messages";
import type { Finding, Move, Pattern } from "./protocol";
import type { Server } from "./server";

const PAGE = 200;
const NEAR_THE_MARGIN = 60;
const SCROLL_MS = 150;
const TOP = "";

/** The row that ends a list which goes on: that of a pattern, or the list of patterns. */
interface More {
  moreOf: string;
  label: string;
}

export type Row = Pattern | Finding;

export class FindingsView implements vscode.TreeDataProvider<Row | More>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView("lexlint.findings", { treeDataProvider: this });
  private readonly limits = new Map<string, number>();
  private position?: vscode.Disposable;

  constructor(private readonly server: Server) {
    server.onDidChange(({ findings }) => {
      // Drawing the list anew may swallow a click.
      if (findings) this.changed.fire();
      void this.describe();
    });
  }

  dispose(): void {
    this.view.dispose();
  }

  async getChildren(row?: Row | More): Promise<(Row | More)[]> {
    if (!row) {
      const limit = this.limits.get(TOP) ?? PAGE;
      const rows = (await this.server.query("lexlint.findings", { limit: limit + 1 })) ?? [];
      return rows.length > limit ? [...rows.slice(0, limit), { moreOf: TOP, label: "Show more patterns" }] : rows;
    }
    if (!("findings" in row)) return [];
    if (row.findings.length === row.count) return row.findings;
    const { pattern, count } = row;
    const limit = this.limits.get(pattern) ?? PAGE;
    const findings = (await this.server.query("lexlint.findingsOf", { pattern, limit })) ?? [];
    const label = `Show more (${(count - limit).toLocaleString("en")} to go)`;
    return count > limit ? [...findings, { moreOf: pattern, label }] : findings;
  }

  getTreeItem(row: Row | More): vscode.TreeItem {
    if ("moreOf" in row) {
      const command = { command: "lexlint.ui.showMore", title: "Show More", arguments: [row.moreOf] };
      return { label: row.label, iconPath: new vscode.ThemeIcon("ellipsis"), command };
    }
    return "findings" in row ? patternItem(row) : findingItem(row);
  }

  showMore(list: string): void {
    this.limits.set(list, 3 * (this.limits.get(list) ?? PAGE));
    this.changed.fire();
  }

  async go(to: Move): Promise<void> {
    const stop = await this.server.execute("lexlint.nextFinding", { to });
    if (!stop) return;
    const place = `Finding ${stop.number.toLocaleString("en")} of ${stop.total.toLocaleString("en")}`;
    this.position?.dispose();
    this.position = vscode.window.setStatusBarMessage(place, 20_000);
    await goTo(stop.finding);
  }

  /** Offers the fixes and decisions that the server has for the row. */
  async choose(row: Row): Promise<void> {
    const { uri, id } = firstOf(row);
    const choices = await this.server.execute("lexlint.choices", { uri, id, row: "findings" in row });
    const items = choices.map((choice) => ({ label: withoutIcons(choice.title), choice }));
    const title = "findings" in row ? counted(row.count, "finding") : row.headword;
    const picked = await vscode.window.showQuickPick(items, { title, placeHolder: row.message });
    if (picked) await vscode.commands.executeCommand(picked.choice.command, picked.choice.arguments?.[0]);
  }

  private async describe(): Promise<void> {
    const summary = await this.server.query("lexlint.summary", {});
    const { dictionaries = 0, findings = 0, activity = "", problems = [] } = summary ?? {};
    const state = problems.length ? "problem" : activity ? "busy" : dictionaries ? "read" : "unread";
    await vscode.commands.executeCommand("setContext", "lexlint.state", summary ? state : this.server.phase);
    const among = dictionaries > 1 ? ` in ${counted(dictionaries, "dictionary", "dictionaries")}` : "";
    this.view.description = dictionaries ? `${findings.toLocaleString("en")}${among}` : undefined;
    this.view.message = problems.length ? `Not fully checked. ${problems.join("\n")}` : undefined;
  }
}

function firstOf(row: Row): Finding {
  return "findings" in row ? row.findings[0]! : row;
}

function patternItem({ pattern, check, message, count }: Pattern): vscode.TreeItem {
  const { Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
  return {
    id: pattern,
    // The count comes first, because a narrow view cuts the end off.
    label: `${count.toLocaleString("en")} × ${message}`,
    description: check,
    tooltip: `${message}\n${check}`,
    collapsibleState: count <= 3 ? Expanded : Collapsed,
    contextValue: "pattern",
  };
}

export function findingItem(finding: Finding): vscode.TreeItem {
  const place = `${vscode.workspace.asRelativePath(vscode.Uri.parse(finding.uri))}:${finding.range.start.line + 1}`;
  return {
    label: finding.headword || place,
    description: finding.headword && place,
    tooltip: `${finding.message}\nScore ${finding.score.toFixed(1)}`,
    accessibilityInformation: { label: `${[finding.headword, place].filter(Boolean).join(", ")}: ${finding.message}` },
    iconPath: new vscode.ThemeIcon("warning", new vscode.ThemeColor("list.warningForeground")),
    command: { command: "lexlint.ui.goTo", title: "Go to Finding", arguments: [finding] },
    contextValue: "finding",
  };
}

/** Selects the place and shows what is wrong there. */
export async function goTo({ uri, range: { start, end } }: Finding): Promise<void> {
  const selection = new vscode.Selection(end.line, end.character, start.line, start.character);
  await vscode.commands.executeCommand("vscode.open", vscode.Uri.parse(uri), { selection });
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.uri.toString() !== vscode.Uri.parse(uri).toString()) return;
  editor.selection = selection;
  // The long line of an earlier finding may have left the text scrolled sideways.
  if (start.character < NEAR_THE_MARGIN) editor.revealRange(new vscode.Range(start.line, 0, start.line, 0));
  await sleep(SCROLL_MS); // Scrolling closes a hover.
  await vscode.commands.executeCommand("editor.action.showHover", { focus: "noAutoFocus" });
}
