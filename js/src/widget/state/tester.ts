import type { Cell, Explanation, Grid } from "../engine/grid.js";
import { MAX_AGENTS } from "../limits.js";
import { rememberLast } from "../remember.js";
import { copy, download } from "./hand-over.js";
import { Job } from "./job.js";
import { Part } from "./part.js";
import type { Display } from "./work.js";

const PER_PAGE = { rows: 25, columns: MAX_AGENTS };

const RESULTS_NAME = "verdicts.csv";

const rowsPassing = rememberLast(({ urls, blockedForAny }: Grid, onlyBlocked: boolean, wanted: string) =>
  [...urls.keys()].filter(
    (row) => (!onlyBlocked || blockedForAny[row]) && (wanted === "" || urls[row]?.toLowerCase().includes(wanted)),
  ),
);

/** Pages by crawlers, for the current file. */
export class Tester extends Part {
  chosen?: Cell;
  /** Which page of rows, and of columns, is on show. */
  readonly #pages = { rows: 0, columns: 0 };
  readonly #grid = new Job(this.store, "grid");
  readonly #explanation = new Job(this.store, "explain");

  /** It may be of earlier inputs, while `busy`. */
  get grid(): Grid | undefined {
    const { urls, agents } = this.store.work;
    if (this.current.shown) this.#grid.ask(this.current.shown, urls, agents);
    return this.#grid.latest;
  }

  get busy(): boolean {
    return this.#grid.busy || (!this.current.bytes && !this.current.stale);
  }

  get explanation(): Explanation | undefined {
    const { chosen, grid, current } = this;
    if (!chosen || !grid?.columns.some(({ agent }) => agent === chosen.agent) || !grid.urls.includes(chosen.url))
      return undefined;
    if (current.shown) this.#explanation.ask(current.shown, chosen);
    return this.#explanation.latest;
  }

  /** The places in `grid.urls` of the rows that pass the filters. */
  passing(grid: Grid): readonly number[] {
    const { onlyBlocked, filter } = this.store.display;
    return rowsPassing(grid, onlyBlocked, filter.trim().toLowerCase());
  }

  /** The part of the rows or of the columns that is on show. */
  page<T>(axis: "rows" | "columns", all: readonly T[]): { shown: T[]; first: number; total: number } {
    const size = PER_PAGE[axis];
    this.#pages[axis] = Math.max(0, Math.min(this.#pages[axis], Math.ceil(all.length / size) - 1));
    const first = this.#pages[axis] * size;
    return { shown: all.slice(first, first + size), first, total: all.length };
  }

  /** Changes which rows are on show, from their first page. */
  filter(choices: Partial<Pick<Display, "onlyBlocked" | "filter">>): void {
    this.#pages.rows = 0;
    this.store.changeDisplay(choices);
  }

  turnPage(axis: "rows" | "columns", step: number): void {
    this.#pages[axis] += step;
    this.store.refresh();
  }

  /** The notice goes, to leave the room to the reason. */
  choose(cell: Cell): void {
    this.chosen = cell;
    this.store.tell(undefined);
  }

  typeUrls(urls: string): void {
    this.store.edit("urls", { urls }, { field: "urls" });
  }

  setAgents(agents: readonly string[]): void {
    this.store.edit("agents", { agents: [...new Set(agents)].slice(0, MAX_AGENTS) });
    if (agents.length > MAX_AGENTS) {
      this.store.tell({ key: "test.tooManyAgents", values: { limit: MAX_AGENTS }, failure: true });
    }
  }

  async open(file: File): Promise<void> {
    const list = await this.store.call((engine) => engine.readUrlFile(file));
    if (!list) return;
    const values = { name: file.name, count: list.urls.length };
    if (list.urls.length === 0) {
      return this.store.tell({ ...(list.notes[0] ?? { key: "urls.none", values }), failure: true });
    }
    const notice = list.notes.find(({ key }) => key !== "urls.severalHosts") ?? { key: "test.opened", values };
    this.filter({ filter: "" });
    // Under this header, no URL is taken for several columns.
    const header = list.urls.some((url) => /[,;| ]/.test(url)) ? "URL\n" : "";
    this.store.edit("urls", { urls: header + list.urls.join("\n") }, { notice });
  }

  copyResults(): Promise<void> {
    return copy(this.store, RESULTS_NAME, this.#results());
  }

  async downloadResults(): Promise<void> {
    const csv = await this.#results();
    // Without the byte order mark, Excel reads the file in a local encoding.
    if (csv) download(this.store, RESULTS_NAME, new Blob(["\uFEFF", csv]));
  }

  /** Every row that passes the filters, as CSV. */
  async #results(): Promise<Blob | undefined> {
    const { grid } = this;
    return grid && this.store.call((engine) => engine.resultsAsCsv(grid, Uint32Array.from(this.passing(grid))));
  }
}
