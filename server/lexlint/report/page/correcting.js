// The fixes that a card offers, and the line in which the right text is typed. See engine/approvals.py.
import { patterns } from "./data.js";
import { decisionOn } from "./decisions.js";
import { make } from "./dom.js";

export function titleOf(finding, { passage, text, fix }) {
  if (passage) return `Write “${text}” for “${passage.found}”`;
  return finding.fixes.find(({ approval }) => approval.fix === fix)?.title ?? fix;
}

// The findings of the pattern at which the first fix would put the same text in place of the same.
export function alikeIn(finding) {
  const { passage, text } = finding.fixes[0]?.approval ?? {};
  const isAlike = ({ fixes: [first] }) => first?.approval.text === text && first.approval.passage.found === passage.found;
  return passage ? patterns.get(finding.pattern).filter(isAlike) : [];
}

// `approve` gets the approval, or nothing if the reviewer thinks better of it.
export function askForText(card, [before, passage, after], approve) {
  const value = decisionOn(card.finding)?.approval?.text ?? passage.found;
  const input = make("input", { value, dir: "auto", required: true, autocomplete: "off", spellcheck: false, ariaLabel: "The right text" });
  input.size = Math.max(value.length + 6, 14);
  const line = make("span", { className: "context", dir: "auto" }, before, input, after);
  const form = make("form", { className: "typing" }, line, make("button", {}, "Approve"));
  const close = (approval) => {
    form.remove();
    approve(approval);
  };
  input.onkeydown = (event) => {
    event.stopPropagation();
    if (event.key === "Escape" && !event.isComposing) close();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const text = input.value.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ").trim();
    close(text && text !== passage.found && { passage, text });
  };
  card.querySelector(".typing")?.remove();
  card.querySelector(".fix").after(form);
  input.focus();
  form.scrollIntoView({ block: "center" });
}
