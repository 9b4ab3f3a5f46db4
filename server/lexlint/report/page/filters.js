// Which findings are listed, and how they are grouped. The address keeps the filters, so that the form
// and the list agree after Back or a reload.
import { nameOf } from "./card.js";
import { dictionaries, findings } from "./data.js";
import { decisionOn, isLeft } from "./decisions.js";
import { byId, counted, groupBy } from "./dom.js";

export const filters = byId("filters");
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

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

// Any part of an entry's name matches, but only the start of a word of a message, and a file only by its
// name with the dot. Scripts that are written without spaces have no starts of words to go by.
function matcher(word) {
  const start = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u.test(word) ? "(?<![\\p{L}\\d])" : "";
  const inMessage = new RegExp(start + word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"), "u");
  return (finding) => {
    const { entry, problem, title, fixes } = finding;
    entry.folded ??= folded(`${entry.name}\n${entry.headword}`);
    finding.folded ??= folded([problem, title, fixes[0]?.title].join("\n"));
    return entry.folded.includes(word) || inMessage.test(finding.folded) || (/\w\.\w/.test(word) && folded(entry.file).includes(word));
  };
}

export function listedGroups() {
  const { search, by, verdict, check, score, dictionary } = Object.fromEntries(new FormData(filters));
  const tests = folded(search).split(/\s+/).filter(Boolean).map(matcher);
  const checks = check.split(" ");
  if (check) tests.push((finding) => checks.includes(finding.check));
  if (score) tests.push((finding) => finding.score >= Number(score));
  if (dictionary) tests.push((finding) => finding.entry.dictionary === dictionaries[dictionary]);
  const shown = { left: isLeft, approved: (finding) => decisionOn(finding)?.approval };
  if (verdict) tests.push(shown[verdict] ?? ((finding) => decisionOn(finding)?.verdict === verdict));
  const listed = findings.filter((finding) => tests.every((test) => test(finding)));

  const isByEntry = by === "entry";
  const groups = [...groupBy(listed, (finding) => (isByEntry ? finding.entry : finding.pattern)).values()].map((members) => ({
    members, isByEntry, title: isByEntry ? nameOf(members[0].entry) : members[0].title,
  }));
  if (isByEntry) {
    const { compare } = new Intl.Collator(undefined, { ignorePunctuation: true });
    groups.sort((a, b) => compare(a.title, b.title));
    for (const { members } of groups) members.sort((a, b) => a.line - b.line);
  }
  const kinds = isByEntry ? counted(groups.length, "entry", "entries") : counted(groups.length, "pattern");
  return { groups, summary: `${counted(listed.length, "finding")}, ${kinds}` };
}
