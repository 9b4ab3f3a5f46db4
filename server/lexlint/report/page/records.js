// Where the reviewer's answers are kept until they reach the project: in the browser, and in the file that
// review/saved.py reads. A place is a dictionary, an id, and the fields of a decision that say what it is on.
// An answer is a verdict, perhaps with an approval, or null.
import { dictionaries, edition, savedHeader } from "./data.js";
import { memory } from "./dom.js";
import { sendAnswer, working, workingAnswer } from "./working.js";

const prefixOf = (dictionary) => `lexlint/2/${dictionary.identity}/`;
const keyOf = ({ home, id }) => prefixOf(home) + id;

// As `_answer_as_number` in page_data.py.
export function numberOf(answer) {
  if (!answer) return null;
  const { text = "", fix = "" } = answer.approval ?? {};
  return [...(answer.verdict + text + fix)].reduce((number, char) => (number * 31 + char.codePointAt(0)) % 2 ** 32, 0);
}

// By key: the place's fields, its answer, the numbers and verdicts of all that the project may have for it, and
// the edition of the report from which it was saved as it stands.
let records = new Map();

function keep(key, record) {
  if (record) records.set(key, record);
  else records.delete(key);
  memory.set(key, record);
}

export function recall() {
  if (working) return;
  const kept = dictionaries.map((dictionary) => [dictionary, memory.all(prefixOf(dictionary))]);
  if (!memory.works) return;
  records = new Map();
  for (const [dictionary, own] of kept) {
    for (const [key, record] of own) {
      const stored = dictionary.answers[key.slice(prefixOf(dictionary).length)] ?? null;
      if (!record.savedFrom || record.savedFrom === edition) records.set(key, record);
      // It has been imported, and from now on the project has the last word.
      else if (stored === numberOf(record.answer)) memory.set(key, undefined);
      // It is still on its way, unless someone else has decided the place since.
      else if (record.known.includes(stored)) records.set(key, record);
    }
  }
}

export function answerAt(place) {
  const answer = working ? workingAnswer(place) : records.get(keyOf(place))?.answer;
  if (answer !== undefined) return answer;
  const stored = place.home.decisions[place.id];
  return stored ? { verdict: stored.verdict, approval: stored.approval } : null;
}

export function setAnswer(place, answer) {
  if (numberOf(answerAt(place)) === numberOf(answer)) return;
  if (working) return sendAnswer(place, answer);
  const [key, stored] = [keyOf(place), place.home.answers[place.id] ?? null];
  const { known = [stored], verdicts = [answerAt(place)?.verdict].filter(Boolean) } = records.get(key) ?? {};
  const isAsAtFirst = [stored, ...known].every((each) => each === numberOf(answer));
  keep(key, isAsAtFirst ? undefined : { fields: place.fields, answer, known, verdicts });
}

export const countUnsaved = () => [...records.values()].filter(({ savedFrom }) => !savedFrom).length;
export const countNotImported = () => [...records.values()].filter(({ savedFrom }) => savedFrom && savedFrom !== edition).length;
export const hasDecisions = () => records.size > 0;

// Every save holds all that the project does not have yet, so the last file is the only one needed.
export function save() {
  const file = { ...savedHeader, decisions: [], withdrawn: [] };
  const adding = (list, ...more) => [...new Set([...list, ...more])];
  for (const [key, { fields, answer, known, verdicts }] of records) {
    const item = { file: dictionaries.find((each) => key.startsWith(prefixOf(each))).file, ...fields };
    if (answer?.verdict !== "intended") delete item.declined;
    if (answer) file.decisions.push({ ...item, ...answer });
    else file.withdrawn.push(...verdicts.map((verdict) => ({ ...item, verdict })));
    const sent = { known: adding(known, numberOf(answer)), verdicts: answer ? adding(verdicts, answer.verdict) : verdicts };
    keep(key, { fields, answer, ...sent, savedFrom: edition });
  }
  return `${JSON.stringify(file, null, 1)}\n`;
}

// Reports of the first format kept verdicts by pattern, entry and subject. They move to the places that are listed.
export function recallFirstFormat(placesListed) {
  if (working) return;
  const oldPrefixOf = (dictionary) => `lexlint/1/${dictionary.identity}/`;
  const old = new Map(dictionaries.flatMap((dictionary) => [...memory.all(oldPrefixOf(dictionary))]));
  for (const places of old.size ? placesListed() : []) {
    const isStored = places.some(({ home, id }) => id in home.decisions);
    for (const place of places.filter(({ fields }) => !fields.dictionary)) {
      const { pattern, entry, subject } = place.fields;
      const key = oldPrefixOf(place.home) + JSON.stringify([pattern, entry, subject]);
      const { verdict, savedFrom } = old.get(key) ?? {};
      if (verdict === undefined) continue;
      if (!savedFrom || !isStored) setAnswer(place, verdict && { verdict });
      memory.set(key, undefined);
    }
  }
}
