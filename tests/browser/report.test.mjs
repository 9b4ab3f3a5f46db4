// The HTML report in a real browser: node --test tests/browser/report.test.mjs
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync, inflateSync } from "node:zlib";
import { DESKTOP, LEXLINT, PHONE, SCREENSHOTS, arabic, browser, entry, folder, guid, latin, tei, usual } from "./common.mjs";

// Two patterns: a repeated label in entries 3, 4 and 5, and a repeated note in entry 30.
function spoilt() {
  const entries = usual(1000);
  for (const n of [3, 4, 5]) entries[n] = entry(latin(n), "reed", "<usg>old</usg><usg>old</usg>");
  entries[30] = entry(latin(30), "fern", "<note>rare</note><note>rare</note>");
  return tei(entries);
}

function flexExport(producer = "SIL.FLEx 9.1") {
  const form = (language, text) => `<form lang="${language}"><text>${text}</text></form>`;
  const gloss = (text) => `<gloss lang="en"><text>${text}</text></gloss>`;
  const note = `<note type="grammar">${form("en", "a prefix")}</note>`;
  const entries = Array.from({ length: 600 }, (_, n) => {
    const [order, spelling, extra] = n < 2 ? [` order="${n + 1}"`, "a-", note + note] : ["", latin(n), ""];
    return `<entry guid="${guid(n)}"${order}><lexical-unit>${form("qaa-fonipa", `ʔ${spelling}`)}${form("qaa", spelling)}</lexical-unit>
      <sense>${gloss(latin(n + 1))}</sense><sense>${gloss(latin(n + 2))}${extra}</sense></entry>`;
  });
  return `<lift producer="${producer}" version="0.13">${entries.join("\n")}</lift>`;
}

// Each test has a project folder and a browser profile of its own.
async function open(t, file, text, checks = "repeated-element", { viewport = DESKTOP, before } = {}) {
  const cwd = path.join(folder, t.name.replace(/\W+/g, "-"));
  mkdirSync(cwd);
  writeFileSync(path.join(cwd, file), text);
  const context = await browser.newContext({ viewport });
  if (before) await context.addInitScript(before);
  const page = await context.newPage();
  page.setDefaultTimeout(15_000);
  const address = pathToFileURL(path.join(cwd, "report.html")).href;
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error));
  page.on("request", (request) => /^(?!file:|blob:)/.test(request.url()) && trouble.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(trouble, []);
  });

  page.lexlint = (status, ...words) => {
    const run = spawnSync(LEXLINT, words, { cwd, encoding: "utf8" });
    assert.equal(run.status, status, String(run.error ?? run.stderr));
    return run.stdout;
  };
  page.dictionary = () => readFileSync(path.join(cwd, file), "utf8");
  page.ready = () => page.locator(".current").waitFor();
  page.remake = async (...options) => {
    page.lexlint(1, "check", file, "--select", checks, ...options, "-o", "report.html");
    await page.goto("about:blank");
    await page.goto(address);
    await page.ready();
  };
  page.keys = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  page.text = (selector) => page.locator(selector).textContent();
  page.choose = (name, within = ".current") => page.locator(within).getByRole("button", { name, exact: true }).click();
  page.saveAndImport = async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.locator("#save").click()]);
    await download.saveAs(path.join(cwd, download.suggestedFilename()));
    assert.ok(!readFileSync(path.join(cwd, download.suggestedFilename()), "utf8").includes(folder));
    page.lexlint(0, "decisions", "import", download.suggestedFilename());
    const { decisions } = JSON.parse(page.lexlint(0, "decisions", "list", "--format", "json"));
    return decisions.map(({ verdict, headword }) => `${verdict} ${headword || "everywhere"}`).sort();
  };
  // Puts other data in the report, for what no check can be relied on to give.
  page.alter = async (change) => {
    const report = path.join(cwd, "report.html");
    const altered = readFileSync(report, "utf8").replace(/(?<=application\/json">).*(?=<\/script>)/, (json) => {
      const data = JSON.parse(json);
      const added = JSON.parse(inflateSync(Buffer.from(data.details, "base64")));
      data.texts.push(...added.texts.splice(0));
      change({ ...data, details: added.details });
      return JSON.stringify({ ...data, details: deflateSync(JSON.stringify(added)).toString("base64") });
    });
    writeFileSync(report, altered);
    await page.reload();
    await page.ready();
  };
  await page.remake();
  t.diagnostic(`first entry drawn after ${Math.round(await page.evaluate(() => performance.now()))} ms`);
  if (SCREENSHOTS) await page.screenshot({ path: path.join(SCREENSHOTS, `${path.basename(cwd)}.png`) });
  return page;
}

