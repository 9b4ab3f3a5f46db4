import assert from "node:assert/strict";
import { test } from "node:test";
import { withoutLinks } from "../src/messages";

test("a headword cannot put a command link in a notification, and reads the same", () => {
  const text = "No entry [a](command:workbench.action.quit) or [b](https://example.org).";
  assert.doesNotMatch(withoutLinks(text), /\]\(/);
  assert.equal(withoutLinks(text).replaceAll("\u200b", ""), text);
});
