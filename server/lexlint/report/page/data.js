// Unpacks what page_data.py wrote.
import { byId, groupBy } from "./dom.js";

const data = JSON.parse(byId("data").textContent);
const { texts } = data;
export const { dictionaries, edition, saved: savedHeader } = data;

const entries = data.entries.map(([name, dictionary, file, line, key, headword, opensInFlex], number) => ({
  number, name, line, key, headword, opensInFlex, dictionary: dictionaries[dictionary], file: texts[file],
}));

function placeFrom([id, subject, anchor, declined, stored, wider]) {
  return { id, subject, anchor, declined, stored, wider: wider.map((each) => texts[each]) };
}

export const findings = data.findings.map(
  ([entry, sense, line, score, pattern, title, problem, fixes, excerpt, place, variant, variantTitle, mark, beside]) => ({
    entry: entries[entry], sense, line, score, excerpt, mark, place: place && placeFrom(place),
    pattern: texts[pattern], title: texts[title], problem: texts[problem],
    fixes: fixes.map(([words, approval]) => ({ title: texts[words], approval })),
    variant: texts[variant], variantTitle: texts[variantTitle], check: texts[pattern].split(":", 1)[0],
    beside: beside && { entry: entries[beside[0]], mark: beside[1] ?? [], isTwin: beside[2] },
    isDecidable: place !== null,
  }),
);
export const patterns = groupBy(findings, (finding) => finding.pattern);

const packed = new Blob([Uint8Array.from(atob(data.views), (char) => char.charCodeAt(0))]);
const views = (await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).text()).split("\n");
export const viewOf = (entry) => JSON.parse(views[entry.number]);
