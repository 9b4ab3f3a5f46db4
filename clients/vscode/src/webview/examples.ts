// The page of the example panel.
import type { Example, ExampleDecision, RankedEntry, Ranking } from "../protocol";
import { actionOf, fileActionOf, senseFor } from "./keys";
import type { FromPage, Outcome, ToPage } from "./messages";

const host = acquireVsCodeApi<Ranking>();
const main = document.querySelector("main")!;
const waiting = new Map<number, (outcome: Outcome) => void>();
let requests = 0;
/** For each entry and row on the page, what shows its new state. */
let rows: ((entry: RankedEntry, example: Example) => void)[][] = [];

function post(message: FromPage): void {
  host.postMessage(message);
}

function send(decision: ExampleDecision): Promise<Outcome> {
  post({ type: "decide", request: ++requests, decision });
  return new Promise((resolve) => waiting.set(requests, resolve));
}

/** Strings become text nodes, never markup. */
function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className: string, ...children: (Node | string)[]) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

/** The user's own text, laid out in the direction of its script. */
function userText(tag: "h2" | "p" | "div", className: string, ...text: (Node | string)[]): HTMLElement {
  return Object.assign(element(tag, className, ...text), { dir: "auto" });
}

function moveFocus(from: HTMLElement | undefined, step: number): void {
  const all = [...main.querySelectorAll<HTMLElement>(".example")];
  all[from ? all.indexOf(from) + step : 0]?.focus();
}

function withHeadwordMarked({ text, span }: Example): (Node | string)[] {
  if (!span) return [text];
  const letters = [...text];
  const part = (start: number, end?: number) => letters.slice(start, end).join("");
  return [part(0, span[0]), element("mark", "", part(...span)), part(span[1])];
}

function showSenses(chooser: HTMLSelectElement, entry: RankedEntry, example: Example): void {
  const ids = entry.senses.map(({ id }) => id);
  const chosen = !example.inEntry && ids.includes(chooser.value) ? chooser.value : example.sense;
  // U+2068 and U+2069 isolate the label, which keeps the number on the left of right-to-left text.
  const options = entry.senses.map(({ id, label, number }) => new Option(`${number ?? ""} \u2068${label}\u2069`, id));
  if (options.length !== chooser.length || !options.every((option, at) => option.isEqualNode(chooser.options[at]!))) {
    chooser.replaceChildren(...options);
  }
  if (chosen && chosen !== chooser.value) chooser.value = chosen;
  Object.assign(chooser, { hidden: ids.length < 2, disabled: example.inEntry });
}

function exampleRow(uri: string, entry: RankedEntry, example: Example) {
  const accept = element("button", "", "Accept");
  const reject = element("button", "", "Reject");
  const sense = Object.assign(element("select", ""), { ariaLabel: "Sense" });
  const badge = element("span", "badge", "In the entry");
  const origin = example.source ?? example.file;
  let wasInserted = false;
  let lastDigit: number | undefined;
  const outcome = Object.assign(element("span", "outcome"), { role: "status" });
  const verdict = element(
    "div",
    "",
    element("div", "score", example.score.toFixed(2)),
    element("div", "advice", example.keep ? "keep" : example.lastResort ? "weak" : "drop"),
  );
  const body = element(
    "div",
    "",
    userText("p", "sentence", ...withHeadwordMarked(example)),
    ...Object.values(example.translations ?? {}).map((text) => userText("p", "translation", text)),
    origin ? userText("div", "source", origin) : "",
    element("ul", "reasons", ...example.reasons.map((reason) => element("li", "", element("bdi", "", reason)))),
    element("div", "controls", accept, reject, sense, badge, outcome),
  );
  const row = Object.assign(element("li", "example", verdict, body), { tabIndex: 0 });

  function show(newEntry: RankedEntry, newExample: Example): void {
    [entry, example] = [newEntry, newExample];
    const { good, inEntry } = example;
    row.className = `example ${good ? "accepted" : good === false ? "rejected" : ""}`;
    showSenses(sense, entry, example);
    badge.hidden = !inEntry;
    if (outcome.classList.contains("failed")) return;
    const accepted = wasInserted && inEntry ? "Accepted and inserted" : "Accepted";
    const rejected = inEntry ? "Rejected, but still in the entry" : "Rejected";
    outcome.textContent = good ? accepted : good === false ? rejected : "";
  }

  async function decide(good: boolean): Promise<void> {
    moveFocus(row, 1);
    const [source, chosen] = [example.source ?? undefined, sense.value || undefined];
    const { text, translations, writingSystem } = example;
    const sentence = { text, source, translations, writingSystem };
    const result = await send({ uri, entry: entry.id, key: entry.key, good, sense: chosen, ...sentence });
    outcome.classList.toggle("failed", "error" in result);
    if ("error" in result) {
      outcome.textContent = result.error;
    } else {
      wasInserted ||= result.inserted;
      show(entry, { ...example, good, ...(result.inserted && { inEntry: true, sense: chosen }) });
    }
  }

  show(entry, example);
  accept.onclick = () => decide(true);
  reject.onclick = () => decide(false);
  row.onkeydown = (event) => {
    const action = actionOf(event);
    // Buttons and the list of senses keep their own keys.
    if (event.target !== sense && (action === "down" || action === "up")) {
      moveFocus(row, action === "down" ? 1 : -1);
    } else if (event.repeat) {
      return; // A key held down must not decide the whole list.
    } else if (action === "accept" || (action === "enter" && event.target === row)) {
      void decide(true);
    } else if (action === "reject") {
      void decide(false);
    } else if (typeof action === "number" && !sense.disabled) {
      const numbers = entry.senses.map(({ number }, at) => number ?? String(at + 1));
      sense.selectedIndex = senseFor(action, numbers, action === lastDigit ? sense.selectedIndex : -1) ?? sense.selectedIndex;
      lastDigit = action;
    } else {
      return;
    }
    event.preventDefault();
  };
  return { row, show };
}

function render({ uri, entries, language, leftOut }: Ranking): void {
  const made = entries.map((entry) => entry.examples.map((example) => exampleRow(uri, entry, example)));
  rows = made.map((list) => list.map(({ show }) => show));
  const sections = entries.map((entry, index) => {
    const items = made[index]!.map(({ row }) => row);
    const list = items.length ? element("ol", "", ...items) : element("p", "", "No sentences for this entry.");
    return element("section", "", userText("h2", "", entry.name ?? entry.headword), list);
  });
  document.querySelector("#language")!.textContent = `Language: ${language}. ${leftOut ?? ""}`;
  main.replaceChildren(...(sections.length ? sections : ["No entry is selected."]));
  moveFocus(undefined, 0);
}

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if (data.type === "decided") {
    waiting.get(data.request)?.(data.outcome);
    waiting.delete(data.request);
    return;
  }
  host.setState(data.ranking);
  if (data.type === "ranking") return render(data.ranking);
  data.ranking.entries.forEach((entry, at) => entry.examples.forEach((example, row) => rows[at]?.[row]?.(entry, example)));
});
window.addEventListener("keydown", (event) => {
  if (event.target === document.body && event.key === "ArrowDown") moveFocus(undefined, 0);
  const type = fileActionOf(event);
  if (type) post({ type });
});
post({ type: "ready", saved: host.getState() });
