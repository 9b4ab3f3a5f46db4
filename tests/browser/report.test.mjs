// The HTML report in a real browser: node --test tests/browser/report.test.mjs
// Needs `lexlint` and `chromium` on PATH (or LEXLINT and CHROMIUM). SCREENSHOTS names a folder for pictures.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const { LEXLINT = "lexlint", CHROMIUM, SCREENSHOTS, PATH } = process.env;
const folder = mkdtempSync(path.join(tmpdir(), "lexlint-report-"));
const browser = await chromium.launch({
  executablePath: CHROMIUM ?? PATH.split(path.delimiter).map((each) => path.join(each, "chromium")).find(existsSync),
  args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const word = (number, letters) => [...String(number + 1000)].map((digit) => letters[digit]).join("");
const latin = (number) => word(number, "abdéiklmou");
const arabic = (number) => word(number, "بتجسعفقكلم");
const entry = (headword, gloss, extra = "") =>
  `<entry><form><orth>${headword}</orth></form><gramGrp><pos>n</pos></gramGrp>
   <sense><def>${gloss}</def>${extra}</sense></entry>`;

async function open(t, name, entries, checks) {
  writeFileSync(path.join(folder, `${name}.tei`), `<TEI><text><body>${entries.join("\n")}</body></text></TEI>`);
  const run = spawnSync(LEXLINT, ["check", `${name}.tei`, "--select", checks, "-o", `${name}.html`], { cwd: folder });
  assert.equal(run.status, 1, String(run.error ?? run.stderr));
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  const address = pathToFileURL(path.join(folder, `${name}.html`)).href;
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error));
  page.on("request", (request) => request.url() !== address && trouble.push(request.url()));
  await page.goto(address);
  await page.locator(".entry").first().waitFor();
  t.diagnostic(`first entry drawn after ${Math.round(await page.evaluate(() => performance.now()))} ms`);
  if (SCREENSHOTS) await page.screenshot({ path: path.join(SCREENSHOTS, `report-${name}.png`) });
  t.after(() => assert.deepEqual(trouble, []));
  return page;
}

test("findings are marked, searched, filtered and grouped", async (t) => {
  const entries = Array.from({ length: 1000 }, (_, n) => entry(latin(n), `meaning ${latin(n + 7)}`));
  entries[3] = entries[3].replaceAll("def>", "dfe>").replace("meaning", "&lt;img src=x> meaning");
  entries[30] = entries[30].replace(/<\/?gramGrp>/g, "");
  const page = await open(t, "small", entries, "structure");
  const count = page.locator("#count");
  assert.equal(await count.textContent(), "2 findings, 2 patterns");
  assert.equal(await page.locator("svg .threshold").count(), 1);

  await page.getByLabel("Check").selectOption("wrong-element");
  assert.equal(await page.locator(".odd .marked").textContent(), `<img src=x> meaning ${latin(10)}`);
  assert.equal(await page.locator("img").count(), 0);
  assert.match(await page.locator(".normal .entry").textContent(), /meaning/);

  await page.getByLabel("Check").selectOption("");
  await page.getByLabel("By headword").check();
  assert.deepEqual(await page.locator("summary bdi").allTextContents(), [latin(3), latin(30)]);
  await page.getByLabel("Search").fill(latin(30).replace("é", "E"));
  assert.deepEqual(await page.locator("summary bdi").allTextContents(), [latin(30)]);
  await page.getByLabel("Score from").fill("1000");
  assert.equal(await count.textContent(), "0 findings, 0 headwords");
});

test("right-to-left text runs from the right", async (t) => {
  const entries = Array.from({ length: 300 }, (_, n) => entry(arabic(n), `${arabic(n + 1)} ${arabic(n + 2)}.`));
  entries[5] = entry(arabic(5), "بيت كبير في (القرية القديمة.");
  const page = await open(t, "arabic", entries, "unbalanced-bracket");
  assert.match(await page.locator("mark").textContent(), /\(/);
  assert.equal(await page.locator(".odd [title=form]").evaluate((form) => getComputedStyle(form).direction), "rtl");
  const lefts = await page.locator(".odd [title=def]").evaluate((def) => {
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
  const page = await open(t, "broken", [entry("salt", "salt & pepper"), entry("sea", "water")], "syntax");
  assert.match(await page.locator(".source").textContent(), /<def>salt & pepper<\/def>/);
  assert.equal(await page.locator("mark").textContent(), "&");
});

test("of 20,000 findings only a screenful is drawn, and the last can be reached", async (t) => {
  const entries = Array.from({ length: 20_000 }, (_, n) => entry(latin(n), latin(n + 7), "<usg>old</usg><usg>old</usg>"));
  const page = await open(t, "large", entries, "repeated-element");
  assert.equal(await page.locator("#count").textContent(), "20,000 findings, 1 pattern");
  await page.getByRole("button", { name: "Show more" }).click();
  assert.equal(await page.locator("article").count(), 9);
  await page.getByLabel("Search").fill(latin(19_999));
  assert.match(await page.locator(".odd .entry").textContent(), new RegExp(latin(20_006)));
});
