// The tabs. Each takes its own kind of finding out of the general list, and shows it in the way that is quickest.
import { otherWords, questions } from "./data.js";
import { groupBy } from "./dom.js";
import { questionGroups } from "./questions.js";
import { twinGroups } from "./twins.js";
import { wordGroups } from "./words.js";

// A group has a title and members, and may have its own way to `draw` them and its own `decisions`.
export const patternGroups = (listed) =>
  [...groupBy(listed, (finding) => finding.pattern).values()].map((members) => ({ members, title: members[0].title }));

export const viewOfFinding = ({ word, difference }) => (word ? "words" : difference ? "twins" : "findings");

// `listed` are the findings that pass the filters, and `passes` tests what is no finding.
export function groupsByView(listed, passes) {
  const own = groupBy(listed, viewOfFinding);
  return {
    findings: patternGroups(own.get("findings") ?? []),
    words: wordGroups(own.get("words") ?? [], otherWords.filter(passes)),
    twins: twinGroups(own.get("twins") ?? []),
    questions: questionGroups(questions.filter(({ places }) => places.some(passes))),
  };
}
