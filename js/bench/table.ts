export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** Prints a row, and returns `met`. */
export function report(name: string, figures: readonly string[], target = "", met = true): boolean {
  const cells = figures.map((figure) => figure.padStart(18)).join("");
  console.log(`${name.padEnd(44)}${cells.padEnd(54)}  ${target}${met ? "" : "  MISSED"}`.trimEnd());
  return met;
}

/** Prints columns that have the same rows, to three significant digits. */
export function reportColumns(title: string, columns: Record<string, Record<string, number>>): void {
  const all = Object.values(columns);
  report(title, Object.keys(columns));
  for (const row of Object.keys(all[0] ?? {})) {
    const figures = all.map((column) => String(Number(column[row]?.toPrecision(3))));
    report(row, figures);
  }
}
