// `lexlint review` in a real browser, from opening to the written file: node --test tests/browser/review.test.mjs
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESKTOP, LEXLINT, SCREENSHOTS, browser, entry, folder, guid, latin, tei, usual } from "./common.mjs";

function unclosed(numbers) {
  const entries = usual(1000);
  for (const n of numbers) entries[n] = entry(latin(n), `reed (of marsh ${n}`);
  return tei(entries);
}

// An import replaces a definition, and would put a corrected example beside the old one.
function flexExport(inDefinitions, inExamples) {
  const form = (language, text) => `<form lang="${language}"><text>${text}</text></form>`;
  const text = (n, numbers) => (numbers.includes(n) ? `reed (of marsh ${n}` : `meaning ${latin(n + 7)}`);
  const entries = Array.from({ length: 1000 }, (_, n) => `<entry guid="${guid(n)}"><lexical-unit>${form("qaa", latin(n))}</lexical-unit>
    <sense><definition>${form("en", text(n, inDefinitions))}</definition><example>${form("qaa", text(n, inExamples))}</example></sense></entry>`);
  return `<lift producer="SIL.FLEx 9.1" version="0.13">${entries.join("\n")}</lift>`;
}

async function project(t) {
  const cwd = path.join(folder, t.name.replace(/\W+/g, "-"), "é b");
  const context = await browser.newContext({ viewport: DESKTOP });
  const [page, trouble] = [await context.newPage(), []];
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => trouble.push(error));
  page.on("request", (request) => /^(?!file:|blob:|http:\/\/127\.0\.0\.1:)/.test(request.url()) && trouble.push(request.url()));
  t.after(async () => {
    page.program?.kill();
    await context.close();
    assert.deepEqual(trouble, []);
  });
  page.at = (name) => path.join(cwd, name);
  page.put = (name, text) => {
    mkdirSync(path.dirname(page.at(name)), { recursive: true });
    writeFileSync(page.at(name), text);
  };
  page.read = (name) => readFileSync(page.at(name), "utf8");
  page.says = (words) => page.getByText(words).first().waitFor();
  page.press = (name) => page.getByRole("button", { name }).click();
  page.keys = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  page.picture = (name) => SCREENSHOTS && page.screenshot({ path: path.join(SCREENSHOTS, `review-${name}.png`) });
  page.review = async (name, check = "unbalanced-bracket") => {
    page.program?.kill();
    const env = { ...process.env, XDG_STATE_HOME: path.join(cwd, "..", "state") };
    page.program = spawn(LEXLINT, ["review", name, "--no-browser", "--select", check], { cwd, env });
    page.program.stderr.on("data", (said) => /Traceback/.test(said) && trouble.push(String(said)));
    const [said] = await once(page.program.stdout, "data");
    await page.goto(String(said).match(/http\S+/)[0]);
  };
  return page;
}

test("corrections are typed, seen, written and undone", async (t) => {
  const [page, text] = [await project(t), unclosed([3, 4, 5, 6])];
  page.put("a.tei", text);
  await page.review("a.tei");
  await page.says("4 of 4 left");
  await page.keys("t");
  await page.getByLabel("The right text").fill("reed & <b>mist");
  await page.keys("Enter m f i");
  await page.press("Next");
  await page.says("2 corrections are ready");
  await page.picture("corrections");
  assert.match(await page.locator("#changes").innerText(), /<b>mist/);
  assert.deepEqual(await page.locator("#to-do h3 bdi").allTextContents(), [latin(4)]);
  assert.equal(page.read("a.tei"), text);
  await page.locator("#changes").getByRole("link", { name: latin(5) }).click();
  await page.says("1 finding, 1 pattern");
  await page.press("Next");

  await page.press("Write the corrections");
  await page.says("2 corrections have been written");
  const written = text.replace("reed (of marsh 3", "reed &amp; &lt;b>mist").replace("marsh 5", "marsh 5)");
  assert.equal(page.read("a.tei").replace("&gt;", ">"), written);
  await page.getByRole("link", { name: "Back to the findings" }).click();
  await page.says("2 fixed, 1 still open, none new");

  await page.review("a.tei");
  await page.press("Next");
  await page.press("Undo the last write");
  await page.says("2 corrections are ready");
  assert.equal(page.read("a.tei"), text);
});

