// The table of words. A row stands for all the places of one word, and a key decides them together.
import { drawButton, showVerdict } from "./card.js";
import { drawContext, drawWhere, replaced } from "./context.js";
import { INTENDED, MISTAKE, approving, decisionOn, isLeft, placesOf } from "./decisions.js";
import { figure, groupBy, make } from "./dom.js";

const CONTEXTS = 3;

// What a fix puts in place of the word, which may be only a part of the passage that is replaced.
function replacementBy({ word }, { title, approval: { passage, text } }) {
  const at = passage?.found.indexOf(word) ?? -1;
  return at < 0 ? title : text.slice(at, text.length - (passage.found.length - at - word.length));
}

// The text as a place needs it: as its own fix has it, or else with a capital where its word has one.
function casedFor(place, row, text) {
  if (place.word === row.word) return text;
  const own = place.fixes.map((fix) => replacementBy(place, fix)).find((each) => !each.localeCompare(text, "und", { sensitivity: "accent" }));
  if (own || place.word === place.word.toUpperCase()) return own ?? text.toUpperCase();
  const [first, ...rest] = text;
  return (/^\p{Lu}/u.test(place.word) ? first.toUpperCase() : first.toLowerCase()) + rest.join("");
}

function writing(row, places, text) {
  // What was decided otherwise at a single place stays, unless it was decided in this row.
  const open = places.filter((each) => each === row || isLeft(each) || decisionOn(each).verdict === decisionOn(row)?.verdict);
  const approvals = open.map((each) => [each, replaced(each, each.word, casedFor(each, row, text))]);
  return approvals.filter(([, approval]) => approval).map(([each, approval]) => approving(each, approval));
}

function drawWord(finding, places) {
  const offered = finding.fixes.map((fix, n) =>
    drawButton(n ? `fix-${n + 1}` : "fix", n || !finding.hasBest ? String(n + 1) : "F", make("bdi", {}, replacementBy(finding, fix))),
  );
  if (finding.hasBest) offered[0]?.classList.add("best");
  // A gloss is often repeated as a reversal entry.
  const alike = [...groupBy(places, ({ entry, excerpt }) => JSON.stringify([entry.number, excerpt?.[0], excerpt?.[2]])).values()];
  const contexts = alike.map(([each, ...others], n) =>
    make("p", { className: n < CONTEXTS ? "" : "further" }, drawContext(each, each.word), drawWhere(each, others)),
  );
  const more = alike.length > CONTEXTS && drawButton("unfold", "E", "Show every place");
  const card = make(
    "article", { finding, tabIndex: -1, className: "word" },
    make("h3", {}, make("bdi", {}, finding.word)), make("span", { className: "count" }, figure(places.length)),
    make("div", { className: "contexts" }, ...contexts, more),
    make(
      "div", { className: "choices" },
      make("p", { className: "fix" }, ...offered, finding.excerpt && drawButton("type", "T", "Type"), drawButton("word", "W", "Right")),
      make("span", { className: "verdict" }),
    ),
  );
  showVerdict(card);
  return card;
}

function tableOf(title, listed, isOptional = false) {
  const rows = new Map([...groupBy(listed, (each) => each.dictionary.identity + each.variant).values()].map((places) => [places.find(isLeft) ?? places[0], places]));
  const fixWith = (number) => (row) => row.fixes[number] && writing(row, rows.get(row), replacementBy(row, row.fixes[number]));
  const onEach = (row, answer) => rows.get(row).map((each) => [placesOf(each).here, answer]);
  const isRight = (row) => [[placesOf(row).word, INTENDED], ...onEach(row, null)];
  const decisions = {
    // Where two replacements are close, neither is the one that F takes.
    fix: (row, isByKey) => (row.hasBest || !isByKey) && fixWith(0)(row),
    ...Object.fromEntries([1, 2, 3, 4, 5].map((number) => [`fix-${number}`, fixWith(number - 1)])),
    typed: (row, text) => writing(row, rows.get(row), text),
    word: isRight,
    intended: isRight,
    mistake: (row) => onEach(row, MISTAKE),
    withdraw: (row) => [[decisionOn(row).place, null], ...onEach(row, null)],
    // A word's pattern may take in other words, which the row does not show.
    ...Object.fromEntries(["all-fix", "all-mistake", "all-intended"].map((action) => [action, () => null])),
  };
  return { title, members: [...rows.keys()], decisions, atATime: 40, noun: "word", isTable: true, isOptional, draw: (row) => drawWord(row, rows.get(row)) };
}

export function wordGroups(slips, others) {
  const tables = [tableOf("Likely slips", slips), tableOf("Other words that no list knows", others, true)];
  return tables.filter(({ members }) => members.length);
}
