// The browser, a scratch folder and invented dictionaries.
// Needs `lexlint` and `chromium` on PATH (or LEXLINT and CHROMIUM). SCREENSHOTS names a folder for pictures.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const { LEXLINT = "lexlint", CHROMIUM, SCREENSHOTS, PATH } = process.env;
export const folder = mkdtempSync(path.join(tmpdir(), "lexlint-report-"));
export const browser = await chromium.launch({
  executablePath: CHROMIUM ?? PATH.split(path.delimiter).map((each) => path.join(each, "chromium")).find(existsSync),
  args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const word = (number, letters) => [...String(number + 1000)].map((digit) => letters[digit]).join("");
export const latin = (number) => word(number, "abdéiklmou");
export const arabic = (number) => word(number, "بتجسعفقكلم");
export const entry = (headword, gloss, extra = "") =>
  `<entry><form><orth>${headword}</orth></form><gramGrp><pos>n</pos></gramGrp>
   <sense><def>${gloss}</def>${extra}</sense></entry>`;

export const tei = (entries) => `<TEI><text><body>${entries.join("\n")}</body></text></TEI>`;
export const usual = (count) => Array.from({ length: count }, (_, n) => entry(latin(n), `meaning ${latin(n + 7)}`));
export const DESKTOP = { width: 1200, height: 800 };
export const PHONE = { width: 375, height: 667 };

export const guid = (n) => `00000000-0000-4000-8000-${String(n).padStart(12, "0")}`;
