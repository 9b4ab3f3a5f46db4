// Which findings are listed, and how they are grouped. The address keeps the filters, so that the form
// and the list agree after Back or a reload.
import { nameOf } from "./card.js";
import { dictionaries, everyPlace, findings, questions } from "./data.js";
import { decisionOn, isLeft } from "./decisions.js";
import { byId, counted, groupBy, make } from "./dom.js";
import { answerTo } from "./questions.js";
import { groupsByView, patternGroups } from "./views.js";

export const filters = byId("filters");
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

for (const name of new Set(everyPlace.flatMap((each) => each.leftOutOf))) {
  filters.publication.append(make("option", { value: name }, `Published in ${name}`));
  filters.publication.hidden = false;
}
export const isPublished = ({ leftOutOf }) => !leftOutOf.length || !leftOutOf.includes(filters.publication.value);

export function readAddress() {
  const kept = new URLSearchParams(location.hash.slice(1));
  for (const field of filters.querySelectorAll("input, select")) {
    field.value = kept.get(field.name) ?? "";
    if (field.selectedIndex < 0) field.selectedIndex = 0;
  }
}

export function writeAddress() {
  const kept = new URLSearchParams([...new FormData(filters)].filter(([, value]) => value));
  history.replaceState(null, "", `#${kept}`);
}

// Any part of an entry's name matches, but only the start of a word of a gloss or a message, and a file only
// by its name with the dot. Scripts that are written without spaces have no starts of words to go by.
function matcher(word) {
  const start = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u.test(word) ? "(?<![\\p{L}\\d])" : "";
  const inMessage = new RegExp(start + word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"), "u");
  return (finding) => {
    const { entry, problem, title, fixes } = finding;
    entry.folded ??= folded(`${entry.name}\n${entry.headword}`);
    finding.folded ??= folded([problem, title, fixes[0]?.title, entry.meanings].join("\n"));
    return entry.folded.includes(word) || inMessage.test(finding.folded) || (/\w\.\w/.test(word) && folded(entry.file).includes(word));
  };
}

// The groups of the view that is chosen, or else of the first that has any. With `isWhole`, of all findings.
export function listedGroups(isWhole = false) {
  const { search, by, verdict, check, score, dictionary, view } = Object.fromEntries(new FormData(filters));
  const tests = folded(search).split(/\s+/).filter(Boolean).map(matcher).concat(isPublished);
  const checks = check.split(" ");
  if (check) tests.push((finding) => checks.includes(finding.check));
  if (score) tests.push((finding) => finding.score >= Number(score));
  if (dictionary) tests.push((finding) => finding.dictionary === dictionaries[dictionary]);
  const shown = { left: isLeft, new: (finding) => finding.isNew, approved: (finding) => decisionOn(finding)?.approval };
  if (verdict) tests.push(shown[verdict] ?? ((finding) => decisionOn(finding)?.verdict === verdict));
  const passes = (finding) => tests.every((test) => test(finding));
  const confirmed = questions.filter((each) => answerTo(each)?.verdict === "mistake").flatMap(({ places }) => places);
  const listed = [...findings, ...confirmed].filter(passes);
  const said = (count, ...noun) => `${counted(listed.length, "finding")}, ${counted(count, ...noun)}`;

  if (by === "entry") {
    const { compare } = new Intl.Collator(undefined, { ignorePunctuation: true });
    const groups = [...groupBy(listed, (finding) => finding.entry)].map(([entry, members]) => ({
      members: members.sort((a, b) => a.line - b.line), isByEntry: true, title: nameOf(entry),
    }));
    return { groups: groups.sort((a, b) => compare(a.title, b.title)), views: {}, summary: said(groups.length, "entry", "entries") };
  }
  const [all, views] = [patternGroups(listed), groupsByView(listed, passes)];
  const chosen = [view, ...Object.keys(views)].find((name) => views[name]?.length);
  return { groups: isWhole ? all : (views[chosen] ?? []), views, chosen, summary: said(all.length, "pattern") };
}
