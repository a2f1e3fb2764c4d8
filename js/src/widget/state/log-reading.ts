import { proxy } from "comlink";
import type { LogOptions } from "../../log-types.js";
import { type Engine, startEngine } from "../engine/client.js";
import type { Message } from "../labels.js";
import { Job, type JobHost } from "./job.js";
import { causeOf, type Store } from "./store.js";

/** One pass over some logs. It has a Web Worker of its own, so that the file is still written as one types. */
export class LogReading implements JobHost {
  /** Of the files as they are stored. */
  bytesRead = 0;
  /** The files that could not be read to their end. It is set once all have been read. */
  damage?: Message[];
  failure?: string;
  readonly report = new Job(this, "trafficReport");
  readonly #stop = new AbortController();
  readonly #engine: Promise<Engine>;

  constructor(
    private readonly store: Store,
    files: readonly File[],
    options: LogOptions,
  ) {
    this.#engine = startEngine(store.host.wasm, this.#stop.signal);
    const onProgress = proxy((bytes: number) => {
      this.bytesRead = bytes;
      this.refresh();
    });
    void this.call(async (engine) => {
      this.damage = await engine.readLogs(files, options, onProgress);
      this.refresh();
    });
  }

  async call<T>(run: (engine: Engine) => Promise<T>): Promise<T | undefined> {
    try {
      return await run(await this.#engine);
    } catch (error) {
      this.failure = causeOf(error);
      this.refresh();
      return undefined;
    }
  }

  refresh(): void {
    if (this.store.view === "traffic") this.store.refresh();
  }

  /** Ends the Web Worker, and with it all that is known of the logs. */
  stop(): void {
    this.#stop.abort();
  }
}
