// One VS Code window on a scratch folder, with the packaged extension and the real server.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { findTool, startCodeServer, writeJson } from "./codeServer";
import { TIMEOUT_MS, Workbench } from "./workbench";

const { E2E_SCREENSHOTS, E2E_STEPS = "", E2E_VSIX = "dist/lexlint.vsix" } = process.env;
const FAILURES = "dist/e2e-failure";

export type Steps = Record<string, (vscode: Workbench) => Promise<void>>;

export const home = realpathSync(mkdtempSync(path.join(tmpdir(), "lexlint-e2e-")));
export const inWorkspace = (name: string) => path.join(home, "dictionary", name);
export const read = (name = "countryside.tei") => readFileSync(inWorkspace(name), "utf8");

export function write(name: string, text: string): void {
  mkdirSync(path.dirname(inWorkspace(name)), { recursive: true });
  writeFileSync(inWorkspace(name), text);
}

export function writeSettings(scope: "User" | "Machine", settings: object): void {
  writeJson(path.join(home, "data", scope, "settings.json"), { "telemetry.telemetryLevel": "off", ...settings });
}

export async function screenshot({ page }: Workbench, name: string): Promise<void> {
  if (E2E_SCREENSHOTS) await page.screenshot({ path: path.join(E2E_SCREENSHOTS, `${name}.png`), animations: "disabled" });
}

/** Opens the file and takes the steps in order, until one fails. */
export function inVsCode(title: string, fileName: string, prepare: () => void, steps: Steps): void {
  test(title, async (t) => {
    assert.ok(existsSync(E2E_VSIX), `${E2E_VSIX} is missing: run "npm run package" first.`);
    prepare();
    writeSettings("User", {
      "files.autoSave": "afterDelay",
      "files.autoSaveDelay": 100,
      "editor.minimap.enabled": false,
      "editor.stickyScroll.enabled": false,
      "breadcrumbs.enabled": false,
      "chat.disableAIFeatures": true,
      "workbench.startupEditor": "none",
      "workbench.secondarySideBar.defaultVisibility": "hidden",
      "workbench.welcomePage.walkthroughs.openOnInstall": false,
    });
    const browser = await chromium.launch({
      executablePath: findTool("CHROMIUM", "chromium"),
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    t.after(() => browser.close());
    const server = await startCodeServer(home, path.resolve(E2E_VSIX));
    t.after(() => server.stop());
    t.after(() => rmSync(home, { recursive: true, force: true, maxRetries: 3 }));

    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: "en-US" });
    page.setDefaultTimeout(TIMEOUT_MS);
    const file = server.origin.replace("http", "vscode-remote") + inWorkspace(fileName);
    const query = new URLSearchParams({ folder: inWorkspace(""), payload: JSON.stringify([["openFile", file]]) });
    await page.goto(`${server.origin}/?${query.toString()}`);

    const picked = Object.entries(steps).filter(([name], index) => !index || RegExp(E2E_STEPS).test(name));
    for (const [name, step] of picked) {
      let passed = false;
      await t.test(name, async () => {
        await step(new Workbench(page));
        passed = true;
      });
      if (!passed) {
        const folder = path.join(FAILURES, title);
        rmSync(folder, { recursive: true, force: true });
        await page.screenshot({ path: path.join(folder, "window.png") });
        cpSync(path.join(home, "data/logs"), path.join(folder, "logs"), { recursive: true });
        t.diagnostic(`A picture of the window and the logs are in ${folder}.`);
        break;
      }
    }
  });
}
