import assert from "node:assert/strict";
import { test } from "node:test";
import type { Pattern } from "../src/protocol";
import { Tour } from "../src/tour";

function pattern(scores: Record<string, number>, uri = "file:///a.tei"): Pattern {
  const start = { line: 0, character: 0 };
  const findings = Object.entries(scores).map(([id, score]) => {
    return { id, score, uri, range: { start, end: start }, headword: id, message: "" };
  });
  return { pattern: "", check: "", message: "", count: findings.length, findings };
}

test("the tour goes by score across patterns, then starts again", () => {
  const tour = new Tour();
  const patterns = [pattern({ a: 9, c: 2 }), pattern({ b: 5 })];
  assert.deepEqual(Array.from({ length: 5 }, () => tour.next(patterns)?.id), ["a", "b", "c", "a", "b"]);
});

test("a repair neither skips a finding nor returns to one that was passed over", () => {
  const tour = new Tour();
  const before = [pattern({ passedOver: 9, repaired: 5, next: 2, last: 1 })];
  tour.next(before);
  tour.next(before);
  assert.equal(tour.next([pattern({ passedOver: 9, next: 2, last: 1 })])?.id, "next");
});

test("the same id in another file is another place", () => {
  const tour = new Tour();
  const patterns = [pattern({ a: 9 }), pattern({ a: 5 }, "file:///b.tei")];
  tour.next(patterns);
  assert.equal(tour.next(patterns)?.uri, "file:///b.tei");
});

test("without findings there is nowhere to go", () => {
  assert.equal(new Tour().next([]), undefined);
});
