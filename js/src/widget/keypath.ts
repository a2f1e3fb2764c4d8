// The form reads and writes a policy in place, as it was given: keys in any case, a string for a list of one, and
// keys that it does not know. Whether all that is valid is for the core to say.

/** The keys that a robots.txt, with the site that serves it, can speak for. An import replaces these and keeps the rest. */
export const IMPORTED_KEYS =
  "comment site presets disallow allow block except crawlDelay sitemaps extra signals groups".split(" ");

export const POLICY_KEYS = [...IMPORTED_KEYS, "expect", "noindex", "indexing", "enforce", "staging", "$schema"];

/** Of a file that may hold a policy. */
export const POLICY_NAME = /\.(toml|ya?ml|json|m?js)$/i;

/** Names in a policy ignore case. */
export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export type KeyPath = readonly (string | number)[];

/** The spelling of `Problem.key`, such as `groups[0].disallow`. */
export const keyOf = (path: KeyPath): string =>
  path.map((step, index) => (typeof step === "number" ? `[${step}]` : index > 0 ? `.${step}` : step)).join("");

export const pathOf = (key: string): KeyPath =>
  (key.match(/\[\d+\]|[^.[]+/g) ?? []).map((step) => (step.startsWith("[") ? Number(step.slice(1, -1)) : step));

export const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const spelling = (table: object, name: string) => Object.keys(table).find((key) => sameName(key, name)) ?? name;

export function read(value: unknown, path: KeyPath): unknown {
  return path.reduce((parent, step) => {
    if (typeof step === "number") return Array.isArray(parent) ? parent[step] : undefined;
    return isTable(parent) ? parent[spelling(parent, step)] : undefined;
  }, value);
}

export function readEntries(value: unknown, path: KeyPath): readonly unknown[] {
  const found = read(value, path);
  return Array.isArray(found) ? found : [];
}

export function readList(value: unknown, path: KeyPath): string[] {
  const found = read(value, path) ?? [];
  return (Array.isArray(found) ? found : [found]).map((entry) =>
    typeof entry === "string" ? entry : JSON.stringify(entry),
  );
}

const isEmpty = (value: unknown) =>
  value === undefined || value === "" || (typeof value === "object" && Object.keys(value ?? {}).length === 0);

/**
 * Returns a copy with one value replaced. An empty value removes its key. An emptied entry of a list goes only if it
 * is the last, so that the others keep their fields; undefined removes any.
 */
export function write<T>(parent: T, path: KeyPath, value: unknown): T;
export function write(parent: unknown, [step, ...rest]: KeyPath, value: unknown): unknown {
  if (step === undefined) return value;
  if (typeof step === "number") {
    const list = Array.isArray(parent) ? parent : [];
    const entry = write(list[step], rest, value);
    const gone = entry === undefined || (isEmpty(entry) && step >= list.length - 1);
    return gone ? list.toSpliced(step, 1) : list.toSpliced(step, 1, entry);
  }
  const table = isTable(parent) ? parent : {};
  const name = spelling(table, step);
  const entry = write(table[name], rest, value);
  const { [name]: _old, ...others } = table;
  return isEmpty(entry) ? others : { ...table, [name]: entry };
}
