// What the buttons and keys do.
import { nameOf, offerProjectNames } from "./card.js";
import { alikeIn, askForText } from "./correcting.js";
import { dictionaries, findings, patterns } from "./data.js";
import { canUndo, decide, decisionOn, isLeft, placesOf, undo } from "./decisions.js";
import { byId, counted, figure, make, memory, sentence } from "./dom.js";
import { filters, listedGroups, readAddress, writeAddress } from "./filters.js";
import { current, firstOfNextGroup, goTo, order, showGroups, showVerdicts, take } from "./list.js";
import "./print.js";
import { countNotImported, countUnsaved, hasDecisions, numberOf, recall, recallFirstFormat, save } from "./records.js";

const decidable = findings.filter((finding) => finding.isDecidable).length;

function showProgress(said = "") {
  const [left, unsaved] = [findings.filter(isLeft).length, countUnsaved()];
  Object.assign(byId("progress"), { max: decidable || 1, value: decidable - left });
  byId("left").textContent = left ? `${figure(left)} of ${figure(decidable)} left` : decidable ? "All decided" : "";
  byId("undo").disabled = !canUndo();
  Object.assign(byId("save"), { disabled: !hasDecisions(), className: unsaved ? "due" : "" });
  byId("save").textContent = unsaved ? `Save (${figure(unsaved)} new)` : "Save";
  const next = !left && unsaved ? "That was the last. Press Save." : "";
  const warning = memory.works ? "" : "This browser does not keep your decisions: press Save before you close the page.";
  byId("status").replaceChildren(...sentence([said, next, warning].filter(Boolean).join(" ")));
}

function showList() {
  const { groups, summary } = listedGroups();
  byId("count").value = summary;
  showGroups(groups);
  showProgress();
}

function decideAndGoOn(finding, changes) {
  const before = findings.map((each) => numberOf(decisionOn(each)));
  const [[{ fields }, answer]] = changes;
  // The finding in hand follows a wider decision. Others that were decided singly keep their verdicts.
  const own = fields.entry === undefined && answer ? placesOf(finding).all.filter((place) => place.fields.entry !== undefined) : [];
  decide(finding, [...own.map((place) => [place, null]), ...changes]);
  const changed = findings.filter((each, n) => numberOf(decisionOn(each)) !== before[n]).length;
  const subject = changed > 1 ? counted(changed, "finding") : `“${nameOf(finding.entry)}”`;
  const at = order.indexOf(finding);
  const next = answer && (order.find((each, n) => n > at && isLeft(each)) ?? order.find(isLeft));
  const elsewhere = answer && !next && findings.some(isLeft) ? " The filters hide the rest." : "";
  showVerdicts();
  const done = answer?.approval ? "Approved" : ({ mistake: "Mistake", intended: "Intended" }[answer?.verdict] ?? "Taken back");
  showProgress(`${done}: ${subject}.${elsewhere}`);
  goTo(next || finding);
}

const [MISTAKE, INTENDED] = [{ verdict: "mistake" }, { verdict: "intended" }];
const approving = (finding, approval) => [placesOf(finding).here, { ...MISTAKE, approval }];

// A pattern may stand in dictionaries of several projects, and each keeps its own decisions.
function onPattern(finding, answer) {
  const members = new Map(patterns.get(finding.pattern).map((each) => [each.entry.dictionary, each]));
  return [...members.values()].map((each) => [placesOf(each).pattern, answer]);
}

const fixWith = (number) => (finding) => finding.fixes[number] && [approving(finding, finding.fixes[number].approval)];

// Each gives the changes that it makes to decisions, or nothing where the finding does not offer it.
const decisions = {
  fix: fixWith(0),
  ...Object.fromEntries([2, 3, 4, 5].map((number) => [`fix-${number}`, fixWith(number - 1)])),
  mistake: (finding) => [[placesOf(finding).here, MISTAKE]],
  intended: (finding) => [[placesOf(finding).here, INTENDED]],
  word: (finding) => finding.variantTitle && [[placesOf(finding).word, INTENDED]],
  "all-mistake": (finding) => onPattern(finding, MISTAKE),
  "all-intended": (finding) => onPattern(finding, INTENDED),
  "all-fix"(finding) {
    const isOpen = (each) => decisionOn(each)?.verdict !== "intended" && !decisionOn(each)?.approval;
    const others = alikeIn(finding).filter((each) => each !== finding && isOpen(each));
    return finding.fixes[0] && [finding, ...others].flatMap(fixWith(0));
  },
  withdraw(finding) {
    const { place } = decisionOn(finding);
    return place.id === placesOf(finding).pattern.id ? onPattern(finding, null) : [[place, null]];
  },
};

