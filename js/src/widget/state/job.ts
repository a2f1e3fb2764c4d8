import type { Engine } from "../engine/client.js";
import type { Service } from "../engine/worker.js";

export interface JobHost {
  /** Runs a call on the engine once it has loaded. Gives undefined when it failed, which the host reports. */
  call<T>(run: (engine: Engine) => Promise<T>): Promise<T | undefined>;
  refresh(): void;
  /** Why the engine is of no use. */
  readonly failure?: string;
}

const same = (a: unknown, b: unknown): boolean =>
  a === b || (Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((one, at) => same(one, b[at])));

/**
 * One of the engine's functions, for views to ask as they render. So nothing is worked out that is not on show.
 * While it is busy it takes no inputs: each result brings a render, which asks again with the latest.
 */
export class Job<Name extends keyof Service, Result = Awaited<ReturnType<Service[Name]>>> {
  /** The last result, which may be of earlier inputs. */
  latest?: Result;
  busy = false;
  #answered?: unknown[];

  constructor(
    private readonly host: JobHost,
    private readonly name: Name,
    /** Called with each result, whether or not its inputs are still the latest. */
    private readonly done?: (result: Result) => void,
  ) {}

  /** The engine refused the inputs last asked for. */
  get failed(): boolean {
    return !this.busy && this.#answered !== undefined && this.latest === undefined;
  }

  /** The result for these inputs, if it is there. */
  resultFor(...inputs: Parameters<Service[Name]>): Result | undefined {
    return same(inputs, this.#answered) ? this.latest : undefined;
  }

  /** As `resultFor`, and sets the engine to work if need be. */
  ask(...inputs: Parameters<Service[Name]>): Result | undefined {
    if (!this.busy && !this.host.failure && !same(inputs, this.#answered)) void this.#run(inputs);
    return this.resultFor(...inputs);
  }

  forget(): void {
    this.latest = this.#answered = undefined;
  }

  async #run(inputs: unknown[]): Promise<void> {
    this.busy = true;
    const result = await this.host.call<Result>((engine) => Reflect.apply(engine[this.name], engine, inputs));
    this.busy = false;
    if (this.host.failure) return;
    this.latest = result;
    this.#answered = inputs;
    if (result !== undefined) this.done?.(result);
    this.host.refresh();
  }
}
