// What a key does in the example panel, in any keyboard layout.

export type Action = "up" | "down" | "enter" | "accept" | "reject" | number;

export type FileAction = "save" | "undo" | "redo";

type Press = Record<"key" | "code", string> & Partial<Record<"ctrlKey" | "metaKey" | "altKey" | "shiftKey", boolean>>;

const BY_KEY: Record<string, Action> = {
  arrowup: "up",
  arrowdown: "down",
  enter: "enter",
  a: "accept",
  r: "reject",
  delete: "reject",
  backspace: "reject",
};

const WITH_CONTROL: Record<string, FileAction> = { s: "save", z: "undo", y: "redo", "shift+z": "redo" };

/** A Latin letter counts as printed on the key. In other layouts its place counts. */
function nameOf(key: string, code: string): string {
  const byPlace = /^[ -~]$/.test(key) ? undefined : /^Key(.)$/.exec(code)?.[1];
  return (byPlace ?? key).toLowerCase();
}

export function fileActionOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: Press): FileAction | undefined {
  return (ctrlKey || metaKey) && !altKey ? WITH_CONTROL[(shiftKey ? "shift+" : "") + nameOf(key, code)] : undefined;
}

/** A digit chooses the sense of that number, and each further press its next subsense. Gives the place in `numbers`. */
export function senseFor(digit: number, numbers: string[], current: number): number | undefined {
  const tops = [...new Set(numbers.map((number) => number.split(".")[0]))];
  // Senses may be lettered.
  const top = tops.some(Number) ? String(digit) : tops[digit - 1];
  const family = numbers.flatMap((number, at) => (number.split(".")[0] === top ? [at] : []));
  return family[(family.indexOf(current) + 1) % family.length];
}

export function actionOf({ key, code, ctrlKey, metaKey, altKey }: Press): Action | undefined {
  if (ctrlKey || metaKey || altKey) return undefined;
  const digit = /^[1-9]$/.exec(key)?.[0] ?? /^Digit([1-9])$/.exec(code)?.[1];
  if (digit) return Number(digit);
  return BY_KEY[nameOf(key, code)];
}