test("a killed program loses no decision, and the page says that it is gone", async (t) => {
  const page = await project(t);
  page.put("a.tei", unclosed([3, 4, 5]));
  await page.review("a.tei");
  await page.says("3 of 3 left");
  const stored = (key) => Promise.all([page.waitForResponse((each) => each.request().postData()?.includes("decided")), page.keys(key)]);
  for (const key of "miu") await stored(key);
  await page.reload();
  await page.says("2 of 3 left");
  await stored("f");
  page.program.kill("SIGKILL");
  await page.says("lexlint is no longer running");
  await page.picture("stopped");
  await page.keys("i");
  await page.says("1 of 3 left");
  await page.review("a.tei");
  await page.says("1 of 3 left");
});

test("the list follows the file, and a second tab", async (t) => {
  const page = await project(t);
  page.put("a.tei", unclosed([3, 4]));
  await page.review("a.tei");
  await page.says("2 of 2 left");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.locator(".current").waitFor();
  await other.keyboard.press("m");
  await page.says("1 of 2 left");
  await other.close();
  rmSync(page.at("a.tei"));
  await page.says("lexlint cannot go on");
  page.put("a.tei", unclosed([3, 8, 9]));
  await page.says("2 of 3 left");
});

test("damage comes first, and is mended from the page or followed when it is mended by hand", async (t) => {
  const [page, text] = [await project(t), unclosed([3])];
  const damaged = (...changes) => changes.reduce((all, [n, bad]) => all.replace(`meaning ${latin(n)}</def>`, `meaning ${latin(n)}${bad}`), text);
  const unquoted = [20, "<x y=1/></def>"];
  page.put("a.tei", damaged([12, "</deff>"], unquoted));
  await page.review("a.tei", "syntax,unbalanced-bracket");
  await page.says("</deff> comes while <def> is still open.");
  await page.picture("damage");
  await page.keys("j k i m Shift+I");
  await page.says("2 of 2 left");
  await page.keys("f");
  await page.press("Next");
  await page.press("Write the corrections");
  await page.says("1 correction has been written");
  assert.equal(page.read("a.tei"), damaged(unquoted));
  await page.getByRole("link", { name: "Back to the findings" }).click();
  await page.says("open a.tei in an editor such as Notepad, go to line 28");
  page.put("a.tei", text);
  await page.says("2 fixed, 1 still open");
});

test("a correction that is unticked is not written with the rest of its pattern", async (t) => {
  const page = await project(t);
  const entries = usual(1000);
  for (const n of [3, 4, 5]) entries[n] = entry(latin(n), "reed", "<usg>old</usg><usg>old</usg>");
  page.put("a.tei", tei(entries));
  await page.review("a.tei", "repeated-element");
  await page.locator(".current [data-action=all-mistake]").click();
  await page.keys("c");
  await page.locator(".corrections input").first().uncheck();
  await page.press("Approve 2 corrections");
  await page.press("Next");
  await page.says("2 corrections are ready");
  assert.equal(await page.locator("#to-do").count(), 0);
});

test("a long list comes whole, and stays at the finding in hand when the file changes", async (t) => {
  const page = await project(t);
  const entries = Array.from({ length: 9000 }, (_, n) => entry(latin(n), latin(n + 7), n % 10 ? "" : "<usg>old</usg><usg>old</usg>"));
  page.put("a.tei", tei(entries));
  await page.review("a.tei", "repeated-element");
  await page.says("900 of 900 left");
  await page.getByRole("button", { name: "Show the corrections of all" }).first().waitFor();
  await page.keys("j j j");
  page.put("a.tei", tei(entries.slice(1)));
  await page.says("899 of 899 left");
  assert.equal(await page.locator(".current h3").textContent(), latin(30));
});