const titles = (page) => page.locator("main summary .title").allTextContents();
const isUncovered = (locator) =>
  locator.evaluate((element) => {
    const { left, top, width, height } = element.getClientRects()[0];
    return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  });

test("findings are marked, searched, filtered and grouped", async (t) => {
  const entries = usual(1000);
  entries[3] = entries[3].replaceAll("def>", "dfe>").replace("meaning", "&lt;img src=x> meaning");
  entries[30] = entries[30].replace(/<\/?gramGrp>/g, "");
  const page = await open(t, "sena.tei", tei(entries), "structure");
  assert.equal(await page.text("#count"), "2 findings, 2 patterns");
  assert.equal(await page.locator("svg .threshold").count(), 1);
  assert.match(await page.text(".current .likelihood"), /^(Almost certainly|Very likely|Likely) a mistake$/);

  await page.getByLabel("Kind").selectOption("wrong-element");
  assert.equal(await page.text(".odd .marked"), `<img src=x> meaning ${latin(10)}`);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.locator(".normal .marked").getAttribute("data-label"), "Definition");

  await page.getByLabel("Kind").selectOption("");
  await page.getByLabel("Group").selectOption("By entry");
  assert.deepEqual(await titles(page), [latin(3), latin(30)]);
  await page.getByLabel("Search").fill(latin(30).replace("é", "E"));
  assert.deepEqual(await titles(page), [latin(30)]);
  await page.getByLabel("Search").fill("na");
  assert.equal(await page.text("#count"), "0 findings, 0 entries");
  await page.getByLabel("Search").fill("sena.tei");
  assert.equal(await page.text("#count"), "2 findings, 2 entries");
});

test("after Back the filters and the list agree", async (t) => {
  const page = await open(t, "a.tei", spoilt());
  await page.getByLabel("Group").selectOption("By entry");
  await page.getByLabel("Search").fill(latin(30));
  await page.goto("about:blank");
  await page.goBack();
  await page.ready();
  assert.equal(await page.getByLabel("Search").inputValue(), latin(30));
  assert.equal(await page.getByLabel("Group").inputValue(), "entry");
  assert.deepEqual(await titles(page), [latin(30)]);
});

test("the keys decide, count, undo, and survive a reload", async (t) => {
  const page = await open(t, "a.tei", spoilt());
  await page.getByLabel("Search").pressSequentially("us");
  await page.keys("Enter");
  assert.equal(await page.text("#left"), "4 of 4 left");
  await page.keys("i m");
  assert.deepEqual([await page.text("#left"), await page.text(".current h3")], ["2 of 4 left", latin(5)]);
  await page.keys("u");
  assert.deepEqual([await page.text("#left"), await page.text(".current h3")], ["3 of 4 left", latin(4)]);
  await page.keys("Shift+M");
  assert.equal(await page.text("#status"), "Mistake: 2 findings. The filters hide the rest.");

  await page.getByLabel("Search").fill("");
  await page.reload();
  await page.ready();
  assert.deepEqual([await page.text("#left"), await page.text(".current h3")], ["1 of 4 left", latin(30)]);
  await page.keys("i");
  assert.equal(await page.text("#left"), "All decided");
  assert.deepEqual(await page.saveAndImport(), [`intended ${latin(3)}`, `intended ${latin(30)}`, "mistake everywhere"].sort());
  await page.remake();
  assert.deepEqual([await page.text("#count"), await page.text("#left")], ["2 findings, 1 pattern", "All decided"]);
});

