// The groups of findings, of which only those near the reviewer are drawn, and the one finding in hand.
import { drawCard, showVerdict } from "./card.js";
import { decisionOn, isLeft } from "./decisions.js";
import { byId, counted, figure, make, sentence } from "./dom.js";

const GROUPS_AT_A_TIME = 100;
const FINDINGS_AT_A_TIME = 3;

// Draws a stretch of the items, with a button at each end for more.
class Stretch {
  constructor(parent, items, size, noun, draw) {
    Object.assign(this, { parent, items, size, noun, draw, start: 0, drawn: [] });
    [this.earlier, this.later] = [-1, 1].map((way) =>
      make("button", { type: "button", className: "more", onclick: () => this.extend(way, Math.max(size, this.drawn.length * 2)) }),
    );
    parent.append(this.earlier, this.later);
    this.extend(1, size);
  }

  extend(way, count) {
    const end = this.start + this.drawn.length;
    const [from, to] = way > 0 ? [end, end + count] : [Math.max(this.start - count, 0), this.start];
    const fresh = this.items.slice(from, to).map((item) => this.draw(item));
    if (way > 0) this.later.before(...fresh);
    else this.earlier.after(...fresh);
    this.drawn = way > 0 ? [...this.drawn, ...fresh] : [...fresh, ...this.drawn];
    this.start = Math.min(this.start, from);
    const after = this.items.length - this.start - this.drawn.length;
    Object.assign(this.earlier, { hidden: !this.start, textContent: `Show earlier ones (${counted(this.start, this.noun)})` });
    Object.assign(this.later, { hidden: !after, textContent: `Show more (${counted(after, this.noun)})` });
  }

  reach(index) {
    const end = this.start + this.drawn.length;
    // Those left far behind are dropped, or a long pattern would slow down as it is gone through.
    const isFar = index < this.start - this.size || index >= end + (this.drawn.length > 5 * this.size ? 0 : this.size);
    if (isFar) {
      for (const element of this.drawn) element.remove();
      Object.assign(this, { start: index, drawn: [] });
      this.extend(1, this.size);
    } else if (index < this.start) this.extend(-1, this.size);
    else if (index >= end) this.extend(1, this.size);
    return this.drawn[index - this.start];
  }
}

let groups = [];
let groupStretch;
// Every listed finding in order, with its group's number and its own in that group.
let spots = new Map();
export let order = [];
export let current = null;

function drawGroup(group) {
  const title = group.isByEntry ? [make("bdi", {}, group.title)] : sentence(group.title);
  const summary = make(
    "summary", {},
    make("b", {}, group.question ? "?" : figure(group.members.length)), make("span", { className: "title" }, ...title), make("span", { className: "state" }),
  );
  const element = make("details", { group }, summary);
  const { members, atATime = FINDINGS_AT_A_TIME, noun = "finding", draw = drawCard } = group;
  element.cards = () => (element.stretch ??= new Stretch(element, members, atATime, noun, draw));
  summary.onclick = () => {
    if (element.open) return;
    // The keys should act on what the reviewer has just opened.
    const first = group.members.find(isLeft) ?? group.members[0];
    take(element.cards().reach(group.members.indexOf(first)));
  };
  element.ontoggle = element.cards;
  showState(element);
  return element;
}

function showState(element) {
  const { members } = element.group;
  const left = members.filter(isLeft).length;
  const verdicts = new Set(members.map((finding) => decisionOn(finding)?.verdict));
  const isDone = !verdicts.has(undefined);
  const done = verdicts.size > 1 ? "decided" : verdicts.has("intended") ? "intended" : members.length > 1 ? "mistakes" : "mistake";
  element.classList.toggle("done", isDone);
  element.querySelector(".state").textContent = isDone ? `✓ ${done}` : left && left < members.length ? `${figure(left)} left` : "";
}

export function showGroups(listed) {
  groups = listed;
  spots = new Map(groups.flatMap(({ members }, g) => members.map((finding, n) => [finding, [g, n]])));
  order = [...spots.keys()];
  byId("groups").replaceChildren();
  groupStretch = new Stretch(byId("groups"), groups, GROUPS_AT_A_TIME, "group", drawGroup);
  current = null;
  if (order.length) take(cardOf(order.find((each) => !decisionOn(each)) ?? order[0]));
  else byId("groups").append(make("p", { className: "nothing" }, "No finding passes these filters."));
}

export function showVerdicts() {
  groupStretch.drawn.forEach(showState);
  byId("groups").querySelectorAll("article").forEach(showVerdict);
}

function cardOf(finding) {
  const [groupNumber, number] = spots.get(finding);
  const element = groupStretch.reach(groupNumber);
  element.open = true;
  return element.cards().reach(number);
}

export function take(card) {
  current?.classList.remove("current");
  current = card;
  card.classList.add("current");
}

export function goTo(finding) {
  if (!spots.has(finding)) return;
  const [left, card] = [current?.parentElement, cardOf(finding)];
  if (left && left !== card.parentElement) left.open = false;
  take(card);
  card.focus({ preventScroll: true });
  // In a table the rows above stay in view, to show what was decided.
  if (card.parentElement.group.isTable && card.offsetHeight < innerHeight / 2) return card.scrollIntoView({ block: "center" });
  card.scrollIntoView({ block: "start" });
  // On a small screen a long field may put the mark behind the buttons. The heading stays where it is.
  const marked = card.querySelector(".odd :is(mark, .marked)")?.getBoundingClientRect();
  const hidden = marked ? marked.top + Math.min(marked.height, 60) - card.querySelector(".choices").getBoundingClientRect().top : 0;
  if (hidden > 0) scrollBy(0, hidden + 20);
}

export const firstOfNextGroup = (finding) => groups[spots.get(finding)[0] + 1]?.members[0];
