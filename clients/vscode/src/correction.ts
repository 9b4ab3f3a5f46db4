// Corrections that need the user's word, which the protocol has no way to ask for.
import * as vscode from "vscode";
import { withoutIcons, withoutLinks } from "./messages";
import type { Correction } from "./protocol";
import type { Server } from "./server";

export async function askForText(found: string): Promise<string | undefined> {
  const text = await vscode.window.showInputBox({
    title: "Type the right text",
    prompt: withoutLinks(`It is written as you type it, in place of “${found}”.`),
    value: found,
    ignoreFocusOut: true,
  });
  return text?.trim() && text !== found ? text : undefined;
}

export async function typeCorrection(server: Server, place: Correction): Promise<void> {
  const text = await askForText(place.found);
  if (text) await server.execute("lexlint.correct", { ...place, text });
}

/** Shows each correction of a pattern, and makes those that stay ticked. */
export async function tickCorrections(server: Server, { pattern }: { pattern: string }): Promise<void> {
  const corrections = await server.execute("lexlint.corrections", { pattern });
  const items = corrections.map(({ uri, id, headword, context, title }) => ({
    label: withoutIcons(headword),
    description: withoutIcons(context),
    detail: withoutIcons(title),
    picked: true,
    place: { uri, id },
  }));
  if (!items.length) return;
  const title = "Untick any that should stay as it is";
  const ticked = await vscode.window.showQuickPick(items, { title, canPickMany: true, ignoreFocusOut: true });
  if (ticked?.length) await server.execute("lexlint.approve", { places: ticked.map(({ place }) => place) });
}
