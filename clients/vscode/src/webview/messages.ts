// What the example panel and its page say to each other.
import type { ExampleDecision, Ranking } from "../protocol";

export type FromPage = { type: "ready" } | { type: "decide"; request: number; decision: ExampleDecision };

export type Outcome = { inserted: boolean } | { error: string };

export type ToPage = { type: "ranking"; ranking: Ranking } | { type: "decided"; request: number; outcome: Outcome };
