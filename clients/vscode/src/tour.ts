import type { Finding, Pattern } from "./protocol";

/** Visits findings worst first. It remembers places and no index, since each repair changes the list. */
export class Tour {
  private readonly visited = new Set<string>();

  next(patterns: Pattern[]): Finding | undefined {
    const findings = patterns.flatMap((pattern) => pattern.findings).sort((a, b) => b.score - a.score);
    let finding = findings.find((candidate) => !this.visited.has(keyOf(candidate)));
    if (!finding) {
      this.visited.clear();
      finding = findings[0];
    }
    if (finding) this.visited.add(keyOf(finding));
    return finding;
  }
}

function keyOf({ uri, id }: Finding): string {
  return `${uri} ${id}`;
}
