// The reviewer's decisions. A place is a dictionary and a pattern, with an entry and what stands there
// unless it means "everywhere". They apply as in engine/verdicts.py, and are saved for review/saved.py.
import { dictionaries, edition, savedHeader } from "./data.js";
import { memory } from "./dom.js";

const prefixOf = (dictionary) => `lexlint/1/${dictionary.identity}/`;
const keyOf = ({ dictionary, pattern, entry, subject }) => prefixOf(dictionary) + JSON.stringify([pattern, entry, subject]);

export const everywhere = (finding, pattern) => ({ dictionary: finding.entry.dictionary, pattern });
export const here = (finding, pattern = finding.pattern) => ({
  ...everywhere(finding, pattern), entry: finding.entry.key, subject: finding.subject, headword: finding.entry.headword,
});

// The verdicts that the project already had when the report was made.
const stored = new Map(
  dictionaries.flatMap((dictionary) => dictionary.decisions.map((each) => [keyOf({ dictionary, ...each }), each.verdict])),
);
// By key: the place, its verdict or null, every verdict that may have reached the project, and the
// edition of the report from which it was saved as it stands.
let records = new Map();
const steps = [];

export function recall() {
  const kept = dictionaries.flatMap((dictionary) => [...memory.all(prefixOf(dictionary))]);
  // What was saved from another report has been handed in. The project has the last word on it.
  if (memory.works) records = new Map(kept.filter(([, { savedFrom }]) => !savedFrom || savedFrom === edition));
}

function keep(key, record) {
  if (record) records.set(key, record);
  else records.delete(key);
  memory.set(key, record);
}

const verdictAt = (key) => (records.has(key) ? records.get(key).verdict : (stored.get(key) ?? null));

// The decision that holds for a finding: its place, its verdict, and whether it is on more than this place.
export function decisionOn(finding) {
  if (!finding.isDecidable || !(records.size || stored.size)) return null;
  const names = [finding.variant, finding.pattern].filter(Boolean);
  finding.places ??= [here, everywhere].flatMap((scope) => names.map((name) => scope(finding, name))).map((place) => [keyOf(place), place]);
  for (const [key, place] of finding.places) {
    const verdict = verdictAt(key);
    if (verdict) return { place, verdict, isWide: place.entry === undefined };
  }
  return null;
}

export const isLeft = (finding) => finding.isDecidable && !decisionOn(finding);

function setVerdict(place, verdict) {
  const key = keyOf(place);
  if (verdictAt(key) === verdict) return;
  const { dictionary, ...written } = place;
  const sent = records.get(key)?.sent ?? (stored.has(key) ? [stored.get(key)] : []);
  const isAsAtFirst = verdict === (stored.get(key) ?? null) && sent.every((each) => each === verdict);
  keep(key, isAsAtFirst ? undefined : { place: written, verdict, sent });
}

// Each change is a place with its verdict, or with null to take one back. Together they are undone as one.
export function decide(finding, changes) {
  steps.push({ finding, before: changes.map(([place]) => [place, verdictAt(keyOf(place))]) });
  for (const change of changes) setVerdict(...change);
}

export const canUndo = () => steps.length > 0;

// Returns the finding at which the undone decision was made.
export function undo() {
  const { finding, before } = steps.pop();
  for (const change of before) setVerdict(...change);
  return finding;
}

export const countUnsaved = () => [...records.values()].filter(({ savedFrom }) => !savedFrom).length;
export const hasDecisions = () => records.size > 0;

// Every save holds all the decisions, so the last file is the only one needed.
export function save() {
  const file = { ...savedHeader, decisions: [], withdrawn: [] };
  for (const [key, { place, verdict, sent }] of records) {
    for (const dictionary of dictionaries.filter((each) => key.startsWith(prefixOf(each)))) {
      const item = { file: dictionary.file, ...place };
      if (verdict) file.decisions.push({ ...item, verdict });
      else file.withdrawn.push(...sent.map((each) => ({ ...item, verdict: each })));
    }
    keep(key, { place, verdict, sent: [...new Set([...sent, verdict].filter(Boolean))], savedFrom: edition });
  }
  return `${JSON.stringify(file, null, 1)}\n`;
}
