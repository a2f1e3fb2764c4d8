import { Edition } from "./edition.js";
import type { OriginAnswer } from "./origin.js";
import { type Decision, type Merge, type MergeFailure, needsMerge, type Prepared } from "./program.js";
import { Resident } from "./resident.js";
import { isFetch, unstored } from "./upstream.js";

// Clients choose the host, so the cache needs a bound on both counts.
const maxCachedHosts = 1024;
const maxHostLength = 260;

export type Merged = { edition?: Edition; warnings?: string[] } & Partial<MergeFailure>;

/** What Go has said so far of one policy. No method fails when Go does. */
export class Site {
  readonly prepared: Prepared;
  readonly production: Edition;
  readonly #staging: Edition | undefined;
  readonly #hosts = new Map<string, Edition>();
  readonly #go: Resident;
  /** The edition of every host in this environment, if they share one. */
  #only: Edition | undefined;

  /** Throws if the policy is invalid. */
  constructor(policy: string, environment: string, merge: boolean) {
    this.#go = new Resident({ policy, environment, merge });
    const program = this.#go.running();
    this.prepared = JSON.parse(program.prepared);
    const { production, staging, hostMatters } = this.prepared;
    this.production = new Edition(production, program.file(false), hostMatters);
    this.#staging = staging ? new Edition(staging, program.file(true), true) : undefined;
    this.#only = this.#onlyEditionIn(environment);
  }

  enter(environment: string): void {
    if (environment === this.#go.settings.environment) return;
    this.#hosts.clear();
    this.#only = this.#onlyEditionIn(environment);
    this.#go.settings.environment = environment;
    this.#go.ask((program) => program.enter(environment));
  }

  /** It does not ask Go, so that a staging environment is closed even if Go never answers. */
  #onlyEditionIn(environment: string): Edition | undefined {
    if (this.prepared.stagingEnvironments.includes(environment.toLowerCase())) return this.#staging;
    return this.prepared.hostMatters ? undefined : this.production;
  }

  /** Gives none if Go cannot run and the host is new. */
  editionOf(host: string): Edition | undefined {
    const known = this.#only ?? this.#hosts.get(host);
    if (known) return known;
    const isStaging = this.#go.ask((program) => program.isStaging(host));
    if (isStaging === undefined) return undefined;
    const edition = isStaging ? this.#staging : this.production;
    if (edition && host.length <= maxHostLength) {
      if (this.#hosts.size === maxCachedHosts) this.#hosts.clear();
      this.#hosts.set(host, edition);
    }
    return edition;
  }

  robots(request: Request, edition: Edition | undefined): Response | Promise<Response> {
    // Not even a new instance runs. Production is never closed by a guess, and a guess is never stored.
    if (!edition) return unstored(this.production.file());
    if (isFetch(request)) return edition.robots(request);
    return this.#go.handle(request.method).then((response) => response ?? edition.file());
  }

  /** Gives none if the decision depends on the host's merge, and that is undefined. */
  decide({ method, headers }: Request, edition: Edition, target: string, merge?: Merge | null): Decision | undefined {
    const { staging, varies } = edition.data;
    const usual = { refuse: false, noindex: staging };
    if (!varies) return usual;
    const request = `${method}\n${target}\n${headers.get("User-Agent") ?? ""}`;
    const decision = this.#go.ask((program) => program.decide(staging, request, merge));
    if (decision === needsMerge) return undefined;
    if (typeof decision === "string") return JSON.parse(decision);
    return decision === undefined ? usual : this.prepared.decisions[decision];
  }

  merge({ status, contentType, body }: OriginAnswer): Merged {
    const outcome = this.#go.ask((program) => program.merge(status, contentType, body));
    if (!outcome) return { failure: "worker.wasm does not run" };
    if ("failure" in outcome) return outcome;
    const { file, etag, hasBase, warnings } = outcome;
    const merge = { file, base: hasBase ? body : new Uint8Array() };
    return { edition: new Edition({ ...this.production.data, etag }, file, true, merge), warnings };
  }
}
