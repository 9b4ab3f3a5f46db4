// Wires the server, the views and the commands together.
import * as vscode from "vscode";
import { ExamplePanel } from "./examplePanel";
import { ExampleSearch } from "./exampleSearch";
import { FindingsView, type Row } from "./findingsView";
import { messageOf, withoutLinks } from "./messages";
import { Server } from "./server";
import { Setup } from "./setup";
import { createStatusBar } from "./statusBar";

let stopServer: (() => Promise<void>) | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("lexlint", { log: true });
  const setup = new Setup(context, log);
  const server = new Server(setup.home, log);
  const findings = new FindingsView(server);
  const panel = new ExamplePanel(server, context.extensionUri);
  const examples = new ExampleSearch(server, panel);
  stopServer = () => server.replaceWith();

  async function reportingFailure(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      const message = withoutLinks(messageOf(error));
      void vscode.window.showErrorMessage(message, "Show Log").then((choice) => choice && log.show());
    }
  }

  async function start(offerSetUp: boolean): Promise<void> {
    const lexlint = await setup.installed();
    await server.replaceWith(lexlint).catch((error) => {
      log.error(messageOf(error));
      throw new Error(`Could not start ${lexlint?.[0]}. Check the setting lexlint.path, or run "lexlint: Set Up".`);
    });
    if (!lexlint && offerSetUp && (await setup.offer())) await setUp();
  }

  async function setUp(): Promise<void> {
    // Windows cannot replace the files of a running program.
    await server.replaceWith();
    await setup.install();
    await start(false);
  }

  const commands: Record<string, (row: Row) => unknown> = {
    checkWorkspace: async () => {
      await vscode.commands.executeCommand("lexlint.findings.focus");
      await server.execute("lexlint.checkWorkspace", {});
    },
    nextFinding: () => findings.goToNext(),
    retrain: () => server.execute("lexlint.retrain", { on: "workspace" }),
    retrainReviewed: () => server.execute("lexlint.retrain", { on: "reviewed" }),
    rankExamples: () => examples.rank(),
    findExamples: () => examples.find(),
    chooseCorpus: () => examples.findInChosenCorpus(),
    retrainExamples: () => server.execute("lexlint.retrainExamples", {}),
    showLog: () => log.show(),
    restart: () => start(true),
    setUp,
    intendedHere: (row) => findings.decide(row, "intended-here"),
    intendedEverywhere: (row) => findings.decide(row, "intended-everywhere"),
    alwaysMistake: (row) => findings.decide(row, "mistake"),
  };
  server.viewCommands.set("lexlint.rankExamples", (place) => reportingFailure(() => examples.rank(place)));
  server.viewCommands.set("lexlint.findExamples", (place) => reportingFailure(() => examples.find(place)));

  context.subscriptions.push(
    log,
    panel,
    createStatusBar(server),
    vscode.window.registerTreeDataProvider("lexlint.findings", findings),
    server.onDidChange(() => vscode.commands.executeCommand("setContext", "lexlint.running", server.running)),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration("lexlint.path")) await reportingFailure(() => start(true));
    }),
    // The server's own commands are registered too, under lexlint.*, so these take another prefix.
    ...Object.entries(commands).map(([name, action]) =>
      vscode.commands.registerCommand(`lexlint.ui.${name}`, (row: Row) => reportingFailure(() => action(row))),
    ),
  );
  void reportingFailure(() => start(!setup.declined));
}

export function deactivate(): Promise<void> | undefined {
  return stopServer?.();
}
