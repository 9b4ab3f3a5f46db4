export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A VS Code notification makes a link of `[label](command:...)`. A dictionary's text must not become one. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}