test("a decision that was saved, or stored earlier, can be taken back", async (t) => {
  const page = await open(t, "a.tei", spoilt());
  await page.getByLabel("Search").fill("usage");
  await page.choose("Mistake");
  await page.choose("All intended");
  assert.deepEqual(await page.saveAndImport(), ["intended everywhere", `mistake ${latin(3)}`]);
  await page.locator("#undo").click();
  assert.deepEqual(await page.saveAndImport(), [`mistake ${latin(3)}`]);

  await page.remake();
  await page.getByLabel("Show").selectOption("Mistakes");
  assert.deepEqual([await page.text("#left"), await page.text(".current h3")], ["3 of 4 left", latin(3)]);
  await page.choose("Take back");
  assert.deepEqual(await page.saveAndImport(), []);
});

test("unsaved decisions outlive a new report of the dictionary", async (t) => {
  const page = await open(t, "a.tei", spoilt());
  await page.keys("i");
  await page.remake("--top", "3");
  assert.deepEqual([await page.text("#left"), await page.text("#save")], ["2 of 3 left", "Save (1 new)"]);
});

test("saved decisions that were never imported stay in the next report and in its saved file", async (t) => {
  const page = await open(t, "a.tei", spoilt());
  await page.keys("i");
  await Promise.all([page.waitForEvent("download"), page.keys("s")]);
  await page.remake("--top", "3");
  assert.match(await page.text("#status"), /^1 decision that you saved earlier had not been imported/);
  await page.keys("m");
  assert.equal((await page.saveAndImport()).length, 2);
});

test("what is typed or approved is written, and a mere mistake is not", async (t) => {
  const entries = usual(1000);
  for (const n of [3, 4, 5]) entries[n] = entry(latin(n), `reed (of marsh ${n}`);
  const page = await open(t, "a.tei", tei(entries), "unbalanced-bracket");
  assert.match(await page.text(".current .fix"), /: …marsh 3\)Type the right text$/);
  await page.keys("t");
  await page.getByLabel("The right text").fill("");
  await page.getByLabel("The right text").pressSequentially("reed & <mist>");
  await page.keys("Enter m f");
  assert.equal(await page.text("#left"), "All decided");
  await page.saveAndImport();
  page.lexlint(0, "fix", "a.tei", "--confirmed", "--write");
  const written = page.dictionary().replaceAll("&gt;", ">").match(/reed [^<]*/g);
  assert.deepEqual(written, ["reed &amp; &lt;mist>", "reed (of marsh 4", "reed (of marsh 5)"]);
});

test("a browser that keeps nothing says so, and still saves", async (t) => {
  const before = () => Object.defineProperty(window, "localStorage", { get: () => missing });
  const page = await open(t, "a.tei", spoilt(), "repeated-element", { before });
  await page.keys("i");
  assert.match(await page.text("#status"), /does not keep your decisions/);
  assert.equal((await page.saveAndImport()).length, 1);
});

test("a double click decides one finding, and no key decides one out of view", async (t) => {
  const page = await open(t, "a.tei", spoilt(), "repeated-element", { viewport: { width: 1200, height: 500 } });
  await page.getByLabel("Search").fill("usage");
  await page.choose("Mistake");
  await page.locator(".current [data-action=intended]").dblclick();
  assert.equal(await page.text("#left"), "2 of 4 left");
  await page.evaluate(() => scrollTo(0, 0));
  await page.keys("m");
  assert.equal(await page.text("#left"), "2 of 4 left");
  assert.ok(await isUncovered(page.locator(".current h3")));
});

