// Draws an entry as a dictionary's editor would show it: a line for each field, under its everyday name.
import { viewOf } from "./data.js";
import { make } from "./dom.js";

// In characters: what a line takes up however little it holds.
const LINE = 55;
const UNSEEN = /([\p{Cc}\p{Cf}\p{Co}\p{Zl}\p{Zp}](?<![\t\n\r]))/u;

const isPart = (item) => !Array.isArray(item);
const isText = (item) => !isPart(item) && typeof item[2] !== "string";
const holdsSense = (part) => part.items.some((item) => isPart(item) && (item.role === "sense" || holdsSense(item)));
const codeOf = (char) => `U+${char.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}`;

function drawText(text, start, end) {
  const letters = [...text];
  // A mark that began with an accent would tear it from its letter.
  while (start > 0 && /\p{M}/u.test(letters[start] ?? "")) start--;
  while (/\p{M}/u.test(letters[end] ?? "")) end++;
  const [before, odd, after] = [[0, start], [start, end], [end]].map((span) => letters.slice(...span).join(""));
  const isBlank = /^[\s\p{C}]*$/u.test(odd);
  const shown = isBlank
    ? odd.split(UNSEEN).map((each, n) => (n % 2 ? make("small", {}, codeOf(each)) : each.replace(/\s/g, "␣")))
    : [odd];
  return [before, make("mark", { className: isBlank ? "blank" : "" }, ...shown), after];
}

function drawPiece(piece, [marked, start, end]) {
  const [offset, text, label] = piece;
  const content = offset === marked && start !== undefined ? drawText(text, start, end) : [text];
  if (isText(piece)) return [make("span", {}, ...content)];
  if (!text) return [];
  const value = make("span", { className: "part" }, ...content);
  if (label) value.dataset.label = label;
  return [" ", value, " "];
}

// An entry's and a sense's fields get a line each; what is inside a field runs on.
function drawPart(part, mark, { above, isLine = false, isQuiet = false } = {}) {
  const { offset, label, items, role = "", language } = part;
  const isRoot = above === undefined;
  const isMarked = !isRoot && mark.length === 1 && mark[0] === offset;
  const hasLines = isRoot || role === "sense" || holdsSense(part);
  const kind = hasLines ? "lines" : isLine ? "line" : "part";
  const element = make(kind === "part" ? "span" : "div", { className: `${kind} ${role}`, title: isRoot ? "" : label });
  const body = kind === "line" ? element.appendChild(make("div", {})) : element;
  if (kind === "line" || (hasLines && items.some(isText))) body.dir = "auto";
  element.classList.toggle("marked", isMarked);
  isQuiet = !isMarked && kind === "part" && (isQuiet || role === "inline");
  const isLabelled = kind !== "part" || (role !== "carrier" && (isMarked || (!isQuiet && label !== above)));
  if (!isRoot && isLabelled) element.dataset.label = label;
  if (language && !isQuiet && !(hasLines && items.some(isText))) body.dataset.language = language;
  // What a field says comes before what its attributes say about it.
  const isAside = (item) => !hasLines && !isPart(item) && Boolean(item[2]);
  for (const item of [...items.filter((each) => !isAside(each)), ...items.filter(isAside)]) {
    if (!isPart(item)) body.append(...drawPiece(item, mark));
    else if (item.role === "inline") body.append(drawPart(item, mark, { above: label, isQuiet }));
    else body.append(drawPart(item, mark, { above: label, isLine: hasLines, isQuiet }), " ");
  }
  if (!body.textContent.trim() && !body.querySelector("mark") && !isQuiet) {
    body.append(make("span", { className: "empty" }, "(empty)"));
  }
  return element;
}

function sizeOf(element) {
  if (element.matches(".lines")) return [...element.children].reduce((sum, each) => sum + sizeOf(each), LINE / 2);
  const size = element.textContent.replace(/\s+/g, " ").length;
  return element.matches(".line") ? Math.max(size, LINE) : size;
}

// Keeps the pieces, in this order, for as long as there is room. Returns the room that is left.
function fit(pieces, room) {
  for (const piece of pieces) {
    const size = sizeOf(piece);
    if (size > room && piece.matches(".lines") && room > 2 * LINE) fit(piece.children, room);
    else if (size > room) piece.classList.add("far");
    room -= size;
  }
  return room;
}

// Hides what lies far from the mark, so that the heading and the mark are in view together.
// Nearer things are kept first, and with them the first lines of each sense, which say what it means.
function fold(root, room) {
  if (sizeOf(root) <= room * 1.25) return false;
  let focus = root.querySelector("mark, .marked") ?? root;
  room = focus.children.length > 1 && sizeOf(focus) > room ? fit(focus.children, room) : room - sizeOf(focus);
  for (; focus !== root; focus = focus.parentElement) {
    const row = [...focus.parentElement.children];
    const at = row.indexOf(focus);
    const distance = (n) => (n < 2 && row[n].matches(".line") ? n / 2 : Math.abs(n - at));
    const nearest = [...row.keys()].filter((n) => n !== at).sort((a, b) => distance(a) - distance(b));
    room = fit(nearest.map((n) => row[n]), room);
  }
  return root.querySelector(".far") !== null;
}

// `room` is about how many characters to show.
export function drawEntry(entry, mark, room) {
  const root = drawPart(viewOf(entry), mark);
  const isRightToLeft = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u.test(entry.name);
  const element = make("div", { className: "entry", dir: isRightToLeft ? "rtl" : "ltr" }, root);
  element.classList.toggle("folded", !root.matches(".source") && fold(root, room));
  return element;
}
