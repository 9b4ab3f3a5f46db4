// Draws only what is in view. A dictionary's text enters the page as text nodes, never as markup.
const GROUPS_AT_A_TIME = 100;
const FINDINGS_AT_A_TIME = 3;

const { texts, rows, packs, packSize } = JSON.parse(document.getElementById("data").textContent);
const findings = rows.map(([headword, pattern, reason, fix, path, line, score, entry, mark, normal]) => ({
  headword, line, score, entry, mark, normal,
  pattern: texts[pattern], reason: texts[reason], fix: texts[fix], path: texts[path],
  check: texts[pattern].split(":", 1)[0],
}));
const filters = document.getElementById("filters");

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
// Each quotation runs its own way, so that right-to-left words do not reorder the sentence.
const sentence = (text) => text.split(/(?<=“)(.*?)(?=”)/).map((part, n) => (n % 2 ? make("bdi", {}, part) : part));

const unpacked = [];
async function entryNumbered(number) {
  const pack = Math.floor(number / packSize);
  unpacked[pack] ??= new Response(
    new Blob([Uint8Array.from(atob(packs[pack]), (char) => char.charCodeAt(0))])
      .stream()
      .pipeThrough(new DecompressionStream("deflate")),
  ).json();
  return (await unpacked[pack])[number % packSize];
}

function drawPiece([offset, text, attribute], [marked, start, end]) {
  let content = [text];
  if (offset === marked && start !== undefined) {
    const letters = [...text];
    // A mark that began with an accent would tear it from its letter.
    while (start > 0 && /\p{M}/u.test(letters[start] ?? "")) start--;
    while (/\p{M}/u.test(letters[end] ?? "")) end++;
    const [before, odd, after] = [[0, start], [start, end], [end]].map((span) => letters.slice(...span).join(""));
    content = [before, make("mark", { className: /^[\s\p{C}]*$/u.test(odd) ? "blank" : "" }, odd), after];
  }
  if (!attribute) return content;
  if (!text) return [];
  const isPlain = attribute === "val" || attribute === "value";
  const value = make("span", { className: attribute === "val" ? "part" : "value" }, ...content);
  if (!isPlain) value.dataset.label = attribute;
  return [value, " "];
}

const isPart = (item) => !Array.isArray(item);
const isText = (item) => !isPart(item) && !item[2];
const holdsSense = (part) => part.items.some((item) => isPart(item) && (item.role === "sense" || holdsSense(item)));

// An entry's and a sense's fields get a line each; what is inside a field runs on.
function drawPart(part, mark, { depth = 0, isLine = true, number = 0 } = {}) {
  const { offset, label, items, role = "", language } = part;
  const isMarked = mark.length === 1 && mark[0] === offset;
  const hasLines = depth === 0 || role === "sense" || holdsSense(part);
  const isQuiet = !isMarked && depth > 1 && (role === "inline" || (role === "carrier" && !isLine));
  const element = make("span", { className: `part ${role}`, title: label });
  element.classList.toggle("line", isLine || hasLines);
  if (hasLines ? items.some(isText) : isLine) element.dir = "auto";
  element.classList.toggle("marked", isMarked && depth > 0);
  if (depth > 0 && !isQuiet) element.dataset.label = number ? `${label} ${number}` : label;
  if (language) element.dataset.language = language;
  let senses = 0;
  for (const item of items) {
    if (isPart(item)) {
      const isRunning = item.role === "inline";
      const place = { depth: depth + 1, isLine: hasLines && !isRunning, number: item.role === "sense" && ++senses };
      element.append(drawPart(item, mark, place), isRunning ? "" : " ");
    } else {
      // In running text, an attribute such as a link's target is only clutter.
      const [at, , attribute] = item;
      if (!(attribute && isQuiet && at !== mark[0])) element.append(...drawPiece(item, mark));
    }
  }
  if (!element.textContent.trim() && !element.querySelector("mark") && !(isQuiet && role === "inline")) {
    element.append(make("span", { className: "empty" }, "(empty)"));
  }
  return element;
}

