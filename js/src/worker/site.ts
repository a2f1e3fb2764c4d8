import type { Answer, Decision, EditionData, Prepared } from "./program.js";
import { Resident } from "./resident.js";

// Clients choose the host, so the cache needs a bound on both counts.
const maxCachedHosts = 1024;
const maxHostLength = 260;

/** An answer that is encoded and parsed once, and only copied for each response. */
class StoredAnswer {
  readonly #body: Uint8Array<ArrayBuffer> | null;
  readonly #init: ResponseInit;

  constructor({ status, headers, body }: Answer) {
    this.#body = body === undefined ? null : new TextEncoder().encode(body);
    // workerd copies another response's status and headers faster than it reads an object.
    this.#init = new Response(null, { status, headers });
  }

  respond(): Response {
    return new Response(this.#body, this.#init);
  }
}

class Edition {
  readonly file: StoredAnswer;
  readonly answers: StoredAnswer[];
  /** Positions in `answers`, by method and then by If-None-Match. */
  readonly positions = new Map<string, Map<string, number>>();

  constructor(
    readonly data: EditionData,
    readonly position: number,
  ) {
    this.file = new StoredAnswer(data.robots[0]);
    this.answers = [this.file, ...data.robots.slice(1).map((answer) => new StoredAnswer(answer))];
    for (const [i, { method, ifNoneMatch }] of data.robots.entries()) {
      this.positions.set(method, (this.positions.get(method) ?? new Map()).set(ifNoneMatch, i));
    }
  }
}

/** What Go has said so far of one policy. No method fails when Go does. */
export class Site {
  readonly refusal: StoredAnswer;
  readonly #prepared: Prepared;
  readonly #editions: Edition[];
  readonly #hosts = new Map<string, Edition>();
  readonly #go: Resident;
  /** The edition of every host in this environment, if they share one. */
  #only: Edition | undefined;

  constructor(policy: string, environment: string) {
    this.#go = new Resident(policy, environment);
    this.#prepared = this.#go.prepared;
    this.refusal = new StoredAnswer(this.#prepared.refusal);
    this.#editions = this.#prepared.editions.map((data, position) => new Edition(data, position));
    this.#only = this.#editions[this.#go.enter(environment)];
  }

  enter(environment: string): void {
    if (environment === this.#go.environment) return;
    this.#hosts.clear();
    this.#only = this.#editions[this.#go.enter(environment)];
  }

  robots(request: Request, host: string): Response | Promise<Response> {
    const edition = this.#editionOf(host);
    if (!edition) {
      // Not even a new instance runs. Production is never closed by a guess, and a guess is never stored.
      const [file] = this.#prepared.editions[0].robots;
      return new Response(file.body, { headers: { ...file.headers, "Cache-Control": "no-store" } });
    }
    const { method } = request;
    const byTag = edition.positions.get(method);
    if (!byTag) return this.#go.handle(edition.position, method).then((response) => response ?? edition.file.respond());
    const ifNoneMatch = request.headers.get("If-None-Match") ?? "";
    const answer =
      byTag.get(ifNoneMatch) ?? this.#go.ask((program) => program.revalidate(edition.position, method, ifNoneMatch));
    return (edition.answers[answer] ?? edition.file).respond();
  }

  /** Gives no decision if Go cannot run and the host is new. */
  decide(request: Request, host: string, target: string): Decision | undefined {
    const edition = this.#editionOf(host);
    if (!edition?.data.varies) return edition?.data.usual;
    const userAgent = request.headers.get("User-Agent") ?? "";
    const decision = this.#go.ask((program) => program.decide(edition.position, userAgent, target));
    return this.#prepared.decisions[decision] ?? edition.data.usual;
  }

  #editionOf(host: string): Edition | undefined {
    const known = this.#only ?? this.#hosts.get(host);
    if (known) return known;
    const edition = this.#editions[this.#go.ask((program) => program.pick(host))];
    if (edition && host.length <= maxHostLength) {
      if (this.#hosts.size === maxCachedHosts) this.#hosts.clear();
      this.#hosts.set(host, edition);
    }
    return edition;
  }
}
