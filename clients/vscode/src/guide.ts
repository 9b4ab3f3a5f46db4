// The style guide of the dictionary in front, and choosing rules of it to pin.
import * as vscode from "vscode";
import { counted } from "./messages";
import { showText } from "./pages";
import type { Server } from "./server";
import { fileInFront } from "./statusBar";

function dictionaryInFront(): string {
  const uri = fileInFront();
  if (!uri) throw new Error("Open a dictionary first.");
  return uri.toString();
}

export async function showGuide(server: Server): Promise<void> {
  const { text } = await server.execute("lexlint.rules", { uri: dictionaryInFront() });
  await showText("Style guide.txt", text);
}

export async function pinRules(server: Server): Promise<void> {
  const uri = dictionaryInFront();
  const { rules } = await server.execute("lexlint.rules", { uri });
  const items = rules
    .filter((rule) => rule.context && !rule.stated)
    .map(({ name, words, support, exceptions }) => ({
      name,
      // A label would show $(name) as an icon.
      label: words.replaceAll("$(", "\\$("),
      description: `kept ${counted(support, "time")}; ${counted(exceptions, "exception")}`,
    }));
  if (!items.length) throw new Error("This dictionary's style guide has no rule left to pin.");
  const chosen = await vscode.window.showQuickPick(items, {
    title: "Which rules should every entry keep? They are added to lexlint.toml",
    canPickMany: true,
    ignoreFocusOut: true,
  });
  if (chosen?.length) await server.execute("lexlint.pinRules", { uri, names: chosen.map(({ name }) => name) });
}