function drawEntry(title, className, number, headword, mark) {
  const heading = make("h3", { dir: "auto" }, headword);
  const section = make("section", { className }, make("h4", {}, title), heading);
  entryNumbered(number).then((entry) => {
    // A finding on the entry as a whole marks its headword.
    if (mark.length === 1 && mark[0] === entry.offset) heading.classList.add("marked");
    const dir = getComputedStyle(heading).direction;
    section.append(make("div", { className: "entry", dir }, drawPart(entry, mark)));
    const marked = section.querySelector("mark, .marked");
    if (marked?.offsetTop > section.clientHeight - 40) section.scrollTop = marked.offsetTop - section.clientHeight / 2;
  });
  return section;
}

function drawFinding({ headword, check, pattern, reason, fix, path, line, score, entry, mark, normal }) {
  const besideTitle = ["repeated-entry", "repeated-id"].includes(check) ? "The earlier entry" : "A normal entry";
  return make(
    "article", {},
    make("p", {}, ...sentence(reason), ...(fix ? [" ", make("b", {}, "Fix: "), ...sentence(fix)] : [])),
    make("p", { className: "place" }, make("bdi", {}, path), `, line ${line} · score ${score} · `, ...sentence(pattern)),
    make(
      "div", { className: "sides" },
      drawEntry("This entry", "odd", entry, headword, mark),
      normal ? drawEntry(besideTitle, "normal", ...normal, []) : make("div", {}),
    ),
  );
}

function appendInParts(parent, items, size, noun, draw, start = 0) {
  parent.append(...items.slice(start, start + size).map((item, n) => draw(item, start + n)));
  const left = items.length - start - size;
  if (left > 0) {
    const more = make("button", { type: "button" }, `Show more (${counted(left, noun)} left)`);
    more.onclick = () => {
      more.remove();
      appendInParts(parent, items, size * 2, noun, draw, start + size);
    };
    parent.append(more);
  }
}

function drawGroup([name, members], index) {
  const isPattern = filters.by.value === "pattern";
  const title = isPattern ? sentence(members[0].reason) : [make("bdi", {}, name || "(no headword)")];
  const checks = [...new Set(members.map((finding) => finding.check))].join(", ");
  const count = make("b", {}, members.length.toLocaleString("en"));
  const group = make("details", {}, make("summary", {}, count, ...title, " ", make("span", { className: "check" }, checks)));
  group.addEventListener("toggle", () => appendInParts(group, members, FINDINGS_AT_A_TIME, "finding", drawFinding), { once: true });
  group.open = index === 0;
  return group;
}

function show() {
  const words = folded(filters.search.value).split(/\s+/).filter(Boolean);
  const checks = filters.check.value.split(" ").filter(Boolean);
  const by = filters.by.value;
  const groups = new Map();
  let total = 0;
  for (const finding of findings) {
    if (finding.score < filters.score.valueAsNumber || (checks.length && !checks.includes(finding.check))) continue;
    if (words.length) {
      finding.words ??= folded([finding.headword, finding.reason, finding.pattern, finding.fix, finding.path].join("\n"));
      if (!words.every((word) => finding.words.includes(word))) continue;
    }
    if (!groups.has(finding[by])) groups.set(finding[by], []);
    groups.get(finding[by]).push(finding);
    total++;
  }
  const listed = [...groups];
  if (by === "headword") {
    const { compare } = new Intl.Collator(undefined, { ignorePunctuation: true });
    listed.sort(([a], [b]) => compare(a, b));
  }
  document.getElementById("count").value = `${counted(total, "finding")}, ${counted(listed.length, by)}`;
  const main = document.getElementById("groups");
  main.replaceChildren();
  appendInParts(main, listed, GROUPS_AT_A_TIME, by, drawGroup);
}

filters.addEventListener("input", show);
filters.addEventListener("submit", (event) => event.preventDefault());
show();
