import * as vscode from "vscode";
import { counted } from "./messages";
import { showText, subjectOf } from "./pages";
import { LANGUAGES, type Status } from "./protocol";
import type { Phase, Server } from "./server";

const IDLE: Record<Exclude<Phase, "running">, [text: string, command: string]> = {
  starting: ["$(loading~spin) lexlint is starting", "lexlint.ui.showLog"],
  settingUp: ["$(loading~spin) lexlint is being set up", "lexlint.ui.showLog"],
  notSetUp: ["$(circle-slash) lexlint is not set up", "lexlint.ui.restart"],
  wrongPath: ["$(error) lexlint is off: wrong lexlint.path", "lexlint.ui.restart"],
  off: ["$(circle-slash) lexlint is off", "lexlint.ui.restart"],
};

/** The tab and not the editor: a file over 50 MB has no editor that extensions can see. */
export function fileInFront(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (!(input instanceof vscode.TabInputText)) return undefined;
  return input.uri.scheme === "file" ? input.uri : subjectOf(input.uri);
}

export function dictionaryInFront(): vscode.Uri {
  const uri = fileInFront();
  if (!uri) throw new Error("Open a dictionary first.");
  return uri;
}

async function statusInFront(server: Server): Promise<Status | null | undefined> {
  const uri = fileInFront();
  return uri && server.query("lexlint.status", { uri: uri.toString() });
}

function textOf({ format, entries, model, activity, problem }: Status): string {
  if (problem && !activity) return `$(error) lexlint: ${format ? "not fully checked" : "not checked"}`;
  if (!format) return `$(loading~spin) lexlint: ${activity}`;
  return `$(${activity ? "loading~spin" : "book"}) ${format} · ${counted(entries, "entry", "entries")} · ${activity || model}`;
}

function detailsOf({ format, findings, model, activity, problem, notes }: Status): string[] {
  const known = format ? [`${counted(findings, "finding")} in this file. Model: ${model}.`] : [];
  return [problem, activity && `Still ${activity}.`, ...known, ...notes].filter(Boolean);
}

/** What was assumed of the dictionary in front, and what could not be judged. */
export async function showStatus(server: Server): Promise<void> {
  if (!server.running) throw new Error(server.reason);
  const status = await statusInFront(server);
  if (!status) throw new Error("Open a dictionary first.");
  // VS Code wraps the long lines of a file that it takes for Markdown.
  await showText("What lexlint assumed.md", detailsOf(status).join("\n\n") + "\n", fileInFront());
}

/** Shows the format, size and model of the dictionary in front, or what keeps lexlint from checking it. */
export function createStatusBar(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("lexlint.status", vscode.StatusBarAlignment.Right, 200);
  item.name = "lexlint";
  let latest = 0;

  function show(text: string, command: string, tooltip: string, isWrong: boolean): void {
    const backgroundColor = isWrong ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    Object.assign(item, { text, tooltip, command, backgroundColor });
    item.show();
  }

  async function update(): Promise<void> {
    const turn = ++latest;
    const status = await statusInFront(server);
    if (turn !== latest) return;
    const { phase } = server;
    if (status) {
      show(textOf(status), "lexlint.ui.showStatus", detailsOf(status).join("\n"), Boolean(status.problem));
    } else if (phase === "running" || !LANGUAGES.includes(vscode.window.activeTextEditor?.document.languageId ?? "")) {
      item.hide();
    } else {
      show(...IDLE[phase], server.reason, phase === "wrongPath");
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
