// Entries made twice: side by side, in groups by how their spellings differ. See twins.py.
import { drawButton, drawFlexLink, nameOf, showVerdict } from "./card.js";
import { markingDifference } from "./context.js";
import { INTENDED, MISTAKE, isLeft, placesOf } from "./decisions.js";
import { figure, groupBy, make } from "./dom.js";
import { drawEntry } from "./entry.js";

function drawSpelling(entry, other) {
  const [[own, number], [theirs]] = [entry, other].map((each) => nameOf(each).match(/^(.*?)([₀-₉]*)$/su).slice(1));
  return make("h3", {}, make("bdi", {}, ...markingDifference(own, theirs), number));
}

function drawPair(finding, count) {
  const side = (entry, other) =>
    make(
      "section", { className: entry === finding.entry ? "odd" : "twin" },
      make("div", { className: "heading" }, drawSpelling(entry, other), drawFlexLink(entry), make("span", { className: "place" }, `line ${entry.line}`)),
      drawEntry(entry, [], 380),
    );
  const sides = make("div", { className: "sides" }, side(finding.entry, finding.beside.entry), side(finding.beside.entry, finding.entry));
  const choices = make(
    "div", { className: "choices" },
    make(
      "div", { className: "this" },
      drawButton("mistake", "M", "One word, to be merged"), drawButton("intended", "I", "Two words"),
      sides.querySelector(".folded") && drawButton("unfold", "E", "Show more of the entry"), make("span", { className: "verdict" }),
    ),
    count > 1 && make(
      "div", { className: "all" }, make("span", {}, `The rest of these ${figure(count)}:`),
      drawButton("all-mistake", "Shift+M", "One word each"), drawButton("all-intended", "Shift+I", "Two words each"),
    ),
  );
  const card = make("article", { finding, tabIndex: -1, className: "pair" }, sides, choices);
  showVerdict(card);
  return card;
}

export function twinGroups(listed) {
  return [...groupBy(listed, (finding) => finding.difference)].map(([title, members]) => {
    // A group is no pattern, so each of its pairs gets a decision of its own.
    const onTheRest = (answer) => (finding) =>
      [finding, ...members.filter((each) => each !== finding && isLeft(each))].map((each) => [placesOf(each).here, answer]);
    const decisions = { "all-mistake": onTheRest(MISTAKE), "all-intended": onTheRest(INTENDED) };
    return { title, members, decisions, atATime: 8, noun: "pair", isTable: true, draw: (finding) => drawPair(finding, members.length) };
  });
}
