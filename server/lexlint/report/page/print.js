// On paper the list is whole, as it is filtered, and no group is closed.
import { drawName, nameOf, verdictInWords } from "./card.js";
import { decisionOn } from "./decisions.js";
import { byId, counted, figure, make, sentence } from "./dom.js";
import { drawEntry } from "./entry.js";
import { listedGroups } from "./filters.js";

// Of each pattern so many are printed with their entry, and the rest in short.
const IN_FULL = 3;
const MOST_PRINTED = 5000;

// Paper is short: where the mark lies in one field, that field is enough.
function printEntry({ entry, mark }) {
  const drawn = drawEntry(entry, mark, 200);
  const line = drawn.querySelector("mark, .marked")?.closest(".line");
  if (line) drawn.replaceChildren(line);
  return drawn;
}

function printFinding(finding, isByEntry, withEntry) {
  const { sense, line, problem, beside } = finding;
  const [isApproved, decided] = [decisionOn(finding)?.approval, verdictInWords(finding)];
  const verdict = isApproved ? "Mistake" : decided || (finding.isDecidable ? "☐ mistake ☐ intended" : "");
  const fix = isApproved ? decided : finding.fixes[0] && `Suggested: ${finding.fixes[0].title}`;
  const name = isByEntry ? sense && make("h3", {}, make("small", {}, `sense ${sense}`)) : drawName(finding);
  const twin = beside?.isTwin && make("p", {}, "The other entry: ", make("bdi", {}, nameOf(beside.entry)));
  return make(
    "article", {},
    make("div", {}, name, make("p", { className: "place" }, `line ${line}`), make("p", { className: "place" }, ...sentence(verdict))),
    make("div", {}, make("p", {}, ...sentence(problem)), twin, fix && make("p", { className: "fix" }, ...sentence(fix)), withEntry && printEntry(finding)),
  );
}

// Where the message says nothing new, the name is enough.
function printName(finding) {
  const verdict = decisionOn(finding)?.verdict;
  const sense = finding.sense && `, sense ${finding.sense}`;
  return make("li", {}, verdict ? "" : "☐ ", make("bdi", {}, nameOf(finding.entry)), sense, verdict && ` (${verdict})`);
}

function printGroup({ title, members, isByEntry }, room) {
  const heading = isByEntry ? [make("bdi", {}, title)] : [...sentence(title), members.length > 1 && ` × ${figure(members.length)}`];
  const section = make("section", {}, make("h2", {}, ...heading));
  const names = make("ul", {});
  members.slice(0, room).forEach((finding, n) => {
    const isFull = isByEntry || n < IN_FULL || members.length < 2 * IN_FULL;
    if (!isFull && finding.problem === members[0].problem && !decisionOn(finding)?.approval) names.append(printName(finding));
    else section.append(printFinding(finding, isByEntry, isFull));
  });
  if (names.children.length) section.append(make("p", { className: "place same" }, "The same in:"), names);
  return section;
}

addEventListener("beforeprint", () => {
  const { groups, summary } = listedGroups(true);
  const chosen = [...byId("filters").querySelectorAll("input:not([type=hidden]), select")].filter((field) => field.value);
  const filtered = chosen.map((field) => field.selectedOptions?.[0].text.trim() ?? `“${field.value}”`);
  byId("printed").replaceChildren(make("p", { className: "place" }, [summary, ...filtered].join(" · ")));
  let room = MOST_PRINTED;
  for (const group of groups) {
    if (room > 0) byId("printed").append(printGroup(group, room));
    room -= group.members.length;
  }
  if (room < 0) byId("printed").firstChild.append(`. The last ${counted(-room, "finding")} are not printed: narrow the filters.`);
});
addEventListener("afterprint", () => byId("printed").replaceChildren());