test("a word is called right wherever it stands, and a twin is shown beside", async (t) => {
  const page = await open(t, "a.tei", spoilt());
  await page.alter(({ texts, findings, details }) => {
    const [variant, title] = [texts.push("repeated-element: reed") - 1, texts.push("“reed” is right") - 1];
    for (const n of [0, 1]) {
      findings[n][4] = findings[n][7][0] = variant;
      details[n].splice(7, 3, title, details[n][8], [details[3][0], null, true]);
    }
  });
  assert.match(await page.text(".current .twin h4"), /^The other entry: /);
  const [own, twin] = await Promise.all([".odd", ".twin"].map((side) => page.locator(`.current ${side}`).boundingBox()));
  assert.ok(own.y === twin.y && own.x + own.width <= twin.x);
  await page.choose("“reed” is right, in this dictionary");
  assert.equal(await page.text("#left"), "2 of 4 left");
  assert.deepEqual(await page.saveAndImport(), ["intended everywhere"]);
  assert.match(page.lexlint(0, "decisions", "list"), /repeated-element: reed/);
});

test("a FLEx export is shown in the words of FLEx, with links into it", async (t) => {
  const page = await open(t, "My Words.lift", flexExport());
  await page.getByLabel("Group").selectOption("By entry");
  assert.deepEqual(await titles(page), ["a-₁", "a-₂"]);
  assert.equal(await page.text(".current h3"), "a-₁ sense 2");
  assert.match(await page.text(".current .problem"), /^[^<]*Grammar Note[^<]*$/);
  assert.match(await page.text(".current .fix"), /^[^<]*Grammar Note[^<]*$/);
  assert.equal(await page.locator(".current .odd .line").first().getAttribute("data-label"), "Lexeme Form");

  const link = async () => decodeURIComponent(await page.locator(".current header a").getAttribute("href"));
  assert.equal(await link(), `silfw://localhost/link?database=My Words&tool=lexiconEdit&guid=${guid(0)}&tag=`);
  await page.locator("#flex summary").click();
  await page.getByLabel("FLEx project").fill("Marsh");
  await page.reload();
  await page.ready();
  assert.match(await link(), /database=Marsh&/);
});

test("another program's LIFT has no link into FLEx", async (t) => {
  const page = await open(t, "a.lift", flexExport("WeSay"));
  assert.equal(await page.locator("a").count(), 0);
});

