export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** A VS Code notification makes a link of `[label](command:...)`. A dictionary's text must not become one. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

/** A pick list draws `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", "$\u200b(");
}
