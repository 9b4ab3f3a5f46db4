// The style guide of the dictionary in front, and choosing rules to pin or unpin.
import * as vscode from "vscode";
import { counted, withoutIcons } from "./messages";
import { showText } from "./pages";
import type { Server } from "./server";
import { dictionaryInFront } from "./statusBar";

async function tick(title: string, rules: { name: string; label: string; description: string }[]): Promise<string[]> {
  const items = rules.map((rule) => ({ ...rule, label: withoutIcons(rule.label), description: withoutIcons(rule.description) }));
  const ticked = await vscode.window.showQuickPick(items, { title, canPickMany: true, ignoreFocusOut: true });
  return ticked?.map(({ name }) => name) ?? [];
}

export async function showGuide(server: Server): Promise<void> {
  const dictionary = dictionaryInFront();
  const { text } = await server.execute("lexlint.rules", { uri: dictionary.toString() });
  await showText("Style guide.txt", text, dictionary);
}

export async function pinRules(server: Server): Promise<void> {
  const uri = dictionaryInFront().toString();
  const { rules } = await server.execute("lexlint.rules", { uri });
  const items = rules
    .filter((rule) => rule.context && !rule.stated)
    .map(({ name, words, support, exceptions }) => ({
      name,
      label: words,
      description: `kept ${counted(support, "time")}; ${counted(exceptions, "exception")}`,
    }));
  if (!items.length) throw new Error("This dictionary's style guide has no rule left to pin.");
  const names = await tick("Which rules should every entry of this dictionary keep? They go in lexlint.toml", items);
  if (names.length) await server.execute("lexlint.pinRules", { uri, names });
}

export async function unpinRules(server: Server): Promise<void> {
  const uri = dictionaryInFront().toString();
  const pinned = await server.execute("lexlint.pinnedRules", { uri });
  if (!pinned.length) throw new Error("No rule in lexlint.toml holds in this dictionary.");
  const items = pinned.map(({ name, message, reach }) => ({ name, label: message, description: reach }));
  const names = await tick("Which rules should be taken out of lexlint.toml?", items);
  if (names.length) await server.execute("lexlint.unpinRules", { uri, names });
}
