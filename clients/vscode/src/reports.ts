// Asks for the files that the server needs to write a report, import decisions or compare two exports.
import path from "node:path";
import * as vscode from "vscode";
import { showText } from "./pages";
import type { Server } from "./server";
import { fileInFront } from "./statusBar";

const DICTIONARIES = { Dictionaries: ["lift", "tei", "xml", "lmf", "dix", "xdxf", "tbx", "zip", "sfm", "db", "txt", "dic", "lex", "mdf"] };

/** Of the dictionary in front, or else of all that are listed. */
export async function openReport(server: Server): Promise<void> {
  const front = fileInFront();
  const status = front && (await server.execute("lexlint.status", { uri: front.toString() }));
  const dictionary = status ? front : undefined;
  const folder = dictionary ? vscode.Uri.joinPath(dictionary, "..") : vscode.workspace.workspaceFolders?.[0]?.uri;
  const name = `${dictionary ? path.parse(dictionary.fsPath).name : "lexlint"}-report.html`;
  const output = await vscode.window.showSaveDialog({
    title: "Where to keep the report",
    defaultUri: folder && vscode.Uri.joinPath(folder, name),
    filters: { "Web page": ["html"] },
  });
  if (!output) return;
  await server.execute("lexlint.writeReport", { uri: dictionary?.toString(), output: output.toString() });
  // In a remote window the browser is on another computer, and the file has to be downloaded.
  if (vscode.env.remoteName) await vscode.commands.executeCommand("revealInExplorer", output);
  else await vscode.env.openExternal(output);
}

export async function importDecisions(server: Server): Promise<void> {
  const files = await vscode.window.showOpenDialog({
    title: "Choose the files that came back from reviewers",
    openLabel: "Import",
    canSelectMany: true,
    filters: { "Saved reviews and sheets": ["json", "csv", "tsv", "txt"] },
  });
  if (files) await server.execute("lexlint.importDecisions", { files: files.map(String) });
}

export async function compareExports(server: Server): Promise<void> {
  const choose = async (title: string) =>
    (await vscode.window.showOpenDialog({ title, openLabel: "Choose", filters: DICTIONARIES }))?.[0];
  const before = await choose("Choose the earlier export");
  const after = before && (await choose("Choose the later export"));
  if (!before || !after) return;
  const { text } = await server.execute("lexlint.compare", { before: before.toString(), after: after.toString() });
  await showText("Comparison.txt", text);
}
