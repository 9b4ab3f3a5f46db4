// Unpacks what page_data.py wrote.
import { byId, groupBy } from "./dom.js";

const data = JSON.parse(byId("data").textContent);
const { texts } = data;
export const { dictionaries, edition, saved: savedHeader } = data;

const entries = data.entries.map(([name, dictionary, file, line, key, headword, opensInFlex, meanings], number) => ({
  number, name, line, key, headword, opensInFlex, meanings, dictionary: dictionaries[dictionary], file: texts[file],
}));

function placeFrom([id, subject, anchor, declined, stored, wider]) {
  return { id, subject, anchor, declined, stored, wider: wider.map((each) => texts[each]) };
}

function findingFrom([entry, sense, line, score, pattern, title, problem, fixes, excerpt, place, variant, variantTitle, mark, beside, ...rest]) {
  const [field, hasBest, word, difference, leftOutOf] = rest;
  return {
    entry: entries[entry], sense, line, score, excerpt, mark, hasBest, word, place: place && placeFrom(place),
    pattern: texts[pattern], title: texts[title], problem: texts[problem], field: texts[field], difference: texts[difference],
    fixes: fixes.map(([words, approval]) => ({ title: texts[words], approval })),
    variant: texts[variant], variantTitle: texts[variantTitle], check: texts[pattern].split(":", 1)[0],
    beside: beside && { entry: entries[beside[0]], mark: beside[1] ?? [], isTwin: beside[2] },
    leftOutOf: leftOutOf.map((each) => texts[each]), isDecidable: place !== null, isDamage: texts[pattern].startsWith("syntax-error:"),
  };
}

export const findings = data.findings.map(findingFrom);
// The places of questions and of other words have the form of findings, and are not counted among them.
export const questions = data.questions.map((each) => ({ ...each, places: each.places.map(findingFrom) }));
export const otherWords = data.otherWords.map((each) => ({ ...findingFrom(each), hasBest: false }));
export const everyPlace = [...findings, ...questions.flatMap(({ places }) => places), ...otherWords];
const byPattern = (places) => groupBy(places, (finding) => finding.pattern);
export const patterns = new Map([...byPattern(everyPlace.slice(findings.length)), ...byPattern(findings)]);

const packed = new Blob([Uint8Array.from(atob(data.views), (char) => char.charCodeAt(0))]);
const views = (await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).text()).split("\n");
export const viewOf = (entry) => JSON.parse(views[entry.number]);
