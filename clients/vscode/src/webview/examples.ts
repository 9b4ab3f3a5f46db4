// The page of the example panel.
import type { Example, ExampleDecision, RankedEntry, Ranking } from "../protocol";
import type { FromPage, Outcome, ToPage } from "./messages";

const host = acquireVsCodeApi();
const main = document.querySelector("main")!;
const waiting = new Map<number, (outcome: Outcome) => void>();
let requests = 0;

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
function userText(tag: "h2" | "p" | "div", className: string, text: string): HTMLElement {
  return Object.assign(element(tag, className, text), { dir: "auto" });
}

function moveFocus(from: HTMLElement | undefined, step: number): void {
  const rows = [...main.querySelectorAll<HTMLElement>(".example")];
  rows[from ? rows.indexOf(from) + step : 0]?.focus();
}

function senseChooser(entry: RankedEntry, example: Example): HTMLSelectElement {
  // U+2068 and U+2069 isolate the label, which keeps the number on the left of right-to-left text.
  const options = entry.senses.map(
    ({ id, label }, index) => new Option(`${index + 1}. \u2068${label}\u2069`, id, false, id === example.sense),
  );
  const hidden = options.length < 2;
  return Object.assign(element("select", "", ...options), { ariaLabel: "Sense", hidden, disabled: example.inEntry });
}

function exampleRow(uri: string, entry: RankedEntry, example: Example): HTMLElement {
  const accept = element("button", "", "Accept");
  const reject = element("button", "", "Reject");
  const sense = senseChooser(entry, example);
  const outcome = Object.assign(element("span", "outcome"), { role: "status" });
  const verdict = element(
    "div",
    "",
    element("div", "score", example.score.toFixed(2)),
    element("div", "advice", example.keep ? "keep" : "drop"),
  );
  const body = element(
    "div",
    "",
    userText("p", "sentence", example.text),
    example.source ? userText("div", "source", example.source) : "",
    element("ul", "reasons", ...example.reasons.map((reason) => element("li", "", element("bdi", "", reason)))),
    element("div", "controls", accept, reject, sense, outcome),
  );
  const row = Object.assign(element("li", "example", verdict, body), { tabIndex: 0 });

  function mark(good: boolean, inserted = false): void {
    row.className = `example ${good ? "accepted" : "rejected"}`;
    sense.disabled ||= inserted;
    const rejected = sense.disabled ? "Rejected, but still in the entry" : "Rejected";
    outcome.textContent = inserted ? "Accepted and inserted" : good ? "Accepted" : rejected;
  }

  async function decide(good: boolean): Promise<void> {
    moveFocus(row, 1);
    const source = example.source ?? undefined;
    const result = await send({ uri, entry: entry.id, text: example.text, source, good, sense: sense.value || undefined });
    outcome.classList.toggle("failed", "error" in result);
    if ("error" in result) outcome.textContent = result.error;
    else mark(good, result.inserted);
  }

  if (typeof example.good === "boolean") mark(example.good);
  accept.onclick = () => decide(true);
  reject.onclick = () => decide(false);
  row.onkeydown = (event) => {
    const key = event.key.toLowerCase();
    // Buttons and the list of senses keep their own keys.
    const onRow = event.target === row;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target !== sense && (key === "arrowdown" || key === "arrowup")) {
      moveFocus(row, key === "arrowdown" ? 1 : -1);
    } else if (event.repeat) {
      return; // A key held down must not decide the whole list.
    } else if (key === "a" || (onRow && key === "enter")) {
      void decide(true);
    } else if (key === "r" || key === "delete" || key === "backspace") {
      void decide(false);
    } else if (/^[1-9]$/.test(key) && !sense.disabled && Number(key) <= sense.length) {
      sense.selectedIndex = Number(key) - 1;
    } else {
      return;
    }
    event.preventDefault();
  };
  return row;
}

function render({ uri, entries }: Ranking): void {
  const sections = entries.map((entry) => {
    const rows = entry.examples.map((example) => exampleRow(uri, entry, example));
    const list = rows.length ? element("ol", "", ...rows) : element("p", "", "No sentences for this entry.");
    return element("section", "", userText("h2", "", entry.headword), list);
  });
  main.replaceChildren(...(sections.length ? sections : ["No entry is selected."]));
  moveFocus(undefined, 0);
}

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if (data.type === "ranking") {
    render(data.ranking);
  } else {
    waiting.get(data.request)?.(data.outcome);
    waiting.delete(data.request);
  }
});
window.addEventListener("keydown", (event) => {
  if (event.target === document.body && event.key === "ArrowDown") moveFocus(undefined, 0);
});
post({ type: "ready" });
