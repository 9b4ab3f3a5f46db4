// vscode-languageclient, with its progress and messages fitted to users who are not programmers.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import type { CommandLine } from "./environment";
import { withoutLinks } from "./messages";
import { CancellableProgress } from "./progress";
import { LANGUAGES } from "./protocol";

export class Client extends lsp.LanguageClient {
  private hasRun = false;

  constructor(
    [command, ...args]: CommandLine,
    cwd: string,
    log: vscode.LogOutputChannel,
    middleware: lsp.Middleware,
    checksWorkspace: () => boolean,
  ) {
    const progress = new CancellableProgress();
    super(
      "lexlint",
      { command, args: [...args, "serve"], options: { cwd } },
      {
        documentSelector: [
          ...LANGUAGES.map((language) => ({ scheme: "file", language })),
          // Toolbox files may end in anything. The server passes over those that are none.
          { scheme: "file", language: "plaintext", pattern: "**/*.{txt,db,dic,lex,mdf}" },
        ],
        initializationOptions: () => ({ views: true, examplePanel: true, asksForText: true, checkWorkspace: checksWorkspace() }),
        initializationFailedHandler: () => false,
        outputChannel: log,
        revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
        middleware: {
          ...middleware,
          handleWorkDoneProgress: (token, update, next) => {
            if (update.kind === "begin" && update.cancellable) {
              const cancel = () => void this.sendNotification(lsp.WorkDoneProgressCancelNotification.type, { token });
              return progress.begin(token, update, cancel);
            }
            if (update.kind === "report") progress.report(token, update);
            if (update.kind === "end") progress.end(token);
            next(token, update);
          },
        },
      },
    );
    this.onDidChangeState(({ newState }) => {
      if (newState === lsp.State.Running) this.hasRun = true;
      else progress.endAll();
    });
    this.onNotification(lsp.ShowMessageNotification.type, ({ type, message }) => {
      const text = withoutLinks(message);
      if (type === lsp.MessageType.Error) void vscode.window.showErrorMessage(text);
      else if (type === lsp.MessageType.Warning) void vscode.window.showWarningMessage(text);
      else void vscode.window.showInformationMessage(text);
    });
    this.onRequest(lsp.ShowMessageRequest.type, async ({ message, actions = [] }) => {
      return (await vscode.window.showInformationMessage(withoutLinks(message), ...actions)) ?? null;
    });
  }

  /** A failed start is explained once, by whoever asked for it. */
  override error(message: string, data?: unknown, showNotification?: boolean | "force"): void {
    super.error(message, data, this.hasRun && showNotification);
  }

  /** A server that crashed is started again; one that never ran is not. */
  override createDefaultErrorHandler(maxRestartCount?: number): lsp.ErrorHandler {
    const usual = super.createDefaultErrorHandler(maxRestartCount);
    return {
      error: (...args) => usual.error(...args),
      closed: () => (this.hasRun ? usual.closed() : { action: lsp.CloseAction.DoNotRestart }),
    };
  }
}
