// An invented dictionary of wildlife, regular but for one entry, and a corpus to go with it.

const PLACES = {
  marsh: "in wet lowlands",
  river: "along running water",
  moor: "on open uplands",
  sand: "among coastal dunes",
  snow: "above the tree line",
  reed: "at the edges of lakes",
  stone: "on rocky slopes",
  wood: "in old forests",
  hedge: "beside country lanes",
  meadow: "in unmown grassland",
  cliff: "on steep sea coasts",
  salt: "near tidal flats",
  heath: "on dry acid soil",
  brook: "by shallow streams",
  garden: "close to houses",
};

const KINDS = {
  finch: "a small songbird",
  lark: "a brown singing bird",
  moth: "a night insect",
  fern: "a feathery plant",
  thistle: "a prickly plant",
  beetle: "a shiny insect",
  willow: "a slender tree",
  owl: "a hunting bird",
  berry: "a fruiting shrub",
  vole: "a small rodent",
};

const SIGHTINGS = [
  (word: string, where: string) => `We found a ${word} ${where} last spring.`,
  (word: string, where: string) => `The ${word}, once common, is now rare ${where}.`,
  (word: string, where: string) => `Children often look for the ${word} ${where}.`,
];

export const STRAY_DEFINITION = "a grey wading bird found on mud banks";

export const CITATIONS = [
  "She hung the lantern by the door before it got dark.",
  "And so that one, the other lantern, went there too.",
  "Daylight falls into the hall through a glass lantern.",
] as const;

export const CORPUS = [
  "The old tower has a lantern with eight tall windows.",
  "A small lantern on the roof lets light into the stairwell.",
  "He carried a lantern down to the boat every evening.",
  "It was, however, not that lantern which they had meant there.",
  "lantern, brass, 2 pcs, see p. 114",
  "The ferry leaves the harbour at seven in the morning.",
];

export const ARABIC_CITATION = "علّقت الفانوس عند الباب قبل الغروب.";
export const MARKUP_CITATION = 'A فانوس is <img src="x"> <b>not</b> markup & stays text.';

function sense(definition: string, examples: readonly string[]): string[] {
  const escape = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const citations = examples.flatMap((text) => ['  <cit type="example">', `    <quote>${escape(text)}</quote>`, "  </cit>"]);
  return ["<sense>", `  <def>${definition}</def>`, ...citations, "</sense>"];
}

function entry(headword: string, content: string[]): string[] {
  const lines = [`<form><orth>${headword}</orth></form>`, "<gramGrp><pos>noun</pos></gramGrp>", ...content];
  return [`<entry xml:id="${headword}">`, ...lines.map((line) => `  ${line}`), "</entry>"];
}

function tei(title: string, language: string, entries: string[][]): string {
  return `<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>${title}</title></titleStmt>
      <publicationStmt><p>Invented for a test.</p></publicationStmt>
      <sourceDesc><p>Born digital.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="${language}">
    <body>
      ${entries.flat().join("\n      ")}
    </body>
  </text>
</TEI>
`;
}

export function dictionary(): string {
  const words = Object.entries(PLACES).flatMap(([place, where]) =>
    Object.entries(KINDS).map(([kind, what]) => ({ word: place + kind, what, where })),
  );
  const entries = words.map(({ word, what, where }, index) => {
    const examples = SIGHTINGS.slice(0, index % 4).map((sighting) => sighting(word, where));
    const colour = sense(`the colour of the ${word}`, index % 2 ? [`They painted the door a soft ${word}.`] : []);
    return entry(word, [...sense(`${what} found ${where}`, examples), ...(index % 3 ? [] : colour)]);
  });
  entries.push(
    entry("mudpiper", [`<def>${STRAY_DEFINITION}</def>`]),
    entry("lantern", [
      ...sense("a lamp in a case that can be carried", CITATIONS.slice(0, 2)),
      ...sense("a small tower with windows on a roof", CITATIONS.slice(2)),
    ]),
  );
  return tei("Words of the Countryside", "en", entries.sort());
}

export function arabicDictionary(): string {
  return tei("Lamps", "ar", [entry("فانوس", sense("مصباح يُحمل باليد", [ARABIC_CITATION, MARKUP_CITATION]))]);
}

/** So many entries, each with a bare ampersand: more findings than an editor draws. */
export function crowdedDictionary(count: number): string {
  const entries = Array.from({ length: count }, (_, n) => entry(`word${n}`, sense("salt & pepper", [])));
  return tei("Crowded", "en", entries);
}