test("a place can be found and decided before lexlint has sent its details unasked", async (t) => {
  const page = await project(t);
  const entries = Array.from({ length: 900 }, (_, n) => entry(latin(n), latin(n + 7), n % 3 ? "" : "<usg>old</usg><usg>old</usg>"));
  page.put("a.tei", tei(entries));
  // Only the first instalment comes by itself.
  await page.route(/details\?(?!.*place=)/, async (route) => {
    const all = await (await route.fetch()).json();
    await route.fulfill({ json: route.request().url().includes("from=0") ? all.slice(0, 1) : [] });
  });
  await page.review("a.tei", "repeated-element");
  await page.says("300 of 300 left");
  assert.equal(await page.locator("[data-action=correct]").count(), 0);
  await page.getByLabel("Search").fill(latin(897));
  await page.keys("Enter f");
  await page.press("Next");
  await page.says("1 correction is ready");
  assert.equal(await page.locator("#changes h3").textContent(), latin(897));
});

test("an export ends in a corrected copy and a list, and the next shows what was fixed and is new", async (t) => {
  const [page, may] = [await project(t), flexExport([3, 4], [5])];
  page.put("may/marsh.lift", may);
  await page.review("may/marsh.lift");
  await page.says("3 of 3 left");
  await page.locator("#flex summary").click();
  await page.getByLabel("FLEx project").fill("Fen");
  for (const [n, key] of [[3, "f"], [4, "i"], [5, "f"]]) {
    await page.getByLabel("Search").fill(latin(n));
    await page.keys(`Enter ${key}`);
  }
  await page.press("Next");
  await page.press("Write the corrected file");
  await page.says("1 correction has been written");
  await page.picture("written");
  assert.deepEqual([page.read("may/marsh.lift"), page.read("may/marsh-corrected.lift")], [may, may.replace("marsh 3", "marsh 3)")]);

  await page.goto(pathToFileURL(page.at("may/marsh-to-do.html")).href);
  assert.equal(await page.locator("ins").textContent(), "5)");
  const link = decodeURIComponent(await page.getByRole("link", { name: "Open in FLEx" }).getAttribute("href"));
  assert.equal(link, `silfw://localhost/link?database=Fen&tool=lexiconEdit&guid=${guid(5)}&tag=`);

  page.put("june/Marsh 2.lift", flexExport([4, 9], [5]));
  await page.review("june/Marsh 2.lift");
  await page.says("1 fixed, 1 still open, 1 new");
  await page.says("1 of 2 left");
  await page.picture("next-export");
  await page.getByRole("link", { name: "1 new" }).click();
  await page.says("1 finding, 1 pattern");
  assert.equal(await page.locator("article:has(.new) h3").textContent(), latin(9));
  assert.ok(existsSync(page.at("june/lexlint-decisions.jsonl")));
});

test("examples are accepted on the keyboard, and written with the corrections", async (t) => {
  const page = await project(t);
  const twoSenses = entry(latin(0), "a reed</def></sense><sense><def>a flute");
  page.put("marsh.tei", tei([twoSenses, ...usual(30).slice(1)]));
  page.put("lexlint.toml", '[examples]\ncorpus = "texts.tsv"\nlanguage = "qaa"\n');
  const sentences = Array.from({ length: 12 }, (_, n) => `Kome ${latin(n)} dari polu tika.\tIt is <b>${n}</b>.\tTale ${n}`);
  page.put("texts.tsv", ["text\ttranslation (en)\tsource", ...sentences].join("\n"));
  await page.review("marsh.tei");
  await page.getByRole("link", { name: "Find examples" }).click();
  await page.says("It is <b>0</b>.");
  // The first sentence does not tell its sense, so A only leads to the choice.
  await page.keys("a Tab Enter r a");
  await page.locator("[data-state=accept]", { hasText: latin(2) }).waitFor();
  await page.keys("ArrowUp u");
  await page.locator("[data-state=withdraw]", { hasText: latin(2) }).waitFor();
  await page.picture("examples");
  await page.reload();
  assert.equal(await page.locator("[data-state=reject] mark").innerText(), latin(1));
  await page.getByRole("link", { name: "Next entries" }).click();
  await page.locator("section", { hasText: latin(11) }).first().waitFor();
  await page.getByRole("link", { name: "See and write" }).click();
  await page.says("1 correction is ready");
  await page.press("Write the corrections");
  await page.says("has been written");
  assert.match(page.read("marsh.tei"), /a flute<\/def><cit type="example"><quote>Kome .*Tale 0.*"en"><quote>It is &lt;b&gt;0/);
});
