import assert from "node:assert/strict";
import { test } from "node:test";
import { actionOf, fileActionOf, senseFor } from "../src/webview/keys";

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

test("a digit goes by the senses' own numbers", () => {
  const numbers = ["1", "1.1", "2"];
  assert.deepEqual([-1, 0, 1].map((current) => senseFor(1, numbers, current)), [0, 1, 0]);
  assert.deepEqual([senseFor(2, numbers, -1), senseFor(3, numbers, -1), senseFor(2, ["a", "a.1", "b"], -1)], [2, undefined, 2]);
});

test("saving and undoing work in any layout, but not with AltGr", () => {
  assert.equal(fileActionOf({ key: "ы", code: "KeyS", ctrlKey: true }), "save");
  assert.equal(fileActionOf({ key: "Z", code: "KeyY", metaKey: true, shiftKey: true }), "redo");
  assert.equal(fileActionOf({ key: "ż", code: "KeyZ", ctrlKey: true, altKey: true }), undefined);
});
