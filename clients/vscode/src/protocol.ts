// The types of docs/protocol.md.
import type { Command, Range } from "vscode-languageclient";

/** The languages of the documents that may be dictionaries. */
export const LANGUAGES = ["xml", "toolbox"];

export interface GuideRule {
  name: string;
  words: string;
  support: number;
  exceptions: number;
  stated: boolean;
  /** Empty for a rule that cannot be pinned. */
  context: string;
}

export interface Status {
  format: string;
  entries: number;
  model: string;
  findings: number;
  activity: string;
  problem: string;
  notes: string[];
}

export interface Summary {
  dictionaries: number;
  findings: number;
  activity: string;
  problems: string[];
}

export interface Finding {
  id: string;
  uri: string;
  range: Range;
  headword: string;
  message: string;
  score: number;
  check: string;
  pattern: string;
}

export interface Stop {
  finding: Finding;
  number: number;
  total: number;
}

export interface StoredDecision {
  id: string;
  verdict: "intended" | "mistake";
  pattern: string;
  headword: string | null;
  reach: string;
  approved: string;
  subject: string;
  store: string;
  hides: number;
  first: Finding | null;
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
  /** Not good enough to keep, but the best that the entry has. */
  lastResort: boolean;
  reasons: string[];
  inEntry: boolean;
  source?: string | null;
  sense?: string | null;
  good?: boolean | null;
  span?: [number, number] | null;
  file?: string | null;
  /** By language tag. */
  translations?: Record<string, string>;
  writingSystem?: string;
}

export interface RankedEntry {
  id: string;
  headword: string;
  name?: string;
  senses: { id: string; label: string; number?: string }[];
  examples: Example[];
  key: string;
}

export interface Ranking {
  uri: string;
  entries: RankedEntry[];
  language: string;
  corpus?: string | null;
  leftOut?: string;
}

export interface Place {
  uri: string;
  range: Range;
}

export interface Decided {
  inserted: boolean;
  location?: { uri: string; lines: [number, number] };
}

export interface ExampleDecision extends Pick<Example, "translations" | "writingSystem"> {
  uri: string;
  entry: string;
  key: string;
  text: string;
  source?: string;
  good: boolean;
  sense?: string;
}

export interface Correction extends Named {
  /** The text to be replaced, as it read when this was offered. */
  found: string;
}

export interface Question {
  uri: string;
  pattern: string;
  message: string;
  count: number;
  places: Finding[];
}

export interface Word {
  word: string;
  variant: string;
  spellings: string[];
  count: number;
  context: string;
  replacements: string[];
  hasBest: boolean;
  isLikely: boolean;
  first: Finding | null;
}

interface Named {
  uri: string;
  id: string;
}

export type Move = "next" | "previous" | "next-pattern";

type Nothing = Record<string, never>;

interface Report {
  message: string;
}

/** Each command's argument and result. */
export interface Commands {
  "lexlint.status": [{ uri: string }, Status | null];
  "lexlint.summary": [Nothing, Summary];
  "lexlint.findings": [{ limit?: number }, Pattern[]];
  "lexlint.findingsOf": [{ pattern: string; limit?: number }, Finding[]];
  "lexlint.nextFinding": [{ to?: Move }, Stop | null];
  "lexlint.choices": [{ uri: string; id: string; row?: boolean }, Command[]];
  "lexlint.checkWorkspace": [Nothing, Report];
  "lexlint.retrain": [{ on: "workspace" | "reviewed" }, Report];
  "lexlint.correct": [Correction & { text: string }, null];
  "lexlint.corrections": [{ pattern: string }, (Named & { headword: string; context: string; title: string })[]];
  "lexlint.approve": [{ places: Named[] }, Report];
  "lexlint.questions": [{ limit: number }, Question[]];
  "lexlint.answer": [{ uri: string; pattern: string; verdict: StoredDecision["verdict"] }, Report];
  "lexlint.words": [{ uri: string }, Word[]];
  "lexlint.decideWord": [Word & { uri: string; text?: string }, Report];
  "lexlint.decisions": [Nothing, StoredDecision[]];
  "lexlint.withdraw": [{ ids: string[] }, Report];
  "lexlint.undoDecision": [Nothing, Report];
  "lexlint.forgetRetraining": [Nothing, Report];
  "lexlint.writeReport": [{ uri?: string; output?: string }, Report & { uri: string }];
  "lexlint.importDecisions": [{ files: string[]; dictionary?: string }, Report];
  "lexlint.compare": [{ before: string; after: string }, Report & { text: string }];
  "lexlint.rules": [{ uri: string }, { text: string; rules: GuideRule[] }];
  "lexlint.pinRules": [{ uri: string; names: string[]; everywhere?: boolean }, Report];
  "lexlint.pinnedRules": [{ uri: string }, { name: string; message: string; reach: string }[]];
  "lexlint.unpinRules": [{ uri: string; names: string[] }, Report];
  "lexlint.rankExamples": [Place, Ranking];
  "lexlint.findExamples": [Place & { corpus?: string }, Ranking | { needsCorpus: true }];
  "lexlint.decideExample": [ExampleDecision, Decided];
  "lexlint.refreshExamples": [{ ranking: Ranking; rerank?: boolean }, Ranking];
  "lexlint.retrainExamples": [Nothing, Report];
}
