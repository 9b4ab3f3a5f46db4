import assert from "node:assert/strict";
import { test } from "node:test";
import { actionOf } from "../src/webview/keys";

for (const [layout, key, code, action] of [
  ["English", "A", "KeyA", "accept"],
  ["Russian", "ф", "KeyA", "accept"],
  ["Arabic", "ق", "KeyR", "reject"],
  ["an input method", "Process", "KeyR", "reject"],
  ["French", "a", "KeyQ", "accept"],
  ["French", "q", "KeyA", undefined],
  ["French", "é", "Digit2", 2],
  ["Persian", "۳", "Digit3", 3],
  ["the number pad", "4", "Numpad4", 4],
  ["the number pad", "ArrowDown", "Numpad2", "down"],
] as const) {
  test(`${key} in ${layout}`, () => assert.equal(actionOf({ key, code }), action));
}

test("shortcuts are left to the editor", () => assert.equal(actionOf({ key: "a", code: "KeyA", ctrlKey: true }), undefined));
