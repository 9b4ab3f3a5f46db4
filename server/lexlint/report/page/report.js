// What the buttons and keys do.
import { nameOf, offerProjectNames } from "./card.js";
import { dictionaries, findings, patterns, variants } from "./data.js";
import { canUndo, countUnsaved, decide, decisionOn, everywhere, hasDecisions, here, isLeft, recall, save, undo } from "./decisions.js";
import { byId, counted, figure, make, memory, sentence } from "./dom.js";
import { filters, listedGroups, readAddress, writeAddress } from "./filters.js";
import { current, firstOfNextGroup, goTo, order, showGroups, showVerdicts, take } from "./list.js";
import "./print.js";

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

// A pattern or a word may stand in several dictionaries, and each keeps its own decisions.
function inEachDictionary(members, name) {
  return [...new Map(members.map((finding) => [finding.entry.dictionary, everywhere(finding, name)])).values()];
}

function decideAndGoOn(finding, places, verdict) {
  if (!finding.isDecidable) return;
  const before = findings.map((each) => decisionOn(each)?.verdict);
  // The finding in hand follows a wider decision. Others that were decided singly keep their verdicts.
  const own = decisionOn(finding);
  const isOverruled = own && !own.isWide && places[0].entry === undefined;
  decide(finding, [...(isOverruled ? [[own.place, null]] : []), ...places.map((place) => [place, verdict])]);
  const changed = findings.filter((each, n) => decisionOn(each)?.verdict !== before[n]).length;
  const subject = changed > 1 ? counted(changed, "finding") : `“${nameOf(finding.entry)}”`;
  const at = order.indexOf(finding);
  const next = verdict && (order.find((each, n) => n > at && isLeft(each)) ?? order.find(isLeft));
  const elsewhere = verdict && !next && findings.some(isLeft) ? " The filters hide the rest." : "";
  showVerdicts();
  showProgress(`${{ mistake: "Mistake", intended: "Intended" }[verdict] ?? "Taken back"}: ${subject}.${elsewhere}`);
  goTo(next || finding);
}

const onPattern = (finding) => inEachDictionary(patterns.get(finding.pattern), finding.pattern);
const onVariant = (finding) => inEachDictionary(variants.get(finding.variant), finding.variant);
// A stored decision on this place may name the variant, and would go before one that names the pattern.
const onPlace = (finding) => [decisionOn(finding)?.isWide === false ? decisionOn(finding).place : here(finding)];

const onFinding = {
  mistake: (finding) => decideAndGoOn(finding, onPlace(finding), "mistake"),
  intended: (finding) => decideAndGoOn(finding, onPlace(finding), "intended"),
  "all-mistake": (finding) => decideAndGoOn(finding, onPattern(finding), "mistake"),
  "all-intended": (finding) => decideAndGoOn(finding, onPattern(finding), "intended"),
  variant: (finding) => finding.variantTitle && decideAndGoOn(finding, onVariant(finding), "intended"),
  withdraw(finding) {
    const { place, isWide } = decisionOn(finding);
    decideAndGoOn(finding, isWide ? (place.pattern === finding.pattern ? onPattern : onVariant)(finding) : [place], null);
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

const KEYS = { m: "mistake", i: "intended", w: "variant", e: "unfold", o: "open", j: "next", k: "previous", n: "next-group" };
const PAGE_KEYS = { u: undoLast, s: saveFile, "/": () => filters.search.focus() };

function isInView(card) {
  const { top, bottom } = card.getBoundingClientRect();
  return card.parentElement.open && bottom > 100 && top < innerHeight - 100;
}

addEventListener("keydown", (event) => {
  if (event.target.matches("input") && ["Enter", "Escape"].includes(event.key)) return goTo(current?.finding);
  if (event.target.matches("input, select") || event.altKey) return;
  // With a keyboard of another script, the key's place stands for its letter.
  const key = /^[ -~]$/.test(event.key) ? event.key.toLowerCase() : event.code.replace(/^Key/, "").toLowerCase();
  const isCommand = event.ctrlKey || event.metaKey;
  const onPage = isCommand ? !event.shiftKey && { z: undoLast, s: saveFile }[key] : PAGE_KEYS[key];
  const action = !isCommand && current && KEYS[key];
  if (!onPage && !action) return;
  event.preventDefault();
  // A key that is held down may move through the list, and do nothing else.
  if (event.repeat && !"jkn".includes(key)) return;
  if (onPage) onPage();
  else if (!"jkn".includes(key) && !isInView(current)) goTo(current.finding); // Nothing is decided unseen.
  else ((event.shiftKey && onFinding[`all-${action}`]) || onFinding[action])(current.finding);
});

let lastClick = 0;
byId("groups").addEventListener("click", (event) => {
  const [card, button] = [event.target.closest("article"), event.target.closest("[data-action]")];
  // The second click of a double click would fall on the next finding.
  if (!card || (event.detail > 1 && event.timeStamp - lastClick < 350)) return;
  lastClick = event.timeStamp;
  take(card);
  if (button) onFinding[button.dataset.action](card.finding);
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
offerProjectNames();
readAddress();
showList();
// A review that was begun goes on where it stopped.
if (hasDecisions() && current && current.finding !== order[0]) goTo(current.finding);
