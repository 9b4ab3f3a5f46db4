// The connection to `lexlint serve`.
import * as vscode from "vscode";
import {
  ExecuteCommandRequest,
  LanguageClient,
  MessageType,
  RevealOutputChannelOn,
  ShowMessageNotification,
  State,
} from "vscode-languageclient/node";
import type { CommandLine } from "./environment";
import { messageOf, withoutLinks } from "./messages";
import type { Commands, Place } from "./protocol";

const REFRESH_MS = 200;

export class Server {
  private client?: LanguageClient;
  private restarts = Promise.resolve();
  private refresh?: NodeJS.Timeout;
  private readonly changed = new vscode.EventEmitter<void>();

  /** Fires when the server's state, status or findings may have changed. */
  readonly onDidChange = this.changed.event;
  /** Commands of code actions whose result needs a view. */
  readonly viewCommands = new Map<string, (place: Place) => Promise<void>>();

  constructor(
    private readonly cwd: string,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  get running(): boolean {
    return this.client?.state === State.Running;
  }

  get starting(): boolean {
    return this.client?.state === State.Starting;
  }

  /** Stops the server, then starts this one if given. Calls take turns, so only one server runs. */
  replaceWith(lexlint?: CommandLine): Promise<void> {
    const turn = this.restarts.then(async () => {
      await this.client?.dispose().catch((error) => this.log.warn(messageOf(error)));
      this.client = lexlint && this.connect(lexlint);
      this.announceChange();
      await this.client?.start();
    });
    this.restarts = turn.catch(() => {});
    return turn;
  }

  async execute<Name extends keyof Commands>(command: Name, argument: Commands[Name][0]): Promise<Commands[Name][1]> {
    await this.restarts;
    if (!this.client || !this.running) throw new Error('lexlint is not running. Run "lexlint: Restart".');
    const result: unknown = await this.client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [argument] });
    return result as Commands[Name][1];
  }

  /** For views that refresh by themselves: a failure goes to the log and not to the user. */
  async query<Name extends keyof Commands>(command: Name, argument: Commands[Name][0]) {
    if (!this.running) return undefined;
    return this.execute(command, argument).catch((error) => void this.log.warn(`${command}: ${messageOf(error)}`));
  }

  private connect([command, ...args]: CommandLine): LanguageClient {
    this.log.info(`Starting ${command}`);
    const client = new LanguageClient(
      "lexlint",
      { command, args: [...args, "serve"], options: { cwd: this.cwd } },
      {
        documentSelector: [{ scheme: "file", language: "xml" }],
        initializationOptions: { views: true, examplePanel: true },
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware: {
          executeCommand: (name, args, next): unknown =>
            this.viewCommands.get(name)?.(args[0] as Place) ?? next(name, args),
        },
      },
    );
    client.onDidChangeState(() => this.announceChange());
    client.onNotification("lexlint/changed", () => this.announceChange());
    client.onNotification(ShowMessageNotification.type, ({ type, message }) => {
      const text = withoutLinks(message);
      if (type === MessageType.Error) void vscode.window.showErrorMessage(text);
      else if (type === MessageType.Warning) void vscode.window.showWarningMessage(text);
      else void vscode.window.showInformationMessage(text);
    });
    return client;
  }

  private announceChange(): void {
    this.refresh ??= setTimeout(() => {
      this.refresh = undefined;
      this.changed.fire();
    }, REFRESH_MS);
  }
}
