// Decides which lexlint runs, and talks the user through installing the bundled one.
import { mkdirSync, statSync } from "node:fs";
import path from "node:path";
import * as vscode from "vscode";
import { carriedLexlint, type CommandLine, Environment, PythonMissing, runner } from "./environment";
import { messageOf } from "./messages";

const DECLINED = "setUpDeclined";
// docs/vscode.md says how these are measured.
const COST = "This downloads about 105 MB, once, and takes about 240 MB on disk.";

/** These settings have machine scope, so no workspace can set them. */
function setting(name: "path" | "python" | "wheelFolder"): string {
  return vscode.workspace.getConfiguration("lexlint").get(name, "").trim();
}

export class Setup {
  /** Programs start here and never in the workspace, where a relative name could find the workspace's files. */
  readonly home: string;
  private readonly environment: Environment;
  private readonly carried?: CommandLine;
  private installing?: Promise<boolean>;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.home = context.globalStorageUri.fsPath;
    mkdirSync(this.home, { recursive: true });
    this.environment = new Environment(path.join(this.home, "environment"), context.asAbsolutePath("dist/extension"));
    this.carried = carriedLexlint(context.extensionPath);
  }

  get chosenPath(): string {
    return setting("path");
  }

  get isInstalling(): boolean {
    return this.installing !== undefined;
  }

  /** The end of a sentence on why the chosen program has not started. */
  faultOfPath(): string {
    const found = statSync(path.resolve(this.home, this.chosenPath), { throwIfNoEntry: false });
    if (!found) return path.isAbsolute(this.chosenPath) ? "does not exist" : "is not a full path";
    return found.isDirectory() ? "is a folder, not the lexlint program" : "does not run as lexlint";
  }

  async clearPath(): Promise<void> {
    if (this.chosenPath) await vscode.workspace.getConfiguration("lexlint").update("path", undefined, true);
  }

  async installed(): Promise<CommandLine | undefined> {
    if (setting("path")) return [setting("path")];
    return this.carried ?? ((await this.environment.state()) === "ready" ? this.environment.lexlint : undefined);
  }

  get declined(): boolean {
    return this.context.globalState.get(DECLINED, false);
  }

  /** Whether the user agrees to an install. */
  async offer(): Promise<boolean> {
    if (this.installing) return false;
    const choice = await vscode.window.showInformationMessage(
      (await this.environment.state()) === "outdated"
        ? "This extension brings a new lexlint. Install it in its Python environment?"
        : `To check dictionaries, lexlint needs a Python environment of its own. Set it up? ${setting("wheelFolder") ? "Nothing is downloaded." : COST}`,
      "Set Up",
      "Use Existing Install",
      "Don't Ask Again",
    );
    if (choice === "Use Existing Install") openSettings();
    if (choice === "Don't Ask Again") await this.context.globalState.update(DECLINED, true);
    return choice === "Set Up";
  }

  /** Whether the install succeeded. A failure is explained to the user. */
  install(): Promise<boolean> {
    if (this.carried) return Promise.resolve(true);
    this.installing ??= this.installWithProgress().finally(() => (this.installing = undefined));
    return this.installing;
  }

  private async installWithProgress(): Promise<boolean> {
    const abort = new AbortController();
    const run = runner(this.home, (text) => this.log.info(text), abort.signal);
    const settings = { python: setting("python"), wheelFolder: setting("wheelFolder") };
    try {
      await vscode.window.withProgress(
        { location: vscode.ProgressLocation.Notification, title: "Setting up lexlint", cancellable: true },
        (progress, token) => {
          token.onCancellationRequested(() => abort.abort());
          return this.environment.install(run, settings, (message) => progress.report({ message }));
        },
      );
      await this.context.globalState.update(DECLINED, undefined);
      return true;
    } catch (error) {
      if (!abort.signal.aborted) void this.explain(error);
      return false;
    }
  }

  private async explain(error: unknown): Promise<void> {
    this.log.error(messageOf(error));
    const choice = await (error instanceof PythonMissing
      ? vscode.window.showErrorMessage(error.message, "Get Python", "Open Settings")
      : vscode.window.showErrorMessage(
          "lexlint could not be set up; the log says why. If this computer is offline, name a folder of wheels in the setting lexlint.wheelFolder.",
          "Show Log",
          "Open Settings",
        ));
    if (choice === "Get Python") await vscode.env.openExternal(vscode.Uri.parse("https://www.python.org/downloads/"));
    if (choice === "Show Log") this.log.show();
    if (choice === "Open Settings") openSettings();
  }
}

export function openSettings(): void {
  void vscode.commands.executeCommand("workbench.action.openSettings", "@ext:lexlint.lexlint");
}
