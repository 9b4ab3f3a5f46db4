// What the example panel and its page say to each other.
import type { ExampleDecision, Ranking } from "../protocol";
import type { FileAction } from "./keys";

export type FromPage =
  | { type: "ready"; saved?: Ranking }
  | { type: "decide"; request: number; decision: ExampleDecision }
  | { type: FileAction };

export type Outcome = { inserted: boolean } | { error: string };

/** A "state" has the rows that the page shows already, with what has become of them. */
export type ToPage = { type: "ranking" | "state"; ranking: Ranking } | { type: "decided"; request: number; outcome: Outcome };
