// Wires the server, the views and the commands together.
import * as vscode from "vscode";
import { tickCorrections, typeCorrection } from "./correction";
import { DecisionsView } from "./decisionsView";
import { ExamplePanel } from "./examplePanel";
import { ExampleSearch } from "./exampleSearch";
import { FindingsView, goTo, type Row } from "./findingsView";
import { pinRules, showGuide, unpinRules } from "./guide";
import { Launcher } from "./launcher";
import { messageOf, withoutLinks } from "./messages";
import { registerPages } from "./pages";
import type { Question, StoredDecision } from "./protocol";
import { QuestionsView } from "./questionsView";
import { compareExports, importDecisions, openReport } from "./reports";
import { Server } from "./server";
import { Setup } from "./setup";
import { createStatusBar, showStatus } from "./statusBar";
import { goThroughWords } from "./wordTable";

const CHECKS_WORKSPACE = "checksWorkspace";

let stopServer: (() => Promise<void>) | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("lexlint", { log: true });
  const setup = new Setup(context, log);
  const server = new Server(setup.home, log, () => context.workspaceState.get(CHECKS_WORKSPACE, false));
  const launcher = new Launcher(server, setup, log);
  const findings = new FindingsView(server);
  const decisions = new DecisionsView(server);
  const questions = new QuestionsView(server);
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

  const commands: Record<string, (...args: never[]) => unknown> = {
    checkWorkspace: async () => {
      await vscode.commands.executeCommand("lexlint.findings.focus");
      await context.workspaceState.update(CHECKS_WORKSPACE, true);
      await server.execute("lexlint.checkWorkspace", {});
    },
    checkOpenFiles: async () => {
      await context.workspaceState.update(CHECKS_WORKSPACE, undefined);
      await launcher.start(false);
    },
    nextFinding: () => findings.go("next"),
    previousFinding: () => findings.go("previous"),
    nextPattern: () => findings.go("next-pattern"),
    goTo,
    showMore: (list: string) => findings.showMore(list),
    choose: (row: Row) => findings.choose(row),
    answer: (row: Question) => questions.answer(row),
    words: () => goThroughWords(server),
    showDecisions: () => vscode.commands.executeCommand("lexlint.decisions.focus"),
    takeBack: (row: StoredDecision, selected?: StoredDecision[]) => decisions.takeBack(selected ?? [row]),
    undoDecision: () => server.execute("lexlint.undoDecision", {}),
    openReport: () => openReport(server),
    importDecisions: () => importDecisions(server),
    compare: () => compareExports(server),
    showGuide: () => showGuide(server),
    pinRules: () => pinRules(server),
    unpinRules: () => unpinRules(server),
    showStatus: () => showStatus(server),
    forgetRetraining: () => server.execute("lexlint.forgetRetraining", {}),
    retrain: () => server.execute("lexlint.retrain", { on: "workspace" }),
    retrainReviewed: () => server.execute("lexlint.retrain", { on: "reviewed" }),
    rankExamples: () => examples.rank(),
    findExamples: () => examples.find(),
    chooseCorpus: () => examples.findInChosenCorpus(),
    retrainExamples: () => panel.retrain(),
    showLog: () => log.show(),
    restart: () => launcher.start(true),
    setUp: () => launcher.setUp(),
  };
  server.viewCommands.set("lexlint.correct", (place) => reportingFailure(() => typeCorrection(server, place)));
  server.viewCommands.set("lexlint.corrections", (row) => reportingFailure(() => tickCorrections(server, row)));
  server.viewCommands.set("lexlint.rankExamples", (place) => reportingFailure(() => examples.rank(place)));
  server.viewCommands.set("lexlint.findExamples", (place) => reportingFailure(() => examples.find(place)));

  context.subscriptions.push(
    log,
    panel,
    createStatusBar(server),
    findings,
    registerPages(),
    vscode.window.createTreeView("lexlint.questions", { treeDataProvider: questions }),
    vscode.window.createTreeView("lexlint.decisions", { treeDataProvider: decisions, canSelectMany: true }),
    server.onDidChange(() => vscode.commands.executeCommand("setContext", "lexlint.running", server.running)),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration("lexlint.path")) await reportingFailure(() => launcher.start(true));
    }),
    // The server's own commands are registered too, under lexlint.*, so these take another prefix.
    ...Object.entries(commands).map(([name, action]) =>
      vscode.commands.registerCommand(`lexlint.ui.${name}`, (...args: never[]) => reportingFailure(() => action(...args))),
    ),
  );
  void reportingFailure(() => launcher.start(!setup.declined));
}

export function deactivate(): Promise<void> | undefined {
  return stopServer?.();
}
