// Starts the server, sets it up first if need be, and says why it is not running.
import * as vscode from "vscode";
import { messageOf, withoutLinks } from "./messages";
import type { Server } from "./server";
import { openSettings, type Setup } from "./setup";

const STOPPED = 'lexlint has stopped; the log says why. Run "lexlint: Restart".';

export class Launcher {
  constructor(
    private readonly server: Server,
    private readonly setup: Setup,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  async start(offerSetUp: boolean): Promise<void> {
    const { server, setup } = this;
    if (setup.isInstalling) return;
    const lexlint = await setup.installed();
    if (lexlint) server.explain("starting", "lexlint is starting.");
    else server.explain("notSetUp", 'lexlint is not set up yet. Run "lexlint: Set Up".');
    try {
      await server.replaceWith(lexlint);
    } catch (error) {
      this.log.error(messageOf(error));
      return this.explainFailure();
    }
    if (server.running) server.explain("off", STOPPED);
    if (!lexlint && offerSetUp && (await setup.offer())) await this.setUp();
  }

  async setUp(): Promise<void> {
    if (this.setup.chosenPath) {
      const message = `The setting lexlint.path names ${this.setup.chosenPath}, which runs in place of what Set Up installs.`;
      if (!(await vscode.window.showWarningMessage(withoutLinks(message), "Clear It and Set Up"))) return;
    }
    this.server.explain("settingUp", "lexlint is being set up.");
    // Windows cannot replace the files of a running program.
    await this.server.replaceWith();
    if (await this.setup.install()) await this.setup.clearPath();
    await this.start(false);
  }

  private async explainFailure(): Promise<void> {
    const path = this.setup.chosenPath;
    const reason = path
      ? `The setting lexlint.path names ${path}, which ${this.setup.faultOfPath()}.`
      : 'lexlint could not start; the log says why. Running "lexlint: Set Up" again may mend it.';
    this.server.explain(path ? "wrongPath" : "off", reason);
    const choices = path ? ["Open Settings", "Clear the Setting"] : ["Show Log"];
    const choice = await vscode.window.showErrorMessage(withoutLinks(reason), ...choices);
    if (choice === "Open Settings") openSettings();
    if (choice === "Clear the Setting") await this.setup.clearPath();
    if (choice === "Show Log") this.log.show();
  }
}
