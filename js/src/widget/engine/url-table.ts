import { dsvFormat } from "d3-dsv";
import { Refusal } from "./refusal.js";

export const isAddress = (text: string): boolean => /^(\/(?!\/)|https?:\/\/[^/])/i.test(text);

/** What spreadsheets and crawlers call a column of URLs, the surest first. */
const HEADINGS =
  "url,urls,address,page url,loc,top pages,landing page,page,pages,page path,path,paths,uri,link,links".split(",");

/** How far down the first address may be, below titles and a header. */
const TOP_LINES = 30;

type Row = readonly string[];

const holdsAddress = (cell: string) => isAddress(cell.trim());
const isComment = (row: Row) => row[0]?.trim().startsWith("#") ?? false;

function headedColumn(row: Row): number {
  const names = row.map((cell) => cell.trim().toLowerCase());
  return HEADINGS.map((heading) => names.indexOf(heading)).find((column) => column >= 0) ?? -1;
}

interface Layout {
  delimiter: string;
  column: number;
  width: number;
  /** How many rows are titles and a known header. */
  headRows: number;
}

/** The table that a delimiter makes of the top of a list, if it makes one. */
function layoutBy(delimiter: string, top: string, isCsv: boolean): Layout | undefined {
  const rows = dsvFormat(delimiter).parseRows(top);
  const first = rows.find((row) => row.some(holdsAddress));
  if (!first) return undefined;
  const above = rows.slice(0, rows.indexOf(first));
  const known = above.findLast((row) => headedColumn(row) >= 0);
  const header = known ?? (first.length > 1 ? above.findLast((row) => !isComment(row)) : undefined);
  const column = known ? headedColumn(known) : first.findIndex(holdsAddress);
  const { length: width } = header ?? first;
  // An address may hold commas, so a row that starts with one is split only for a further reason.
  if (width < 2 || !(header || isCsv || column > 0 || delimiter === "\t")) return undefined;
  return { delimiter, column, width, headRows: known ? above.indexOf(known) + 1 : 0 };
}

/** The entries of a list with one on each line, or of a table's URL column, without headings and comments. */
export function entriesIn(lines: readonly string[], isCsv: boolean): string[] {
  const top = lines.slice(0, TOP_LINES).join("\n");
  const layouts = [..."\t;,"].flatMap((delimiter) => layoutBy(delimiter, top, isCsv) ?? []);
  const [widest] = layouts.sort((a, b) => b.width - a.width);
  if (widest) return columnOf(lines.join("\n"), widest);
  const entries = lines.map((line) => line.trim().replace(/^"(.*)"$/, "$1")).filter((entry) => !isComment([entry]));
  return headedColumn(entries.slice(0, 1)) === 0 ? entries.slice(1) : entries;
}

/** A last row that no list has. A quote that is never closed takes it into a cell, with all rows between. */
const END = "\0end";

function columnOf(text: string, { delimiter, column, width, headRows }: Layout): string[] {
  // Only the one cell of each row is kept, as an export can have hundreds.
  const kept = dsvFormat(delimiter).parseRows(`${text}\n${END}\n`, (row, index) => {
    if (index < headRows || row[0] === END) return undefined;
    const whole = () => row.join(delimiter);
    // A row too short to have the column is reported as skipped, where an empty cell is not.
    const entry = row[column]?.trim() ?? whole();
    if (isComment(row) && !isAddress(entry)) return undefined;
    if (row.at(-1)?.includes(END) || entry.includes("\n") || row.slice(width).some((cell) => cell.trim() !== "")) {
      throw new Refusal("urls.badRow", { row: whole().split("\n")[0]?.slice(0, 60) ?? "" });
    }
    return { entry };
  });
  return kept.map(({ entry }) => entry);
}
