// One finding: the entry's name, what is wrong, the entry itself, and the buttons that decide.
import { correctable } from "./bulk.js";
import { markingDifference } from "./context.js";
import { alikeIn, titleOf } from "./correcting.js";
import { dictionaries, patterns } from "./data.js";
import { decisionOn, placesOf } from "./decisions.js";
import { byId, figure, make, memory, sentence } from "./dom.js";
import { drawEntry } from "./entry.js";
import { sendToRemember, working } from "./working.js";

const likelihoods = [...document.querySelectorAll("[data-words]")].map((each) => [Number(each.value), each.dataset.words]);

function likelihoodOf({ score, isDamage }) {
  if (isDamage) return "The file cannot be read here, so nothing else was checked at this place";
  if (!likelihoods.length) return `Score ${score}`;
  return likelihoods.find(([least]) => score >= least)?.[1] ?? "Probably no mistake";
}

export const nameOf = (entry) => entry.name || `Line ${entry.line}`;
export const drawName = ({ entry, sense, line }) =>
  make("h3", {}, make("bdi", {}, entry.name || `Line ${line}`), sense && make("small", {}, ` sense ${sense}`));

export function drawFlexLink(entry) {
  if (!entry.opensInFlex) return null;
  const link = make("a", { className: "flex" }, "Open in FLEx");
  link.aim = () => {
    const query = `database=${entry.dictionary.project}&tool=lexiconEdit&guid=${entry.key}&tag=`;
    link.href = `silfw://localhost/link?${encodeURIComponent(query)}`;
  };
  link.aim();
  return link;
}

export function offerProjectNames() {
  for (const dictionary of dictionaries.filter(({ project }) => project !== null)) {
    const key = `lexlint/project/${dictionary.identity}`;
    dictionary.project = (working ? working.remembered.project : memory.all(key).get(key)) ?? dictionary.project;
    const input = make("input", { value: dictionary.project, autocomplete: "off" });
    input.oninput = () => {
      dictionary.project = input.value.trim();
      if (working) sendToRemember("project", dictionary.project);
      else memory.set(key, dictionary.project);
      for (const link of document.querySelectorAll("a.flex")) link.aim();
    };
    byId("flex").append(make("p", {}, make("label", {}, `FLEx project of ${dictionary.file} `, input)));
    byId("flex").hidden = false;
  }
}

export function drawButton(action, key, ...words) {
  const button = make("button", { type: "button" }, ...words);
  button.dataset.action = action;
  if (key) button.setAttribute("aria-keyshortcuts", key);
  return button;
}

// A title such as “Write it all in Latin letters” does not tell what will be written.
function drawResult({ title, approval: { passage, text } }) {
  if (!passage || title.includes("“")) return [];
  const [before, odd, after] = markingDifference(text, passage.found);
  const near = [before.replace(/^.+ (?=\S+ \S*$)/, "…"), odd, after.replace(/(?<=^\S* \S+) .+/, "…")];
  return [": ", make("bdi", { className: "context" }, ...near)];
}

function drawFixes({ fixes: [first, ...others], excerpt }) {
  const buttons = others.map(({ title }, n) => drawButton(`fix-${n + 2}`, String(n + 2), ...sentence(title)));
  if (excerpt) buttons.push(drawButton("type", "T", "Type the right text"));
  const suggested = first ? [make("b", {}, "Suggested: "), ...sentence(first.title), ...drawResult(first)] : [];
  return make("p", { className: "fix" }, ...suggested, ...buttons);
}

function drawSides({ entry, mark, beside }) {
  const room = innerWidth < 700 ? 330 : 520;
  const sides = make("div", { className: "sides" }, make("section", { className: "odd" }, drawEntry(entry, mark, room)));
  if (beside) {
    const title = [beside.isTwin ? "The other entry: " : "A normal entry: ", make("bdi", {}, nameOf(beside.entry))];
    const where = beside.isTwin && `, line ${beside.entry.line} `;
    const heading = make("h4", {}, ...title, where, " ", drawFlexLink(beside.entry));
    sides.firstChild.prepend(make("h4", {}, "This entry"));
    const drawn = drawEntry(beside.entry, beside.mark, beside.isTwin ? room : room * 0.7);
    sides.append(make("section", { className: beside.isTwin ? "twin" : "normal" }, heading, drawn));
  }
  return [sides, sides.querySelector(".folded") && drawButton("unfold", "E", "Show more of the entry")];
}

