// What the buttons and keys do.
import { correctable, showCorrections } from "./bulk.js";
import { drawChoices, nameOf, offerProjectNames } from "./card.js";
import { alikeIn, askForText } from "./correcting.js";
import { dictionaries, findings, patterns, takeDetails } from "./data.js";
import { INTENDED, MISTAKE, approving, canUndo, decide, decisionOn, isLeft, placesOf, undo } from "./decisions.js";
import { byId, counted, figure, make, memory, sentence } from "./dom.js";
import { filters, isPublished, listedGroups, readAddress, writeAddress } from "./filters.js";
import { current, firstOfNextGroup, goTo, order, showGroups, showVerdicts, take } from "./list.js";
import "./print.js";
import { countNotImported, countUnsaved, hasDecisions, numberOf, recall, recallFirstFormat, save } from "./records.js";
import { goOnceStored, working } from "./working.js";

const tabs = [...byId("views").children];
// As `listedGroups` gave them last.
let listing;

function showTabs() {
  for (const tab of tabs) {
    const groups = listing.views[tab.name] ?? [];
    tab.left = groups.filter((group) => !group.isOptional).flatMap((group) => group.members.filter(isLeft)).length;
    Object.assign(tab, { hidden: !groups.length, ariaCurrent: tab.name === listing.chosen ? "page" : null });
    tab.lastChild.textContent = tab.left ? figure(tab.left) : "✓";
  }
  byId("views").hidden = tabs.every((tab) => tab.hidden || tab.name === "findings");
}

function showView(name) {
  filters.view.value = name;
  showList();
  writeAddress();
}

function showNextView() {
  const shown = tabs.filter((tab) => !tab.hidden).map((tab) => tab.name);
  if (shown.length) showView(shown[(shown.indexOf(listing.chosen) + 1) % shown.length]);
  goTo(current?.finding);
}

function showProgress(said = "") {
  const counts = findings.filter((finding) => finding.isDecidable && isPublished(finding));
  const [decidable, left, unsaved] = [counts.length, counts.filter(isLeft).length, countUnsaved()];
  Object.assign(byId("progress"), { max: decidable || 1, value: decidable - left });
  byId("left").textContent = left ? `${figure(left)} of ${figure(decidable)} left` : decidable ? "All decided" : "";
  byId("undo").disabled = !canUndo();
  Object.assign(byId("save"), { disabled: !hasDecisions(), className: unsaved ? "due" : "" });
  byId("save").textContent = unsaved ? `Save (${figure(unsaved)} new)` : "Save";
  const next = !left && !tabs.some((tab) => tab.left) && (working ? said : unsaved) ? `That was the last. Press ${working ? "Next" : "Save"}.` : "";
  const warning = memory.works ? "" : "This browser does not keep your decisions: press Save before you close the page.";
  byId("status").replaceChildren(...sentence([said, next, warning].filter(Boolean).join(" ")));
}

function showDecided(said) {
  showVerdicts();
  showTabs();
  showProgress(said);
}

function showList() {
  listing = listedGroups();
  byId("count").value = listing.summary;
  showGroups(listing.groups);
  showTabs();
  showProgress();
}

function decideAndGoOn(finding, changes) {
  const before = findings.map((each) => numberOf(decisionOn(each)));
  const [[{ fields }, answer]] = changes;
  // The finding in hand follows a wider decision. Others that were decided singly keep their verdicts.
  const own = fields.entry === undefined && answer ? placesOf(finding).all.filter((place) => place.fields.entry !== undefined) : [];
  decide(finding, [...own.map((place) => [place, null]), ...changes]);
  const changed = findings.filter((each, n) => numberOf(decisionOn(each)) !== before[n]).length;
  const subject = changed > 1 ? counted(changed, "finding") : finding.subject ?? `“${finding.word || nameOf(finding.entry)}”`;
  const at = order.indexOf(finding);
  const next = answer && (order.find((each, n) => n > at && isLeft(each)) ?? order.find(isLeft));
  showVerdicts();
  showTabs();
  const tab = tabs.find((each) => each.left)?.firstChild.data.trim();
  const rest = tab ? ` More is left under “${tab}”.` : findings.filter(isPublished).some(isLeft) ? " The filters hide the rest." : "";
  const elsewhere = answer && !next ? rest : "";
  const done = answer?.approval ? "Approved" : ({ mistake: "Mistake", intended: "Intended" }[answer?.verdict] ?? "Taken back");
  showProgress(`${done}: ${subject}.${elsewhere}`);
  goTo(next || finding);
}

