// The corrections of many places, each shown and ticked before any is approved.
import { drawContext, drawWhere, markingDifference } from "./context.js";
import { INTENDED, approving, decisionOn, placesOf } from "./decisions.js";
import { counted, figure, make, sentence } from "./dom.js";

// More would be approved unread.
const SHOWN_AT_ONCE = 200;

export const correctable = (places) =>
  places.filter((each) => each.hasBest && each.fixes.length && decisionOn(each)?.verdict !== "intended" && !decisionOn(each)?.approval);

// `approve` gets the changes to decisions, or nothing if the reviewer thinks better of it.
export function showCorrections(card, places, approve) {
  const [open, boxes] = [correctable(places), new Map()];
  const rows = open.slice(0, SHOWN_AT_ONCE).map((each) => {
    const [{ title, approval }] = each.fixes;
    boxes.set(each, make("input", { type: "checkbox", checked: true }));
    const [[before, , after], { passage, text }] = [each.excerpt ?? [], approval];
    const version = (own, other) => make("bdi", { className: "context" }, before, ...markingDifference(own, other), after);
    const [old, result] = passage ? [version(passage.found, text), [version(text, passage.found)]] : [drawContext(each), sentence(title)];
    return make("label", {}, boxes.get(each), drawWhere(each), old, make("span", {}, "→ ", ...result));
  });
  const ticked = () => [...boxes.values()].filter((box) => box.checked);
  const [button, cancel] = [make("button", { className: "due" }), make("button", { type: "button" }, "Not now")];
  const waiting = open.length > rows.length && ` ${figure(open.length - rows.length)} more come after these.`;
  const heading = make("p", {}, "Untick any that is right as it stands, to call it intended.", waiting);
  const form = make("form", { className: "corrections" }, heading, make("div", {}, ...rows), button, cancel);
  const close = (changes) => {
    form.remove();
    approve(changes);
  };
  form.oninput = () => (button.textContent = `Approve ${counted(ticked().length, "correction")}`);
  form.onkeydown = (event) => {
    event.stopPropagation();
    if (event.key === "Escape") close();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    // Left undecided, an unticked place would be a mistake with the rest of its pattern, and get its sure fix.
    const changes = [...boxes].map(([each, box]) => (box.checked ? approving(each, each.fixes[0].approval) : [placesOf(each).here, INTENDED]));
    close(changes.sort(([, a], [, b]) => !a.approval - !b.approval));
  };
  cancel.onclick = () => close();
  form.oninput();
  card.querySelector(".corrections")?.remove();
  card.append(form);
  button.focus({ preventScroll: true });
  form.scrollIntoView({ block: "nearest" });
}
