// Unpacks what page_data.py wrote.
import { byId, groupBy } from "./dom.js";
import { fetchDetails, working } from "./working.js";

const data = JSON.parse(byId("data").textContent);
const { texts } = data;
export const { dictionaries, edition, saved: savedHeader } = data;
const [entries, views] = [[], {}];
export const viewOf = (entry) => JSON.parse(views[entry.number]);

// What a place inherits until its details have arrived. To ask for one of them fetches them.
const outlined = { isOutlined: true };
for (const name of "entry sense line problem fixes excerpt place variantTitle mark beside field hasBest".split(" ")) {
  Object.defineProperty(outlined, name, { get() { return inDetail(this)[name]; } });
}

// Those that are drawn with it are fetched too: a table of words, or a few of its pattern.
export function inDetail(place) {
  if (!place.isOutlined) return place;
  const isNext = (each) => each.isOutlined && (place.word ? each.word : each.pattern === place.pattern);
  takeDetails([place, ...everyPlace.slice(place.number + 1).filter(isNext).slice(0, place.word ? 50 : 5)]);
  if (place.isOutlined) throw new Error("This list is no longer lexlint's, and is about to be loaded again.");
  return place;
}

export const everyPlace = [];
function placeFrom([dictionary, score, pattern, title, variant, isDecidable, stored, wider, word, difference, leftOutOf]) {
  const check = texts[pattern].split(":", 1)[0];
  const place = {
    __proto__: outlined, number: everyPlace.length, dictionary: dictionaries[dictionary], score, isDecidable, stored, word, check,
    pattern: texts[pattern], title: texts[title], variant: texts[variant], difference: texts[difference], isDamage: check === "syntax-error",
    wider: wider.map((each) => texts[each]), leftOutOf: leftOutOf.map((each) => texts[each]),
  };
  everyPlace.push(place);
  return place;
}

export const findings = data.findings.map(placeFrom);
// The places of questions and of other words have the form of findings, and are not counted among them.
export const questions = data.questions.map((each) => ({ ...each, places: each.places.map(placeFrom) }));
const firstWord = everyPlace.length;
export const otherWords = data.otherWords.map(placeFrom);
const byPattern = (places) => groupBy(places, (finding) => finding.pattern);
export const patterns = new Map([...byPattern(everyPlace.slice(findings.length)), ...byPattern(findings)]);

function addDetails(number, [entry, sense, line, problem, fixes, excerpt, [id, subject, anchor, declined], variantTitle, mark, beside, field, hasBest]) {
  Object.assign(Object.setPrototypeOf(everyPlace[number], Object.prototype), {
    entry: entries[entry], sense, line, excerpt, mark, hasBest: hasBest && number < firstWord, place: { id, subject, anchor, declined },
    problem: texts[problem], field: texts[field], variantTitle: texts[variantTitle], places: null,
    fixes: fixes.map(([words, approval]) => ({ title: texts[words], approval })),
    beside: beside && { entry: entries[beside[0]], mark: beside[1] ?? [], isTwin: beside[2] },
  });
}

let instalments = 0;
function addInstalment(added) {
  for (const text of added.texts) texts.push(text);
  for (const [name, dictionary, file, line, key, headword, opensInFlex, meanings] of added.entries) {
    entries.push({ number: entries.length, name, line, key, headword, opensInFlex, meanings, dictionary: dictionaries[dictionary], file: texts[file] });
  }
  for (const [number, details] of Object.entries(added.details)) addDetails(number, details);
  Object.assign(views, added.views);
  instalments++;
}

// All that lexlint has ready, and at least those of these places.
export function takeDetails(places = []) {
  fetchDetails(instalments, places.map((each) => each.number)).forEach(addInstalment);
  working.lacksDetails = everyPlace.some((each) => each.isOutlined);
}

if (working) takeDetails();
else {
  const packed = new Blob([Uint8Array.from(atob(data.details), (char) => char.charCodeAt(0))]);
  addInstalment(await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).json());
}