// Damage is never intended, so its fix is all that can be decided.
function drawMending({ entry, line, isDecidable }) {
  const inAnEditor = `open ${entry.file} in an editor such as Notepad, go to line ${line} (Ctrl+G), mend it and save`;
  const byHand = entry.dictionary.project === null ? inAnEditor : `export the lexicon again, or ${inAnEditor}`;
  const words = `${isDecidable ? "Or" : "To correct it,"} ${byHand}.${working ? " This page follows the file." : ""}`;
  return make("div", { className: "choices" }, make("div", { className: "this" }, isDecidable && drawButton("fix", "F", "Fix as suggested"), words));
}

// The buttons that correct a whole pattern wait for the details of all its places.
export function drawChoices(finding) {
  if (finding.isDamage) return drawMending(finding);
  const members = patterns.get(finding.pattern);
  const [count, isKnown] = [members.length, !members.some((each) => each.isOutlined)];
  const all = count > 1 ? `All ${figure(count)} like it, and any more in this project` : "Anywhere in this project";
  const alike = isKnown ? alikeIn(finding).length : 0;
  return make(
    "div", { className: isKnown ? "choices" : "choices unfinished" },
    make(
      "div", { className: "this" },
      finding.fixes.length > 0 && drawButton("fix", "F", "Fix as suggested"),
      drawButton("mistake", "M", "Mistake"),
      drawButton("intended", "I", "Intended"),
      alike > 1 && drawButton("all-fix", "Shift+F", `The same fix in all ${figure(alike)}`),
      isKnown && alike < count && correctable(members).length > 1 && drawButton("correct", "C", "Show the corrections of all"),
      finding.variantTitle && drawButton("word", "W", ...sentence(wordIsRight(finding))),
    ),
    make(
      "div", { className: "all", role: "group", ariaLabel: all }, make("span", {}, `${all}:`),
      drawButton("all-mistake", "Shift+M", count > 1 ? "All mistakes" : "Always a mistake"),
      drawButton("all-intended", "Shift+I", count > 1 ? "All intended" : "Always intended"),
    ),
  );
}

const wordIsRight = ({ variantTitle }) => `${variantTitle}, in this dictionary`;

export function verdictInWords(finding) {
  const decision = decisionOn(finding);
  if (!decision) return "";
  const { verdict, approval, isWide, place } = decision;
  if (approval) return `Approved: ${titleOf(finding, approval)}`;
  if (place === placesOf(finding).word && verdict === "intended") return wordIsRight(finding);
  const reach = place.fields.dictionary ? "dictionary" : "project";
  return (verdict === "mistake" ? "Mistake" : "Intended") + (isWide ? `, with all like it in this ${reach}` : "");
}

export function showVerdict(card) {
  const decision = decisionOn(card.finding);
  const words = verdictInWords(card.finding);
  if (card.words === words) return;
  card.words = words;
  card.dataset.verdict = decision?.approval ? "approved" : (decision?.verdict ?? "");
  card.querySelector(".verdict").replaceChildren(
    ...(decision ? [make("b", {}, ...sentence(words)), drawButton("withdraw", "", "Take back")] : []),
  );
}

export function drawCard(finding) {
  const { entry, line, score, problem } = finding;
  const likelihood = make("span", { className: "likelihood", title: `Score ${score}` }, likelihoodOf(finding));
  const card = make(
    "article", { finding, tabIndex: -1 },
    make("header", {}, drawName(finding), finding.isNew && make("span", { className: "new" }, "New"), drawFlexLink(entry), likelihood, make("span", { className: "verdict" })),
    make("p", { className: "problem" }, ...sentence(problem)),
    drawFixes(finding),
    ...drawSides(finding),
    make("p", { className: "place" }, make("bdi", {}, entry.file), `, line ${line}`),
    drawChoices(finding),
  );
  showVerdict(card);
  return card;
}
