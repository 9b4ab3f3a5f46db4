// Corrections in real VS Code: typed text, the table of words, and a question with its bulk correction.
import assert from "node:assert/strict";
import { findTool } from "./codeServer";
import { inVsCode, read, screenshot, write, writeSettings } from "./session";
import { eventually, type Workbench } from "./workbench";

const DECISIONS = "lexlint-decisions.jsonl";
const NOUNS = "water house river stone tree bird fish night morning child mother road field rain fire".split(" ");
const SLIPS: Record<number, string> = { 1: "a beautifull tree", 2: "a beautifull bird", 3: "a wonderfull road", 4: "a kwazumbo tree" };

function prepareFiles(): void {
  const entries = Array.from({ length: 3000 }, (_, n) => {
    const [one, two, three] = [n, n / 15, n / 225].map((each) => NOUNS[Math.floor(each) % 15]);
    const headword = [...String(n + 1000)].map((digit) => "abdeiklmou"[Number(digit)]).join("");
    const meaning = SLIPS[n] ?? `a ${one} near the ${two} of the ${three}${n % 50 === 7 ? "." : ""}`;
    return `<entry><form><orth>${headword}</orth></form><sense><def xml:lang="en">${meaning}</def></sense></entry>`;
  });
  write("countryside.tei", `<TEI><text><body>\n${entries.join("\n")}\n</body></text></TEI>\n`);
  write("lexlint.toml", 'select = ["misspelt-word", "house-style"]\n');
  writeSettings("Machine", { "lexlint.path": findTool("E2E_LEXLINT", "lexlint") });
}

const list = (vscode: Workbench, text: string | RegExp) => vscode.page.locator(".quick-input-widget:visible", { hasText: text });

inVsCode("corrections", "countryside.tei", prepareFiles, {
  async "the right text is typed, written as text, and stored until it is undone"(vscode) {
    await vscode.statusItem(/entries · learned/).waitFor();
    await vscode.command("lexlint: Focus on Findings View");
    await vscode.press(vscode.findingRows.filter({ hasText: /1 × .*wonderfull/ }), "Fix or Decide...");
    await vscode.choose("Type the right text...");
    await list(vscode, "in place of").locator(".quick-input-box input").fill("big & fine");
    await vscode.page.keyboard.press("Enter");
    await eventually(() => assert.match(read(), /a big &amp; fine road/));
    await eventually(() => assert.match(read(DECISIONS), /big & fine/));
    await vscode.command("View: Focus First Editor Group");
    await vscode.page.keyboard.press("Control+z");
    await eventually(() => assert.doesNotMatch(read(DECISIONS), /big & fine/));
  },

  async "Enter twice takes the best replacement at every place, and calls another unknown word right"(vscode) {
    await vscode.command("lexlint: Go Through the Words");
    for (const left of ["3 words", "2 words", "1 word"]) {
      await list(vscode, `${left} left`).waitFor();
      if (left === "3 words") await screenshot(vscode, "words");
      await vscode.page.keyboard.press("Enter");
      await list(vscode, "Go to the place").waitFor();
      await vscode.page.keyboard.press("Enter");
    }
    await eventually(() => assert.match(read(DECISIONS), /kwazumbo.*intended/));
    await eventually(() => assert.match(read(), /a beautiful tree[^]*a beautiful bird[^]*a wonderful road[^]*a kwazumbo tree/));
  },

  async "an answer shows the corrections, and makes those that stay ticked"(vscode) {
    await vscode.press(vscode.page.getByRole("tree", { name: "Questions" }).getByRole("treeitem").first(), "Answer...");
    await vscode.choose("No, these are mistakes");
    await list(vscode, "Untick").locator(".quick-input-list .label-name").first().click();
    await screenshot(vscode, "question");
    await list(vscode, "Untick").getByRole("button", { name: "OK", exact: true }).click();
    await eventually(() => assert.equal(read().match(/\w{5}\.<\/def>/g)?.length, 1));
    // A word of up to four letters may be an abbreviation, so its stop is not removed in bulk.
    assert.equal(read().match(/ \w{1,4}\.<\/def>/g)?.length, 19);
  },
});
