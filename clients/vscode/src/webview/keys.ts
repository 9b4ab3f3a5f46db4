// What a key does in the example panel, in any keyboard layout.

export type Action = "up" | "down" | "enter" | "accept" | "reject" | number;

type Press = Record<"key" | "code", string> & Partial<Record<"ctrlKey" | "metaKey" | "altKey", boolean>>;

const BY_KEY: Record<string, Action> = {
  arrowup: "up",
  arrowdown: "down",
  enter: "enter",
  a: "accept",
  r: "reject",
  delete: "reject",
  backspace: "reject",
};

/** A Latin letter counts as printed on the key. In other layouts, and for digits, its place counts. */
export function actionOf({ key, code, ctrlKey, metaKey, altKey }: Press): Action | undefined {
  if (ctrlKey || metaKey || altKey) return undefined;
  const digit = /^[1-9]$/.exec(key)?.[0] ?? /^Digit([1-9])$/.exec(code)?.[1];
  if (digit) return Number(digit);
  const byPlace = /^[ -~]$/.test(key) ? undefined : /^Key(.)$/.exec(code)?.[1];
  return BY_KEY[(byPlace ?? key).toLowerCase()];
}