// A pattern may stand in dictionaries of several projects, and each keeps its own decisions.
function onPattern(finding, answer) {
  const members = new Map(patterns.get(finding.pattern).map((each) => [each.dictionary, each]));
  return [...members.values()].map((each) => [placesOf(each).pattern, answer]);
}

const fixWith = (number) => (finding) => finding.fixes[number] && [approving(finding, finding.fixes[number].approval)];

// Each gives the changes that it makes to decisions, or nothing where the finding does not offer it.
const decisions = {
  fix: fixWith(0),
  ...Object.fromEntries([1, 2, 3, 4, 5].map((number) => [`fix-${number}`, fixWith(number - 1)])),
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

function act(action, finding, isByKey = false) {
  const { decisions: own, question } = current.parentElement.group;
  const isOffered = finding.isDecidable && (!finding.isDamage || /^(fix|withdraw)/.test(action));
  const changes = isOffered && (own?.[action] ?? decisions[action])?.(finding, isByKey);
  if (!changes?.length) return onFinding[action]?.(finding);
  decideAndGoOn(finding, changes);
  if (question && changes[0][1] === MISTAKE && correctable(question.places).length) {
    goTo(finding);
    onFinding.correct(finding);
  }
}

const onFinding = {
  type(finding) {
    if (!finding.excerpt) return;
    const typed = current.parentElement.group.decisions?.typed;
    askForText(current, typed ? ["", { found: finding.word }, ""] : finding.excerpt, (approval) => {
      const changes = approval && (typed?.(finding, approval.text) ?? [approving(finding, approval)]);
      if (changes?.length) decideAndGoOn(finding, changes);
      else goTo(finding);
    });
  },
  correct(finding) {
    const places = current.parentElement.group.question?.places ?? patterns.get(finding.pattern).filter(isPublished);
    if (finding.isDamage || !correctable(places).length) return;
    showCorrections(current, places, (changes) => (changes ? decideAndGoOn(finding, changes) : goTo(finding)));
  },
  unfold() {
    const button = current.querySelector("[data-action=unfold]");
    if (button) button.words ??= button.textContent;
    if (button) button.textContent = current.classList.toggle("whole") ? "Show less" : button.words;
  },
  open: () => current.querySelector("a.flex")?.click(),
  next: (finding) => goTo(order[order.indexOf(finding) + 1]),
  previous: (finding) => goTo(order[order.indexOf(finding) - 1]),
  "next-group": (finding) => goTo(firstOfNextGroup(finding)),
};

function undoLast() {
  if (!canUndo()) return;
  const finding = undo();
  showDecided(`Undid the decision at “${nameOf(finding.entry)}”.`);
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
  f: "fix", 1: "fix-1", 2: "fix-2", 3: "fix-3", 4: "fix-4", 5: "fix-5", t: "type", m: "mistake", i: "intended", w: "word",
  c: "correct", e: "unfold", o: "open", j: "next", k: "previous", n: "next-group",
};
const PAGE_KEYS = { u: undoLast, s: saveFile, v: showNextView, "/": () => filters.search.focus() };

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
  else act(event.shiftKey && decisions[`all-${action}`] ? `all-${action}` : action, current.finding, true);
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
for (const tab of tabs) tab.onclick = () => showView(tab.name);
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
  showDecided();
});
addEventListener("beforeunload", (event) => {
  if (!memory.works && countUnsaved()) event.preventDefault();
});
addEventListener("synced", ({ detail }) => {
  if (working.lacksDetails) {
    takeDetails();
    for (const each of working.lacksDetails ? [] : document.querySelectorAll(".unfinished")) each.replaceWith(drawChoices(each.parentElement.finding));
    resume();
  }
  if (detail.hasOthers) showDecided();
});
if (working) byId("next").onclick = () => goOnceStored("corrections");

for (const index of working?.new ?? []) findings[index].isNew = true;
recall();
recallFirstFormat(() => findings.filter((each) => each.isDecidable).map((each) => placesOf(each).all));
offerProjectNames();
readAddress();
showList();
const waiting = countNotImported();
if (waiting) showProgress(`${counted(waiting, "decision")} that you saved earlier had not been imported when this report was made. Save includes them.`);
// A review that was begun goes on where it stopped.
const hasBegun = working ? !document.querySelector(".news") : hasDecisions();
if (hasBegun && current && current.finding !== order[0]) goTo(current.finding);
// A page that loads again, as its file has changed, goes on at the same finding, once that has its details.
const openedAt = current;
function resume() {
  const id = current === openedAt && history.state?.inHand;
  if (id) goTo(order.find((each) => !each.isOutlined && each.place.id === id));
}
resume();
addEventListener("leaving", () => history.replaceState({ inHand: scrollY > 0 && current?.finding.place.id }, ""));
