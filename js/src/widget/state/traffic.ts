import type { LogOptions } from "../../log-types.js";
import type { TrafficReport } from "../engine/traffic.js";
import { readList } from "../keypath.js";
import { LogReading } from "./log-reading.js";
import { Part } from "./part.js";

export type LogChoices = Pick<LogOptions, "changed" | "since" | "until" | "host">;

/** The logs that were opened, judged by the file that was opened and by the current one. None of it is work to save. */
export class Traffic extends Part {
  files: readonly File[] = [];
  choices: LogChoices = {};
  reading?: LogReading;
  /** Savings from a sample could miss a page, so the logs are then read once more, for this very file. */
  recount?: { proposed: Uint8Array; reading: LogReading };
  query = "";
  /** The ids of the rows that show their details. */
  readonly expanded = new Set<string>();
  /** The file that the requests are judged by. */
  #robots?: Uint8Array;

  /** It may be of an earlier state of the current file. */
  get report(): TrafficReport | undefined {
    const [first, again] = [this.reading, this.recount?.reading].map((reading) => reading?.report.latest);
    // A log that has grown since it was opened cannot be read again.
    return again?.requests === first?.requests ? again : first;
  }

  /** Whether `report` is of the current file as it is now. */
  get upToDate(): boolean {
    const { bytes } = this.current;
    return Boolean(bytes && this.reading?.report.resultFor(bytes));
  }

  open(files: readonly File[]): void {
    this.close();
    this.files = files;
    const [site = ""] = readList(this.store.work.policy, ["site"]);
    const host = URL.canParse(site) ? new URL(site).hostname : "";
    // A server on this machine stands in for a site of another name.
    if (/\.\D+$/.test(host)) this.choose({ host });
  }

  close(): void {
    this.files = [];
    this.choices = { changed: this.choices.changed };
    this.query = "";
    this.store.shorten("crawlers", "offences", "hasty");
    this.expanded.clear();
    this.stop();
  }

  choose(choices: LogChoices): void {
    this.choices = { ...this.choices, ...choices };
    this.stop();
  }

  /** The next render of the view reads the logs afresh. */
  stop(): void {
    this.reading?.stop();
    this.recount?.reading.stop();
    this.reading = this.recount = undefined;
    this.store.refresh();
  }

  toggle(id: string): void {
    if (!this.expanded.delete(id)) this.expanded.add(id);
    this.store.refresh();
  }

  /** Runs before each render of the view. */
  readIfDue(): void {
    const { current, store } = this;
    if (this.files.length === 0) return;
    const robots = store.work.original?.bytes;
    // The date was that of another file.
    if (robots !== this.#robots) this.choose({ changed: undefined });
    this.#robots = robots;
    this.reading ??= new LogReading(store, this.files, { ...this.choices, robots, replay: true });
    // The switches will need it, and it can be made while the logs are read.
    void current.imported;
    if (this.reading.damage && (current.shown || current.stale)) this.reading.report.ask(current.shown);
    this.#countAgain(current.shown);
  }

  #countAgain(proposed: Uint8Array | undefined): void {
    if (this.recount?.proposed !== proposed) {
      this.recount?.reading.stop();
      this.recount = undefined;
    }
    if (proposed && this.reading?.report.resultFor(proposed)?.crawlers.some(({ estimated }) => estimated)) {
      const options = { ...this.choices, robots: this.#robots, proposed };
      this.recount ??= { proposed, reading: new LogReading(this.store, this.files, options) };
      if (this.recount.reading.damage) this.recount.reading.report.ask(undefined);
    }
  }
}
