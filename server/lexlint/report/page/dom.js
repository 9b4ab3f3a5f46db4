// A dictionary's text enters the page as text nodes, never as markup.
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const byId = (id) => document.getElementById(id);
export const figure = (number) => number.toLocaleString("en");
export const counted = (number, one, many = `${one}s`) => `${figure(number)} ${number === 1 ? one : many}`;

// Each quotation runs its own way, so that right-to-left words do not reorder the sentence.
export const sentence = (text) =>
  text.split(/(?<=“)(.*?)(?=”)/).map((part, n) => (n % 2 ? make("bdi", {}, part) : part));

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// The browser may refuse to keep anything, or run out of room.
export const memory = {
  works: true,
  all(prefix) {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
      return new Map(keys.map((key) => [key, JSON.parse(localStorage.getItem(key))]));
    } catch {
      this.works = false;
      return new Map();
    }
  },
  set(key, value) {
    try {
      if (value === undefined) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
    } catch {
      this.works = false;
    }
  },
};
