// The webview that shows a ranking and passes decisions on to the server.
import * as vscode from "vscode";
import { messageOf } from "./messages";
import type { Decided, Ranking } from "./protocol";
import type { Server } from "./server";
import type { FileAction } from "./webview/keys";
import type { FromPage, ToPage } from "./webview/messages";

const VIEW_TYPE = "lexlint.examples";
const QUIET_MS = 400;
const CONTROL = process.platform === "darwin" ? "Cmd" : "Ctrl";

function groupWith(uri: string): vscode.TabGroup | undefined {
  const name = vscode.Uri.parse(uri).toString();
  const isIt = ({ input }: vscode.Tab) => input instanceof vscode.TabInputText && input.uri.toString() === name;
  return vscode.window.tabGroups.all.find(({ tabs }) => tabs.some(isIt));
}

export class ExamplePanel {
  private panel?: vscode.WebviewPanel;
  private ranking?: Ranking;
  private queue = Promise.resolve();
  private pending?: NodeJS.Timeout;
  private wasOpen = true;
  /** The files that were given an example, the latest last. A wordnet's synset may be in another than its word. */
  private changed: string[] = [];
  private readonly subscriptions: vscode.Disposable[];

  constructor(
    private readonly server: Server,
    private readonly extensionUri: vscode.Uri,
  ) {
    this.subscriptions = [
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel) => Promise.resolve(this.adopt(panel)),
      }),
      // Even with the panel closed, an Undo must take the decision back.
      vscode.workspace.onDidChangeTextDocument(({ document }) => document.uri.scheme === "file" && this.followSoon()),
      vscode.workspace.onDidCloseTextDocument(() => this.followSoon()),
      server.onDidChange(() => this.followSoon()),
    ];
  }

  show(ranking: Ranking): void {
    if (ranking.uri !== this.ranking?.uri) this.changed = [];
    this.ranking = ranking;
    if (this.panel) {
      this.panel.reveal();
      this.post({ type: "ranking", ranking });
    } else {
      const options = { retainContextWhenHidden: true };
      this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Examples", vscode.ViewColumn.Beside, options));
    }
  }

  async retrain(): Promise<void> {
    // The server learns for the dictionary of the list that it saw last.
    if (this.panel && this.ranking) await this.reopen(this.ranking.uri).then(() => this.refresh(false));
    await this.server.execute("lexlint.retrainExamples", {});
    if (this.panel) await this.refresh(true);
  }

  /** The panel itself stays, so that VS Code brings it back after a reload. */
  dispose(): void {
    clearTimeout(this.pending);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private followSoon(): void {
    clearTimeout(this.pending);
    const isOpen = vscode.workspace.textDocuments.some(({ uri }) => uri.toString() === this.ranking?.uri);
    // A closed dictionary is read from its file, so that is asked for once.
    if (!this.server.running || !(isOpen || this.wasOpen)) return;
    this.pending = setTimeout(() => {
      this.wasOpen = isOpen;
      // It fails while the text changes, and the next change asks again.
      this.refresh(false).catch(() => {});
    }, QUIET_MS);
  }

  private refresh(rerank: boolean): Promise<void> {
    return this.inTurn(async () => {
      const ranking = this.ranking;
      if (!ranking) return;
      const fresh = await this.server.execute("lexlint.refreshExamples", { ranking, rerank });
      if (this.ranking !== ranking) return;
      this.ranking = fresh;
      this.post({ type: rerank ? "ranking" : "state", ranking: fresh });
    });
  }

  /** One at a time: each insertion must be worked out on the text that the last one left. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.then(
      () => {},
      () => {},
    );
    return result;
  }

  /** The server forgets a dictionary once its tab is closed. */
  private async reopen(uri: string): Promise<void> {
    if (!groupWith(uri)) await this.showBeside(uri, true);
  }

  /** Never in front of the panel. */
  private showBeside(uri: string, preserveFocus: boolean): Thenable<vscode.TextEditor> {
    const own = this.panel?.viewColumn;
    const other = own === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
    const viewColumn = groupWith(uri)?.viewColumn ?? other;
    return vscode.window.showTextDocument(vscode.Uri.parse(uri), { viewColumn: viewColumn === own ? other : viewColumn, preserveFocus });
  }

  private async bringIntoView({ uri, lines }: NonNullable<Decided["location"]>): Promise<void> {
    this.changed.push(uri);
    const editor = await this.showBeside(uri, true);
    const range = new vscode.Range(editor.document.lineAt(lines[0]).range.end, editor.document.lineAt(lines[1]).range.end);
    editor.selection = new vscode.Selection(range.end, range.end);
    editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }

  private async actOnFile(action: FileAction, dictionary: string): Promise<void> {
    if (action === "save") {
      const uris = [dictionary, ...this.changed].map((uri) => vscode.Uri.parse(uri).toString());
      for (const document of vscode.workspace.textDocuments) if (uris.includes(document.uri.toString())) await document.save();
    } else {
      // These commands act on the editor that has the focus.
      await this.showBeside(this.changed.at(-1) ?? dictionary, false);
      await vscode.commands.executeCommand(action);
      this.panel?.reveal();
    }
  }

  private adopt(panel: vscode.WebviewPanel): void {
    this.panel?.dispose();
    this.panel = panel;
    const scripts = vscode.Uri.joinPath(this.extensionUri, "dist/extension");
    const media = vscode.Uri.joinPath(this.extensionUri, "clients/vscode/media");
    const { webview } = panel;
    webview.options = { enableScripts: true, localResourceRoots: [scripts, media] };
    const address = (folder: vscode.Uri, name: string) =>
      webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
    // No user text goes into this page. It arrives by message, and Trusted Types forbids parsing it as markup.
    webview.html = `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none';
    style-src ${webview.cspSource}; script-src ${webview.cspSource}; require-trusted-types-for 'script'">
  <link rel="stylesheet" href="${address(media, "examples.css")}">
  <title>Examples</title>
</head>
<body>
  <header><kbd>↑</kbd> <kbd>↓</kbd> move · <kbd>A</kbd> accept · <kbd>R</kbd> reject ·
    <kbd>1</kbd>–<kbd>9</kbd> choose the sense (again: a subsense) ·
    <kbd>${CONTROL}+Z</kbd> undo · <kbd>${CONTROL}+S</kbd> save<div id="language"></div></header>
  <main></main>
  <script src="${address(scripts, "examples.js")}"></script>
</body>
</html>`;
    webview.onDidReceiveMessage((message: FromPage) => this.receive(message));
    panel.onDidDispose(() => this.panel === panel && (this.panel = undefined));
  }

  private async receive(message: FromPage): Promise<void> {
    if (message.type === "ready") {
      this.ranking ??= message.saved;
      if (this.ranking) this.post({ type: "ranking", ranking: this.ranking });
    } else if (message.type !== "decide") {
      const uri = this.ranking?.uri;
      if (uri) await this.inTurn(() => this.actOnFile(message.type, uri));
    } else {
      const outcome = await this.inTurn(async () => {
        await this.reopen(message.decision.uri);
        const decided = await this.server.execute("lexlint.decideExample", message.decision);
        // The example is in, even if its file is too large to be shown.
        if (decided.location) await this.bringIntoView(decided.location).catch(() => {});
        return decided;
      }).catch((error) => ({ error: messageOf(error) }));
      this.post({ type: "decided", request: message.request, outcome });
    }
    this.followSoon();
  }

  private post(message: ToPage): void {
    void this.panel?.webview.postMessage(message);
  }
}