function act(action, finding) {
  const changes = finding.isDecidable && decisions[action]?.(finding);
  if (changes) decideAndGoOn(finding, changes);
  else onFinding[action]?.(finding);
}

const onFinding = {
  type(finding) {
    if (!finding.excerpt || !finding.isDecidable) return;
    askForText(current, (approval) => (approval ? decideAndGoOn(finding, [approving(finding, approval)]) : goTo(finding)));
  },
  unfold() {
    const button = current.querySelector("[data-action=unfold]");
    if (button) button.textContent = current.classList.toggle("whole") ? "Show less" : "Show more of the entry";
  },
  open: () => current.querySelector("header a.flex")?.click(),
  next: (finding) => goTo(order[order.indexOf(finding) + 1]),
  previous: (finding) => goTo(order[order.indexOf(finding) - 1]),
  "next-group": (finding) => goTo(firstOfNextGroup(finding)),
};

function undoLast() {
  if (!canUndo()) return;
  const finding = undo();
  showVerdicts();
  showProgress(`Undid the decision at “${nameOf(finding.entry)}”.`);
  goTo(finding);
}

function saveFile() {
  if (!hasDecisions()) return;
  const download = `${dictionaries[0].file.replace(/^.*\/|\.[^.]*$/g, "")}-decisions.json`;
  const href = URL.createObjectURL(new Blob([save()], { type: "application/json" }));
  make("a", { href, download }).click();
  showProgress(`Saving “${download}” with your downloads. Send it back, or import it into lexlint.`);
}

const KEYS = {
  f: "fix", 2: "fix-2", 3: "fix-3", 4: "fix-4", 5: "fix-5", t: "type", m: "mistake", i: "intended", w: "word",
  e: "unfold", o: "open", j: "next", k: "previous", n: "next-group",
};
const PAGE_KEYS = { u: undoLast, s: saveFile, "/": () => filters.search.focus() };

function isInView(card) {
  const { top, bottom } = card.getBoundingClientRect();
  return card.parentElement.open && bottom > 100 && top < innerHeight - 100;
}

addEventListener("keydown", (event) => {
  if (event.target.matches("input") && ["Enter", "Escape"].includes(event.key)) return goTo(current?.finding);
  if (event.target.matches("input, select") || event.altKey) return;
  // With a keyboard of another script, the key's place stands for its letter.
  const key = /^[ -~]$/.test(event.key) ? event.key.toLowerCase() : event.code.replace(/^(Key|Digit)/, "").toLowerCase();
  const isCommand = event.ctrlKey || event.metaKey;
  const onPage = isCommand ? !event.shiftKey && { z: undoLast, s: saveFile }[key] : PAGE_KEYS[key];
  const action = !isCommand && current && KEYS[key];
  if (!onPage && !action) return;
  event.preventDefault();
  // A key that is held down may move through the list, and do nothing else.
  if (event.repeat && !"jkn".includes(key)) return;
  if (onPage) onPage();
  else if (!"jkn".includes(key) && !isInView(current)) goTo(current.finding); // Nothing is decided unseen.
  else act(event.shiftKey && decisions[`all-${action}`] ? `all-${action}` : action, current.finding);
});

let lastClick = 0;
byId("groups").addEventListener("click", (event) => {
  const [card, button] = [event.target.closest("article"), event.target.closest("[data-action]")];
  // The second click of a double click would fall on the next finding.
  if (!card || (event.detail > 1 && event.timeStamp - lastClick < 350)) return;
  lastClick = event.timeStamp;
  take(card);
  if (button) act(button.dataset.action, card.finding);
});
byId("undo").onclick = undoLast;
byId("save").onclick = saveFile;
filters.addEventListener("submit", (event) => event.preventDefault());
filters.addEventListener("input", () => {
  showList();
  writeAddress();
});
addEventListener("hashchange", () => {
  readAddress();
  showList();
});
addEventListener("storage", () => {
  recall();
  showVerdicts();
  showProgress();
});
addEventListener("beforeunload", (event) => {
  if (!memory.works && countUnsaved()) event.preventDefault();
});

recall();
recallFirstFormat(() => findings.filter((each) => each.isDecidable).map((each) => placesOf(each).all));
offerProjectNames();
readAddress();
showList();
const waiting = countNotImported();
if (waiting) showProgress(`${counted(waiting, "decision")} that you saved earlier had not been imported when this report was made. Save includes them.`);
// A review that was begun goes on where it stopped.
if (hasDecisions() && current && current.finding !== order[0]) goTo(current.finding);
