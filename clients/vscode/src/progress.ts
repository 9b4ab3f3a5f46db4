import * as vscode from "vscode";
import type { ProgressToken, WorkDoneProgressBegin, WorkDoneProgressReport } from "vscode-languageclient";
import { withoutLinks } from "./messages";

interface Job {
  report(update: { message?: string }): void;
  end(): void;
}

/** Shows work as a notification with a Cancel button, which the library's own progress hides. */
export class CancellableProgress {
  private readonly jobs = new Map<ProgressToken, Job>();

  begin(token: ProgressToken, begin: WorkDoneProgressBegin, cancel: () => void): void {
    const options = { location: vscode.ProgressLocation.Notification, title: withoutLinks(begin.title), cancellable: true };
    void vscode.window.withProgress(options, (progress, cancellation) => {
      cancellation.onCancellationRequested(cancel);
      return new Promise<void>((end) => this.jobs.set(token, { report: (update) => progress.report(update), end }));
    });
  }

  report(token: ProgressToken, { message }: WorkDoneProgressReport): void {
    this.jobs.get(token)?.report({ message: message && withoutLinks(message) });
  }

  end(token: ProgressToken): void {
    this.jobs.get(token)?.end();
    this.jobs.delete(token);
  }

  endAll(): void {
    for (const token of this.jobs.keys()) this.end(token);
  }
}
