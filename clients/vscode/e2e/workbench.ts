// What a user does in the VS Code window.
import { setTimeout as sleep } from "node:timers/promises";
import type { FrameLocator, Locator, Page } from "playwright-core";

export const TIMEOUT_MS = 90_000;
// VS Code shows at most three notifications in 800 ms and hides the rest, so actions keep a human pace.
const PACE_MS = 850;

/** Repeats until the assertions in `attempt` hold. */
export async function eventually(attempt: () => unknown): Promise<void> {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    try {
      await attempt();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(200);
    }
  }
}

export class Workbench {
  constructor(readonly page: Page) {}

  get examplePanel(): FrameLocator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  get findingRows(): Locator {
    return this.page.getByRole("tree", { name: "Findings" }).getByRole("treeitem");
  }

  get decisionRows(): Locator {
    return this.page.getByRole("tree", { name: "Decisions" }).getByRole("treeitem");
  }

  private get quickInput(): Locator {
    return this.page.locator(".quick-input-widget input");
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator(".notification-toast", { hasText: text }).first();
  }

  statusItem(text: string | RegExp): Locator {
    return this.page.locator(".statusbar-item", { hasText: text });
  }

  async command(title: string): Promise<void> {
    await sleep(PACE_MS);
    await this.pick(`>${title}`, RegExp(`^${title}$`));
  }

  async reload(): Promise<void> {
    const loaded = this.page.waitForEvent("load");
    await this.command("Developer: Reload Window");
    await loaded;
  }

  /** Presses one of the buttons that a row of a side view shows under the mouse. */
  async press(row: Locator, button: string): Promise<void> {
    await sleep(PACE_MS);
    await eventually(async () => {
      await row.hover({ timeout: 5000 });
      await row.getByRole("button", { name: button }).click({ timeout: 5000 });
    });
  }

  /** In the list that is open. */
  async choose(label: string | RegExp): Promise<void> {
    await sleep(PACE_MS);
    await this.page.locator(".quick-input-list .label-name", { hasText: label }).first().click();
  }

  async answerFileDialog(title: string, file: string): Promise<void> {
    const dialog = this.page.locator(".quick-input-widget:visible", { hasText: title });
    await dialog.locator(".quick-input-list .label-name").first().waitFor();
    await this.quickInput.fill(file);
    await eventually(async () => {
      if (await dialog.isVisible()) await this.quickInput.press("Enter", { timeout: 2000 });
      await dialog.waitFor({ state: "hidden", timeout: 5000 });
    });
  }

  async open(fileName: string): Promise<void> {
    await this.pick(fileName, fileName);
    await this.page.locator(".tab.active", { hasText: fileName }).waitFor();
  }

  /** Puts the cursor `offset` characters into the first `needle` of the open file, whose text is `text`. */
  async goTo(text: string, needle: string, offset = 0): Promise<void> {
    const lines = text.slice(0, text.indexOf(needle) + offset).split("\n");
    await this.command("View: Focus First Editor Group");
    await this.pick(`:${lines.length}:${lines.at(-1)!.length + 1}`, `${lines.length}`);
  }

  /** Opens the light bulb's menu and gives its items. */
  async codeActions(): Promise<Locator> {
    await this.page.keyboard.press("Control+.");
    const items = this.page.locator(".action-widget .monaco-list-row.action");
    await items.first().waitFor();
    return items;
  }

  async codeAction(title: string): Promise<void> {
    const item = (await this.codeActions()).filter({ hasText: title }).first();
    await item.waitFor();
    // The menu ignores the mouse until it has moved.
    await item.hover({ force: true });
    await item.click();
  }

  private async pick(typed: string, label: string | RegExp): Promise<void> {
    // A key pressed in a webview can be lost while focus moves.
    await eventually(async () => {
      await this.page.keyboard.press("F1");
      await this.quickInput.fill(typed, { timeout: 5000 });
      await this.page.locator(".quick-input-list .label-name", { hasText: label }).first().click({ timeout: 10_000 });
    });
    // A resting mouse would open tooltips.
    await this.page.mouse.move(0, 0);
  }
}
