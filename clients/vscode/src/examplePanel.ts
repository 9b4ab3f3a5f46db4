// The webview that shows a ranking and passes decisions on to the server.
import * as vscode from "vscode";
import { messageOf } from "./messages";
import type { Ranking } from "./protocol";
import type { Server } from "./server";
import type { FromPage, ToPage } from "./webview/messages";

export class ExamplePanel {
  private panel?: vscode.WebviewPanel;
  private ranking?: Ranking;
  private decisions = Promise.resolve();

  constructor(
    private readonly server: Server,
    private readonly extensionUri: vscode.Uri,
  ) {}

  show(ranking: Ranking): void {
    this.ranking = ranking;
    if (this.panel) {
      this.panel.reveal();
      this.post({ type: "ranking", ranking });
    } else {
      this.panel = this.open();
    }
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private open(): vscode.WebviewPanel {
    const scripts = vscode.Uri.joinPath(this.extensionUri, "dist/extension");
    const media = vscode.Uri.joinPath(this.extensionUri, "clients/vscode/media");
    const panel = vscode.window.createWebviewPanel("lexlint.examples", "Examples", vscode.ViewColumn.Beside, {
      enableScripts: true,
      retainContextWhenHidden: true,
      localResourceRoots: [scripts, media],
    });
    const { webview } = panel;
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
    <kbd>1</kbd>–<kbd>9</kbd> choose the sense</header>
  <main></main>
  <script src="${address(scripts, "examples.js")}"></script>
</body>
</html>`;
    webview.onDidReceiveMessage((message: FromPage) => this.receive(message));
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }

  private receive(message: FromPage): void {
    if (message.type === "ready") {
      if (this.ranking) this.post({ type: "ranking", ranking: this.ranking });
      return;
    }
    // One at a time: each insertion must be worked out on the text that the last one left.
    this.decisions = this.decisions.then(async () => {
      const outcome = await this.server
        .execute("lexlint.decideExample", message.decision)
        .catch((error) => ({ error: messageOf(error) }));
      this.post({ type: "decided", request: message.request, outcome });
    });
  }

  private post(message: ToPage): void {
    void this.panel?.webview.postMessage(message);
  }
}
