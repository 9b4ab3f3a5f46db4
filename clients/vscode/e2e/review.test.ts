// A review in real VS Code: the status, decisions, long lists, reloads, and work with reviewers.
import assert from "node:assert/strict";
import { existsSync, renameSync } from "node:fs";
import { findTool } from "./codeServer";
import * as fixture from "./fixture";
import { inVsCode, inWorkspace, read, screenshot, type Steps, write, writeSettings } from "./session";
import { eventually, type Workbench } from "./workbench";

const DECISIONS = "lexlint-decisions.jsonl";
const STRAY_PATTERN = "misplaced-element: def in entry, not in sense";
const reviewed = fixture
  .dictionary()
  .replaceAll("<entry ", '<entry status="reviewed" ')
  .replaceAll("a night insect", 'a night insect <note type="num">1</note>');

function prepareFiles(): void {
  write("countryside.tei", reviewed);
  write("lexlint.toml", "treshold = 3\n");
  writeSettings("Machine", { "lexlint.path": findTool("E2E_LEXLINT", "lexlint") });
}

const strayRow = (vscode: Workbench) => vscode.findingRows.filter({ hasText: /mudpiper.*countryside\.tei:\d+/ }).first();
const crowdedRow = (vscode: Workbench) => vscode.findingRows.filter({ hasText: "600 ×" });

const steps: Steps = {
  async "a typo in the settings is the status, and the outline comes back once it is mended"(vscode) {
    await vscode.statusItem("lexlint: not checked").waitFor();
    await vscode.notification("treshold").waitFor();
    await vscode.command("Explorer: Focus on Outline View");
    await vscode.page.getByText("No symbols found").waitFor();
    write("lexlint.toml", "");
    await vscode.statusItem(/152 entries · learned/).waitFor();
    await vscode.page.locator(".outline-element", { hasText: "brookbeetle" }).waitFor();
  },

  async "a decision from the side view says what it hid, and Undo brings that back"(vscode) {
    await vscode.command("lexlint: Focus on Findings View");
    await vscode.press(strayRow(vscode), "Fix or Decide...");
    await vscode.choose("This is intended in every dictionary in the folder");
    await vscode.command("lexlint: Show Decisions");
    await strayRow(vscode).waitFor({ state: "detached" });
    await vscode.notification("Hid 1 finding. It is intended in every dictionary").getByRole("button", { name: "Undo" }).click();
    await strayRow(vscode).waitFor();
    assert.equal(read(DECISIONS), "");
  },

  async "a decision is listed, and is taken back from the list"(vscode) {
    await vscode.command("Notifications: Clear All Notifications");
    await vscode.command("lexlint: Go to Next Most Suspicious Place");
    await vscode.press(strayRow(vscode), "Fix or Decide...");
    await vscode.choose("This is intended here");
    await vscode.decisionRows.first().waitFor();
    await screenshot(vscode, "decisions");
    await vscode.press(vscode.decisionRows.filter({ hasText: /mudpiper: .*intended, hides 1/ }), "Take Back");
    await vscode.notification("1 finding is back").waitFor();
    await strayRow(vscode).waitFor();
  },

  async "the workspace's list follows new and renamed files, and it and the model outlast a reload"(vscode) {
    await vscode.command("lexlint: Retrain on Reviewed Entries");
    await vscode.notification("kept in countryside.tei.retrained.lexmodel").waitFor();
    await vscode.command("lexlint: Check the Workspace");
    await vscode.notification("Checked 1 dictionary").waitFor();
    write("new/crowded.tei", fixture.crowdedDictionary(600));
    await crowdedRow(vscode).waitFor();
    await vscode.reload();
    await vscode.statusItem("learned from 152 reviewed entries").waitFor();
    await eventually(async () => {
      await crowdedRow(vscode).click();
      await vscode.findingRows.filter({ hasText: "new/crowded.tei" }).first().waitFor({ timeout: 10_000 });
    });
    renameSync(inWorkspace("new"), inWorkspace("moved"));
    await vscode.findingRows.filter({ hasText: "moved/crowded.tei" }).first().waitFor();
  },

  async "a long row opens to its last finding, and Problems says what it leaves out"(vscode) {
    const row = (text: string | RegExp) => vscode.findingRows.filter({ hasText: text });
    const scrollTo = (text: string | RegExp) =>
      eventually(async () => {
        await vscode.page.getByRole("tree", { name: "Findings" }).press("End");
        await row(text).waitFor({ timeout: 2000 });
      });
    await scrollTo("Show more (400 to go)");
    await row("Show more").click();
    await scrollTo("crowded.tei:4209");
    await vscode.page.getByRole("tree", { name: "Findings" }).press("Home");
    await vscode.command("Problems: Focus on Problems View");
    await vscode.page.getByPlaceholder(/^Filter/).fill("more-findings");
    await vscode.page.getByText(/Only 300 of this file's 600 findings/).waitFor();
    await vscode.command("View: Toggle Panel Visibility");
  },

  async "the side view's fix clears a row of a file that is not open"(vscode) {
    await vscode.press(crowdedRow(vscode), "Fix or Decide...");
    await vscode.choose(/wherever this pattern occurs/);
    await vscode.notification("Made 600 fixes. None of this pattern is left.").waitFor();
    await eventually(() => assert.equal(read("moved/crowded.tei").split("salt &amp; pepper").length, 601));
    await crowdedRow(vscode).waitFor({ state: "detached" });
  },

  async "the palette writes the report, imports decisions and compares two exports"(vscode) {
    await vscode.open("countryside.tei");
    await vscode.command("lexlint: Open the HTML Report");
    await vscode.answerFileDialog("Where to keep the report", inWorkspace("report.html"));
    await eventually(() => assert.ok(existsSync(inWorkspace("report.html"))));

    write(".old/countryside.tei", reviewed.replace("a night insect", "a night & insect"));
    await vscode.command("lexlint: Compare Two Exports...");
    await vscode.answerFileDialog("earlier export", inWorkspace(".old/countryside.tei"));
    await vscode.answerFileDialog("later export", inWorkspace("countryside.tei"));
    await vscode.page.locator(".view-line", { hasText: /1\sfixed/ }).first().waitFor();

    const decision = { file: "countryside.tei", pattern: STRAY_PATTERN, verdict: "intended" };
    write("back.json", JSON.stringify({ format: "lexlint-review", version: 1, decisions: [decision], withdrawn: [] }));
    await vscode.command("lexlint: Import Reviewers' Decisions...");
    await vscode.answerFileDialog("came back from reviewers", inWorkspace("back.json"));
    await vscode.command("lexlint: Show Decisions");
    await vscode.decisionRows.filter({ hasText: /intended, hides 1 · in every dictionary/ }).waitFor();
  },

  async "in a definition, elements are offered only once a tag is begun"(vscode) {
    const offered = vscode.page.locator(".suggest-widget.visible .monaco-list-row");
    await vscode.open("countryside.tei");
    await vscode.goTo(read(), "<def>a small tower", 5);
    await vscode.page.keyboard.type("by luck or no");
    await vscode.page.keyboard.press("Control+Space");
    // VS Code offers the file's words only when no extension has anything to offer.
    await offered.filter({ hasText: "noun" }).waitFor();
    assert.equal(await offered.filter({ hasText: "<" }).count(), 0);
    await vscode.page.keyboard.type(" <");
    await offered.filter({ hasText: '<note type="num">' }).waitFor();
  },
};

inVsCode("a review", "countryside.tei", prepareFiles, steps);
