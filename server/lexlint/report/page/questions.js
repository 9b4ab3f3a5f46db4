// What is done too often to be judged by its rarity is asked about once. See engine/questions.py.
import { correctable } from "./bulk.js";
import { drawButton, drawName, showVerdict } from "./card.js";
import { drawContext, drawWhere } from "./context.js";
import { inDetail } from "./data.js";
import { INTENDED, MISTAKE, placesOf } from "./decisions.js";
import { counted, make, sentence } from "./dom.js";
import { drawEntry } from "./entry.js";
import { answerAt } from "./records.js";

export const answerTo = ({ places: [first] }) => answerAt(placesOf(first).question);

// What stands for a question in the list. Whatever is decided on it is the answer.
function standIn({ places: [first], places: { length } }) {
  const { question } = placesOf(first);
  return { ...inDetail(first), subject: counted(length, "place"), fixes: [], excerpt: null, variantTitle: "", places: { here: question, pattern: question, all: [question] } };
}

function drawQuestion(finding, { places, examples }) {
  const shown = examples.map((n) => places[n]).map((each) => make("section", { className: "odd" }, drawName(each), drawEntry(each.entry, each.mark, 160)));
  const all = make("details", { className: "places" }, make("summary", {}, `Show ${counted(places.length, "place")}`));
  all.addEventListener("toggle", () => all.append(make("div", {}, ...places.map((each) => make("p", {}, drawWhere(each), drawContext(each))))), { once: true });
  const choices = make(
    "div", { className: "this" },
    drawButton("intended", "I", "Yes, it is intended"), drawButton("mistake", "M", "No, these are mistakes"),
    correctable(places.filter((each) => !each.isOutlined)).length > 0 && drawButton("correct", "C", "Show the corrections"), make("span", { className: "verdict" }),
  );
  const card = make(
    "article", { finding, tabIndex: -1, className: "question" },
    make("p", { className: "problem" }, ...sentence(places[0].problem)), make("div", { className: "sides" }, ...shown), all,
    make("div", { className: "choices" }, choices),
  );
  showVerdict(card);
  return card;
}

export function questionGroups(asked) {
  const onPattern = (answer) => (finding) => [[placesOf(finding).here, answer]];
  const decisions = { withdraw: onPattern(null), "all-mistake": onPattern(MISTAKE), "all-intended": onPattern(INTENDED) };
  return asked.map((question) => {
    question.standIn ??= standIn(question);
    return { question, decisions, title: question.message, members: [question.standIn], draw: (each) => drawQuestion(each, question) };
  });
}
