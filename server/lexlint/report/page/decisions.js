// Which decision holds for a finding, in the order of engine/verdicts.py, and the steps that can be undone.
import { answerAt, setAnswer } from "./records.js";

const steps = [];

// The places on which a decision speaks for the finding. `stored` are its own, as the project has them.
export function placesOf(finding) {
  if (finding.places) return finding.places;
  const { dictionary: home, pattern, variant, stored, wider } = finding;
  const wide = (n, fields) => ({ home, id: wider[n], fields });
  const storedPlace = (each) => {
    const { verdict, approval, ...fields } = home.decisions[each];
    return { home, id: each, fields };
  };
  const places = {
    get here() {
      const { entry, place: { id, ...own } } = finding;
      return { home, id, fields: { pattern, entry: entry.key, headword: entry.headword, ...own } };
    },
    word: variant && wide(0, { pattern: variant, dictionary: home.name }),
    variant: variant && wide(1, { pattern: variant }),
    question: wide(2, { pattern, dictionary: home.name }),
    pattern: wide(3, { pattern }),
  };
  // Whatever has been decided since the page was made has its details.
  const here = !finding.isOutlined && places.here;
  const others = stored.filter((each) => each !== here.id).map(storedPlace);
  places.all = [here, ...others, places.word, places.variant, places.question, places.pattern].filter(Boolean);
  return (finding.places = places);
}

// Its place, its verdict and approval, and whether it is on more than this place.
export function decisionOn(finding) {
  for (const place of finding.isDecidable ? placesOf(finding).all : []) {
    const answer = answerAt(place);
    if (answer) return { place, ...answer, isWide: place.fields.entry === undefined };
  }
  return null;
}

export const [MISTAKE, INTENDED] = [{ verdict: "mistake" }, { verdict: "intended" }];
export const approving = (finding, approval) => [placesOf(finding).here, { ...MISTAKE, approval }];

export const isLeft = (finding) => finding.isDecidable && !decisionOn(finding);

// Each change is a place with its answer, or with null to take one back. Together they are undone as one.
export function decide(finding, changes) {
  steps.push({ finding, before: changes.map(([place]) => [place, answerAt(place)]) });
  for (const change of changes) setAnswer(...change);
}

export const canUndo = () => steps.length > 0;

// Returns the finding at which the undone decision was made.
export function undo() {
  const { finding, before } = steps.pop();
  for (const change of before) setAnswer(...change);
  return finding;
}
