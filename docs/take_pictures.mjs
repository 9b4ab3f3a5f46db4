// Retakes the manual's pictures of the HTML report from samples/: node docs/take_pictures.mjs
// Needs `lexlint` on PATH, and Chromium's path in CHROMIUM. install.md says how those of VS Code are taken.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const docs = path.dirname(fileURLToPath(import.meta.url));
const PICTURES = [
  { name: "report", sample: "marsh.lift", kind: "Odd language", part: "html" },
  { name: "flex", sample: "marsh.lift", kind: "Near miss", change: ["<lift ", '<lift producer="SIL.FLEx" '] },
  { name: "tei", sample: "marsh.tei", kind: "Misplaced" },
  { name: "wordnet", sample: "marsh-wordnet.xml", kind: "Dangling" },
  { name: "spelling", sample: "marsh.tei", view: "words", change: ["large stream", "large straem"] },
  { name: "rule", sample: "marsh.lift", kind: "Stated", pin: "sense-has-gloss-en" },
];

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
for (const { name, sample, kind = "", view = "findings", part = "main details:has(.current)", change = ["", ""], pin } of PICTURES) {
  const cwd = mkdtempSync(path.join(tmpdir(), "lexlint-picture-"));
  const lexlint = (...words) => spawnSync("lexlint", words, { cwd, stdio: "inherit" });
  writeFileSync(path.join(cwd, sample), readFileSync(path.join(docs, "../samples", sample), "utf8").replace(...change));
  if (pin) lexlint("rules", sample, "--pin", pin);
  lexlint("check", sample, "-o", "report.html", ...(pin ? ["--select", "stated-rule"] : []));

  const page = await browser.newPage({ viewport: { width: 1000, height: 880 } });
  await page.goto(pathToFileURL(path.join(cwd, "report.html")).href + `#view=${view}`);
  await page.locator(".current").waitFor();
  if (!(await page.locator("main details[open]", { hasText: kind }).count())) {
    await page.locator("main details[open] > summary").first().click();
    await page.locator("main summary", { hasText: kind }).click();
  }
  await page.locator("main details[open]", { hasText: kind }).locator(".likelihood, .word .count").first().click();
  await page.mouse.move(0, 0);
  await page.locator(part).screenshot({ path: path.join(docs, "images", `${name}.png`) });
  rmSync(cwd, { recursive: true });
}
await browser.close();
