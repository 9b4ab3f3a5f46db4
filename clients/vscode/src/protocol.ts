// The types of docs/protocol.md.
import type { Range } from "vscode-languageclient";

export interface Status {
  format: string;
  entries: number;
  model: string;
}

export interface Finding {
  id: string;
  uri: string;
  range: Range;
  headword: string;
  message: string;
  score: number;
}

export interface Pattern {
  pattern: string;
  check: string;
  message: string;
  count: number;
  findings: Finding[];
}

export interface Example {
  text: string;
  score: number;
  keep: boolean;
  reasons: string[];
  inEntry: boolean;
  source?: string | null;
  sense?: string | null;
  good?: boolean | null;
}

export interface RankedEntry {
  id: string;
  headword: string;
  senses: { id: string; label: string }[];
  examples: Example[];
}

export interface Ranking {
  uri: string;
  entries: RankedEntry[];
}

export interface Place {
  uri: string;
  range: Range;
}

export interface ExampleDecision {
  uri: string;
  entry: string;
  text: string;
  source?: string;
  good: boolean;
  sense?: string;
}

export type Decision = "intended-here" | "intended-everywhere" | "mistake";

type Nothing = Record<string, never>;

interface Report {
  message: string;
}

/** Each command's argument and result. */
export interface Commands {
  "lexlint.status": [{ uri: string }, Status | null];
  "lexlint.findings": [Nothing, Pattern[]];
  "lexlint.checkWorkspace": [Nothing, Report];
  "lexlint.retrain": [{ on: "workspace" | "reviewed" }, Report];
  "lexlint.decide": [{ uri: string; id: string; decision: Decision }, null];
  "lexlint.rankExamples": [Place, Ranking];
  "lexlint.findExamples": [Place & { corpus?: string }, Ranking | { needsCorpus: true }];
  "lexlint.decideExample": [ExampleDecision, { inserted: boolean }];
  "lexlint.retrainExamples": [Nothing, Report];
}
