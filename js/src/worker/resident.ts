import { type Program, type Settings, start } from "./program.js";

/** A question that fails is put once more, to a new instance. */
const TRIES = 2;

const exited = "the Go program has exited";

/** The Go instance of one policy. One that fails is replaced, as its state can no longer be trusted. */
export class Resident {
  #program: Program | undefined;

  constructor(readonly settings: Settings) {}

  running(): Program {
    this.#program ??= start(this.settings);
    return this.#program;
  }

  /** Gives none if Go cannot answer. */
  ask<Answer>(question: (program: Program) => Answer): Answer | undefined {
    for (let tries = 0; tries < TRIES; tries++) {
      try {
        const answer = question(this.running());
        if (answer === undefined || answer === null) throw new Error(exited);
        return answer;
      } catch (error) {
        this.#drop(error);
      }
    }
    return undefined;
  }

  /** The http.Handler's answer for /robots.txt, if Go can give it. */
  async handle(method: string): Promise<Response | undefined> {
    const request = new Request("https://worker/robots.txt", { method });
    for (let tries = 0; tries < TRIES; tries++) {
      try {
        // Go has answered by the time that the call returns, or it has exited and never will.
        const response = await Promise.race([this.running().handleRequest(request), undefined]);
        if (!response) throw new Error(exited);
        return response;
      } catch (error) {
        this.#drop(error);
      }
    }
    return undefined;
  }

  #drop(error: unknown): void {
    this.#program = undefined;
    console.error("crawlrules: worker.wasm failed, and is started afresh:", error);
  }
}
