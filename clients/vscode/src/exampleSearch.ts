// Asks the server for ranked sentences, and the user for a corpus when the project names none.
import * as vscode from "vscode";
import type { ExamplePanel } from "./examplePanel";
import type { Place } from "./protocol";
import type { Server } from "./server";

export class ExampleSearch {
  /** The corpus chosen for each dictionary, until the window closes. */
  private readonly corpora = new Map<string, string>();

  constructor(
    private readonly server: Server,
    private readonly panel: ExamplePanel,
  ) {}

  async rank(place = selection()): Promise<void> {
    this.panel.show(await whileBusy(this.server.execute("lexlint.rankExamples", place)));
  }

  async find(place = selection(), corpus = this.corpora.get(place.uri)): Promise<void> {
    // A corpus that fails is forgotten, so the next search asks again.
    this.corpora.delete(place.uri);
    const result = await whileBusy(this.server.execute("lexlint.findExamples", { ...place, corpus }));
    if ("needsCorpus" in result) return this.findInChosenCorpus(place);
    if (corpus) this.corpora.set(place.uri, corpus);
    this.panel.show(result);
  }

  async findInChosenCorpus(place = selection()): Promise<void> {
    // The dialogs of Windows and Linux take files or folders, but not both.
    const kind = await vscode.window.showQuickPick(["A file", "A folder"], { title: "Where are your texts?" });
    if (!kind) return;
    const canSelectFolders = kind === "A folder";
    const options = { title: "Choose a corpus", openLabel: "Search", canSelectFolders, canSelectFiles: !canSelectFolders };
    const [file] = (await vscode.window.showOpenDialog(options)) ?? [];
    if (file) await this.find(place, file.fsPath);
  }
}

function selection(): Place {
  const editor = vscode.window.activeTextEditor;
  if (!editor) throw new Error("Put the cursor in a dictionary entry first.");
  const plain = ({ line, character }: vscode.Position) => ({ line, character });
  const { start, end } = editor.selection;
  return { uri: editor.document.uri.toString(), range: { start: plain(start), end: plain(end) } };
}

function whileBusy<T>(work: Promise<T>): Thenable<T> {
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: "Ranking examples" }, () => work);
}
