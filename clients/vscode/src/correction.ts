// Asks for the right text of a place, which the protocol has no way to do.
import * as vscode from "vscode";
import { withoutLinks } from "./messages";
import type { Correction } from "./protocol";
import type { Server } from "./server";

export async function typeCorrection(server: Server, place: Correction): Promise<void> {
  const text = await vscode.window.showInputBox({
    title: "Type the right text",
    prompt: withoutLinks(`It is written as you type it, in place of “${place.found}”.`),
    value: place.found,
    ignoreFocusOut: true,
  });
  if (text !== undefined && text !== place.found) await server.execute("lexlint.correct", { ...place, text });
}
