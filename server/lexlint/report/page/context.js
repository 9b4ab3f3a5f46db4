// A place in one line: the text around it, and where it is.
import { nameOf } from "./card.js";
import { make } from "./dom.js";

const REACH = 45;

// `marked` is the part of the finding's passage to mark, by default all of it.
export function drawContext({ excerpt, place }, marked) {
  if (!excerpt) return make("bdi", { className: "context" }, place.subject);
  const [before, { found }, after] = excerpt;
  const at = marked ? found.indexOf(marked) : -1;
  const [start, end] = at < 0 ? [0, found.length] : [at, at + marked.length];
  const [left, right] = [[...(before + found.slice(0, start))], [...(found.slice(end) + after)]];
  return make(
    "bdi", { className: "context" },
    left.length > REACH && "…", left.slice(-REACH).join(""), make("mark", {}, found.slice(start, end)), right.slice(0, REACH).join(""), right.length > REACH && "…",
  );
}

// The text, with a mark on what it has that the other has not.
export function markingDifference(text, other) {
  const [a, b] = [text, other].map((each) => each.match(/\P{M}\p{M}*|\p{M}+/gu) ?? []);
  let [start, end] = [0, 0];
  while (start < a.length && a[start] === b[start]) start++;
  while (start + end < Math.min(a.length, b.length) && a.at(-1 - end) === b.at(-1 - end)) end++;
  const [before, odd, after] = [[0, start], [start, a.length - end], [a.length - end]].map((span) => a.slice(...span).join(""));
  return [before, odd && make("mark", {}, odd), after];
}

export const drawWhere = ({ entry, sense, field }, others = []) =>
  make("span", { className: "where" }, make("bdi", {}, nameOf(entry)), sense && ` ${sense}`, field && ` · ${[...new Set([field, ...others.map((each) => each.field)])].join(", ")}`);

// The approval of `text` in place of one word of the finding's passage, if that word stands there just once.
export function replaced({ excerpt }, word, text) {
  const parts = excerpt?.[1].found.split(word);
  return parts?.length === 2 && text !== word && { passage: excerpt[1], text: parts.join(text) };
}
