// Plain text in a read-only tab, which closes without asking to be saved.
import * as vscode from "vscode";

const SCHEME = "lexlint-page";
const pages = new Map<string, { text: string; about?: vscode.Uri }>();
const changed = new vscode.EventEmitter<vscode.Uri>();

export function registerPages(): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    onDidChange: changed.event,
    provideTextDocumentContent: (uri) => pages.get(uri.path)?.text,
  });
}

/** The dictionary that a tab is about, if it is one of these pages. */
export function subjectOf(tab: vscode.Uri): vscode.Uri | undefined {
  return tab.scheme === SCHEME ? pages.get(tab.path)?.about : undefined;
}

export async function showText(name: string, text: string, about?: vscode.Uri): Promise<void> {
  const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${name}` });
  pages.set(uri.path, { text, about });
  changed.fire(uri);
  await vscode.window.showTextDocument(uri);
}
