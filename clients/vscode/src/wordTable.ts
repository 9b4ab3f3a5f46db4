// The table of words as a pick list. Enter gives the choices for a word, and then the next word is in hand.
import * as vscode from "vscode";
import { askForText } from "./correction";
import { goTo } from "./findingsView";
import { counted, withoutIcons } from "./messages";
import type { Word } from "./protocol";
import type { Server } from "./server";
import { dictionaryInFront } from "./statusBar";

type Row = vscode.QuickPickItem & { word?: Word };

function rowOf(word: Word): Row {
  const offered = word.hasBest ? word.replacements.slice(0, 1) : word.replacements;
  return {
    word,
    label: withoutIcons(word.word + (word.isLikely && offered.length ? ` → ${offered.join(" or ")}` : "")),
    description: withoutIcons(`${word.count} ×  ${word.context}  (${word.first?.headword ?? ""})`),
  };
}

function pickWord(words: Word[], inHand: Word | undefined): Promise<Word | undefined> {
  const part = (label: string, isLikely: boolean): Row[] => [
    { label, kind: vscode.QuickPickItemKind.Separator },
    ...words.filter((each) => each.isLikely === isLikely).map(rowOf),
  ];
  const list = vscode.window.createQuickPick<Row>();
  list.title = `${counted(words.length, "word")} left`;
  list.ignoreFocusOut = true;
  list.items = [...part("Likely slips", true), ...part("Other words that no list knows", false)];
  list.activeItems = list.items.filter((row) => row.word === inHand);
  return new Promise<Word | undefined>((resolve) => {
    list.onDidAccept(() => resolve(list.selectedItems[0]?.word));
    list.onDidHide(() => resolve(undefined));
    list.show();
  }).finally(() => list.dispose());
}

/** The replacement, or with none that the word is right. Nothing if the user has decided neither. */
async function choose(word: Word): Promise<{ text?: string } | "show" | undefined> {
  const replacing = word.replacements.map((text) => ({ label: withoutIcons(`Change to “${text}”`), answer: () => ({ text }) }));
  const right = { label: "It is right, in this dictionary", answer: () => ({}) };
  const typing = { label: "Type the right text...", answer: () => askForText(word.word).then((text) => (text ? { text } : undefined)) };
  const showing = { label: "Go to the place", answer: () => "show" as const };
  // Enter takes the first, which must be no guess.
  const first = word.hasBest ? [...replacing, typing, right] : word.isLikely ? [typing, ...replacing, right] : [right, ...replacing, typing];
  const title = `${word.word} (${counted(word.count, "place")})`;
  const picked = await vscode.window.showQuickPick([...first, showing], { title, placeHolder: word.context, ignoreFocusOut: true });
  return picked?.answer();
}

export async function goThroughWords(server: Server): Promise<void> {
  const uri = dictionaryInFront().toString();
  const progress = { location: vscode.ProgressLocation.Window, title: "Gathering the words" };
  const words = await vscode.window.withProgress(progress, () => server.execute("lexlint.words", { uri }));
  for (let at = 0; words.length; ) {
    const row = await pickWord(words, words[at] ?? words[0]);
    if (!row) return;
    at = words.indexOf(row);
    const answer = await choose(row);
    if (answer === "show") return row.first ? goTo(row.first) : undefined;
    if (!answer) continue;
    await server.execute("lexlint.decideWord", { uri, ...row, ...answer });
    words.splice(at, 1);
  }
  void vscode.window.showInformationMessage("No doubtful word is left.");
}
