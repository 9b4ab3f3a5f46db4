// The connection to `lexlint serve`.
import * as vscode from "vscode";
import { ExecuteCommandRequest, type Middleware, State } from "vscode-languageclient/node";
import { Client } from "./client";
import type { CommandLine } from "./environment";
import { messageOf } from "./messages";
import type { Commands } from "./protocol";

const REFRESH_MS = 200;

export type Phase = "starting" | "settingUp" | "notSetUp" | "wrongPath" | "off" | "running";

export class Server {
  private client?: Client;
  private stopped = Promise.resolve();
  private started = Promise.resolve();
  private idle: { phase: Phase; reason: string } = { phase: "starting", reason: "lexlint is starting." };
  private haveFindingsChanged = false;
  private refresh?: NodeJS.Timeout;
  private readonly changed = new vscode.EventEmitter<{ findings: boolean }>();

  /** Fires when the server's state, status or findings may have changed. */
  readonly onDidChange = this.changed.event;
  /** Commands of code actions that need a view, or the user's answer. */
  readonly viewCommands = new Map<string, (argument: never) => Promise<void>>();

  constructor(
    private readonly cwd: string,
    private readonly log: vscode.LogOutputChannel,
    private readonly checksWorkspace: () => boolean,
  ) {}

  get running(): boolean {
    return this.client?.state === State.Running;
  }

  get phase(): Phase {
    if (this.running) return "running";
    return this.client?.state === State.Starting ? "starting" : this.idle.phase;
  }

  /** For the user, while the server is not running. */
  get reason(): string {
    return this.phase === "starting" ? "lexlint is starting." : this.idle.reason;
  }

  explain(phase: Phase, reason: string): void {
    this.idle = { phase, reason };
    this.announceChange();
  }

  /** Stops the server, then starts this one if given. It waits for no earlier start, which may hang. */
  async replaceWith(lexlint?: CommandLine): Promise<void> {
    const previous = this.client;
    const client = (this.client = lexlint && this.connect(lexlint));
    this.announceChange();
    // A client must give up its command names before the next one registers them.
    this.stopped = this.stopped.then(() => previous?.dispose()).catch((error) => this.log.warn(messageOf(error)));
    this.started = this.stopped.then(() => (client === this.client ? client?.start() : undefined));
    await this.started.catch((error) => {
      if (client === this.client) throw error;
    });
  }

  async execute<Name extends keyof Commands>(command: Name, argument: Commands[Name][0]): Promise<Commands[Name][1]> {
    await this.started.catch(() => {});
    if (!this.client || !this.running) throw new Error(this.reason);
    const result: unknown = await this.client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [argument] });
    return result as Commands[Name][1];
  }

  /** For views that refresh by themselves: a failure goes to the log and not to the user. */
  async query<Name extends keyof Commands>(command: Name, argument: Commands[Name][0]) {
    if (!this.running) return undefined;
    return this.execute(command, argument).catch((error) => void this.log.warn(`${command}: ${messageOf(error)}`));
  }

  private connect(lexlint: CommandLine): Client {
    this.log.info(`Starting ${lexlint[0]}`);
    const middleware: Middleware = {
      executeCommand: (name, args, next): unknown => this.viewCommands.get(name)?.(args[0] as never) ?? next(name, args),
    };
    const client = new Client(lexlint, this.cwd, this.log, middleware, this.checksWorkspace);
    client.onDidChangeState(() => this.announceChange());
    client.onNotification("lexlint/changed", ({ findings }: { findings?: boolean }) => this.announceChange(findings));
    return client;
  }

  private announceChange(findings = true): void {
    this.haveFindingsChanged ||= findings;
    this.refresh ??= setTimeout(() => {
      this.refresh = undefined;
      this.changed.fire({ findings: this.haveFindingsChanged });
      this.haveFindingsChanged = false;
    }, REFRESH_MS);
  }
}