for (const [name, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`on a ${name} the heading, the mark and the buttons of a long entry are in view`, async (t) => {
    const entries = usual(1000);
    const notes = Array.from({ length: 60 }, (_, n) => `<note>${latin(n)}</note>`).join("");
    for (const n of [3, 4]) entries[n] = entry(latin(n), "reed", `${notes}<usg>old</usg><usg>old</usg>`);
    const page = await open(t, "a.tei", tei(entries), "repeated-element", { viewport });
    const areInView = async () => {
      for (const part of ["h3", ".odd .marked", "[data-action=intended]"]) {
        assert.ok(await isUncovered(page.locator(`.current ${part}`)), part);
      }
    };
    await page.keys("j");
    await areInView();
    assert.ok(!(await page.locator(".current .odd").getByText(latin(20)).isVisible()));
    await page.choose("Show more of the entry");
    assert.ok(await page.locator(".current .odd").getByText(latin(20)).isVisible());
    await page.locator(".current .odd .marked").evaluate((marked) => marked.scrollIntoView({ block: "center" }));
    await areInView();
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}

test("on a phone a mark at the end of a long field is brought into view", async (t) => {
  const entries = usual(1000);
  for (const n of [3, 4]) entries[n] = entry(latin(n), `${Array.from({ length: 200 }, (_, k) => latin(k)).join(" ")} `);
  const page = await open(t, "a.tei", tei(entries), "stray-space", { viewport: PHONE });
  await page.keys("j");
  for (const part of ["h3", "mark"]) assert.ok(await isUncovered(page.locator(`.current ${part}`)), part);
});

test("print has every finding that passes the filters, though its group is closed", async (t) => {
  const page = await open(t, "a.tei", spoilt());
  await page.keys("m");
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  const printed = await page.locator("body").innerText();
  for (const n of [3, 4, 5, 30]) assert.ok(printed.includes(latin(n)));
  assert.equal(printed.split("☐ mistake").length - 1, 3);
  assert.equal(await page.getByRole("button").count(), 0);
});

test("right-to-left text runs from the right", async (t) => {
  const entries = Array.from({ length: 300 }, (_, n) => entry(arabic(n), `${arabic(n + 1)} ${arabic(n + 2)}.`));
  entries[5] = entry(arabic(5), "بيت كبير في (القرية القديمة.");
  const page = await open(t, "a.tei", tei(entries), "unbalanced-bracket");
  assert.match(await page.locator(".odd mark").textContent(), /\(/);
  assert.equal(await page.locator(".odd [title=Form] > div").evaluate((form) => getComputedStyle(form).direction), "rtl");
  const lefts = await page.locator(".odd [title=Definition] span:has(> mark)").evaluate((def) => {
    const marked = def.querySelector("mark").firstChild;
    return [[def.firstChild, 0], [marked, 0], [marked, marked.length - 1]].map(([node, at]) => {
      const range = new Range();
      range.setStart(node, at);
      range.setEnd(node, at + 1);
      return range.getBoundingClientRect().left;
    });
  });
  assert.ok(lefts[0] > lefts[1] && lefts[1] > lefts[2], "the first letter is rightmost, and the full stop leftmost");
});

test("an entry that does not parse is shown as written", async (t) => {
  const page = await open(t, "a.tei", tei([entry("salt", "salt & pepper"), entry("sea", "water")]), "syntax");
  assert.match(await page.locator(".source").textContent(), /<def>salt & pepper<\/def>/);
  assert.equal(await page.locator("mark").textContent(), "&");
  await page.keys("i");
  assert.ok(await page.locator("#save").isDisabled());
});

test("of 20,000 findings only a screenful is drawn, and the last can be reached", async (t) => {
  const entries = Array.from({ length: 20_000 }, (_, n) => entry(latin(n), latin(n + 7), "<usg>old</usg><usg>old</usg>"));
  const page = await open(t, "a.tei", tei(entries));
  assert.equal(await page.locator("#count").textContent(), "20,000 findings, 1 pattern");
  await page.getByRole("button", { name: "Show more (" }).click();
  assert.equal(await page.locator("article").count(), 9);
  await page.getByLabel("Search").fill(latin(19_999));
  assert.match(await page.locator(".odd .entry").last().textContent(), new RegExp(latin(20_006)));
});

function english(changes = {}, length = 600) {
  const words = "water house river stone tree bird fish night morning child mother road field rain fire".split(" ");
  const glosses = Array.from({ length }, (_, n) => `a ${words[n % 15]} near the ${words[Math.floor(n / 15) % 15]} of the ${words[Math.floor(n / 225)]}`);
  return glosses.map((gloss, n) => entry(latin(n), changes[n] ?? gloss).replace("<def>", '<def xml:lang="en">'));
}

test("the table of words decides every place of a word with one key, and goes on to the other unknown words", async (t) => {
  const slips = { 3: "a beautifull tree", 4: "Beautifull water", 5: "a wonderfull bird", 6: "a dangerouss road", 7: "a kwazumbo tree" };
  const page = await open(t, "a.tei", tei(english(slips)), "misspelt-word");
  assert.deepEqual(await titles(page), ["Likely slips", "Other words that no list knows"]);
  const row = (word) => page.locator(".word", { has: page.locator("h3", { hasText: word }) });
  assert.equal(await row("beautifull").locator(".count").textContent(), "2");
  await page.keys("Shift+I Shift+M");
  assert.equal(await page.text("#left"), "4 of 4 left");
  const keys = { beautifull: "f", wonderfull: "w", dangerouss: "t Control+a b a d Space & Space s t e e p Enter" };
  for (let n = 0; n < 3; n++) await page.keys(keys[(await page.text(".current h3")).toLowerCase()]);
  assert.equal(await page.text("#left"), "All decided");
  assert.equal(await page.text(".current h3"), "kwazumbo");
  await page.keys("t End x Enter");
  await page.saveAndImport();
  page.lexlint(0, "fix", "a.tei", "--confirmed", "--write");
  const mended = { ...slips, 3: "a beautiful tree", 4: "Beautiful water", 6: "a bad &amp; steep road", 7: "a kwazumbox tree" };
  assert.equal(page.dictionary(), tei(english(mended)));
});

test("entries made twice are side by side, in groups by how they differ", async (t) => {
  const pairs = [["tombuluy", "tombuluy'"], ["sangkarut", "sangka'rut"], ["pinggato", "pinggató"]];
  const lift = (spelling, n) =>
    `<entry id="e${n}"><lexical-unit><form lang="qaa"><text>${spelling}</text></form></lexical-unit>
     <sense><gloss lang="en"><text>${latin(n >> 1)}</text></gloss></sense><annotation name="edit" value="by Ann"/></entry>`;
  const others = Array.from({ length: 300 }, (_, n) => lift(latin(n), 2 * n + 10));
  const page = await open(t, "a.lift", `<lift>${[...pairs.flat().map(lift), ...others].join("\n")}</lift>`, "two-spellings");
  assert.deepEqual((await titles(page)).sort(), ["Differ only in accents or tones", "Differ only in apostrophes"]);
  await page.getByLabel("Search").fill(latin(2));
  assert.deepEqual(await page.locator(".pair h3").allTextContents(), ["pinggató", "pinggato"]);
  assert.doesNotMatch(await page.text(".pair"), /by Ann/);
  await page.getByLabel("Search").fill("u");
  await page.keys("Enter Shift+I");
  assert.deepEqual(await page.saveAndImport(), ["intended sangka'rut", "intended tombuluy'"]);
});

test("an answer makes a question's places findings, and only the corrections that stay ticked are approved", async (t) => {
  const entries = english({}, 3000);
  for (let n = 0; n < 60; n++) entries[n * 7] = entries[n * 7].replace("</def>", ".</def>");
  entries[1] = entry(latin(1), "fern", "<note>rare</note><note>rare</note>");
  const page = await open(t, "a.tei", tei(entries), "house-style,repeated-element");
  assert.equal(await page.text("#count"), "1 finding, 1 pattern");
  await page.keys("v");
  assert.match((await titles(page))[0], /^60 .* Is that intended\?$/);
  await page.keys("m");
  await page.locator(".corrections input").first().uncheck();
  await page.choose("Approve 59 corrections");
  await page.keys("v");
  assert.equal(await page.text("#count"), "61 findings, 2 patterns");
  await page.saveAndImport();
  spawnSync(LEXLINT, ["fix", "a.tei", "--confirmed", "--write"], { cwd: path.join(folder, t.name.replace(/\W+/g, "-")) });
  assert.equal(page.dictionary().split(".</def>").length - 1, 1);
});

test("what a publication leaves out can be left out", async (t) => {
  const hidden = flexExport().replace("</lexical-unit>", '</lexical-unit><trait name="do-not-publish-in" value="Main"/>');
  const page = await open(t, "a.lift", hidden);
  await page.getByLabel("Publication").selectOption("Published in Main");
  assert.deepEqual([await page.text("#count"), await page.text("#left")], ["1 finding, 1 pattern", "1 of 1 left"]);
});
