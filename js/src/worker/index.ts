import { policyJSON } from "../policy-json.js";
import type { Policy } from "../types.js";
import { type Edition, responder } from "./edition.js";
import { Merges } from "./merges.js";
import type { Ask } from "./origin.js";
import type { Decision } from "./program.js";
import { Site } from "./site.js";
import { type Handler, hopHeader, hopMark, isFetch, unstored, upstreamOf, withTags } from "./upstream.js";

export { CrawlrulesError, LoadError, PolicyError } from "../errors.js";
export type { Policy } from "../types.js";
export type { Fetch, Handler } from "./upstream.js";

export interface WorkerOptions<Env = unknown, Context = unknown> {
  /** Answers every request but those for /robots.txt. By default they go to the origin. */
  handler?: Handler<Env, Context> | undefined;
  /** A name that `staging.environments` may list, or a function that reads it from `env`. */
  environment?: string | ((env: Env) => string | undefined) | undefined;
  /** "merge" adds the policy to the robots.txt that the origin or the handler serves. By default it replaces that file. */
  origin?: "merge" | "replace" | undefined;
}

export interface RobotsWorker<Env = unknown, Context = unknown> {
  fetch(request: Request, env: Env, ctx: Context): Response | Promise<Response>;
}

const robotsTarget = /^\/robots\.txt(?:\?|$)/;

/**
 * Makes a Worker that serves a policy's robots.txt, and applies `noindex`, `indexing`, `staging` and `enforce` to other requests.
 * Call it in global scope: there a bad policy throws a PolicyError at deploy, and not on a crawler's request.
 */
export function robotsWorker<Env = unknown, Context = unknown>(
  policy: Policy,
  options: WorkerOptions<Env, Context> = {},
): RobotsWorker<Env, Context> {
  const { handler, environment = "", origin } = checked(options);
  const upstream = upstreamOf(handler);
  const site = new Site(policyJSON(policy), typeof environment === "string" ? environment : "", origin === "merge");
  const enterEnvironment = typeof environment === "string" ? undefined : follow(environment, site);
  const merges = origin === "merge" ? new Merges(site) : undefined;
  const [refusal, unavailable] = [responder(site.prepared.refusal), responder(site.prepared.unavailable)];

  function pass(decision: Decision | undefined, { data }: Edition, request: Request, ask: Ask) {
    const response = decision?.refuse ? refusal() : ask(request);
    if (!decision?.noindex && !decision?.forAll && !decision?.forNamed) return response;
    return Promise.resolve(response).then((page) => withTags(page, decision, data.staging));
  }

  async function mergedRobots(all: Merges, name: string, request: Request, ask: Ask, ctx: Context) {
    // The Worker's own request for the base has come back to it.
    if (request.headers.get(hopHeader) === hopMark(request)) return unstored(await ask(request));
    const merged = await all.get(name, ask, ctx);
    if (merged?.merge) return merged.robots(request);
    const forVisitor = merged && (await all.askAs(request, name, ask));
    return forVisitor ? unstored(forVisitor.robots(request)) : unavailable();
  }

  return {
    fetch(request, env, ctx) {
      enterEnvironment?.(env);
      // A request's URL is already normalised, and parsing it again would be the largest cost here.
      const { url } = request;
      const hostStart = url.indexOf("//") + 2;
      const pathStart = url.indexOf("/", hostStart);
      const edition = site.editionOf(url.slice(hostStart, pathStart));
      const target = url.slice(pathStart);
      const name = url.slice(0, pathStart);
      const ask: Ask = (onward) => upstream(onward, env, ctx);
      const fresh = merges?.fresh(name);
      if (robotsTarget.test(target)) {
        if (merges && !edition) return unavailable();
        // Staging's files never depend on the origin's.
        if (!merges || edition !== site.production || !isFetch(request)) return site.robots(request, edition);
        return fresh?.merge ? fresh.robots(request) : mergedRobots(merges, name, request, ask, ctx);
      }
      if (!edition) return ask(request);
      const decision = site.decide(request, edition, target, fresh?.merge);
      if (decision || !merges) return pass(decision, edition, request, ask);
      // If no merge succeeds the policy's own file decides, as every merge disallows what that does.
      return merges
        .get(name, ask, ctx)
        .then((merged) => pass(site.decide(request, edition, target, merged?.merge ?? null), edition, request, ask));
    },
  };
}

function checked<Env, Context>(options: WorkerOptions<Env, Context>): WorkerOptions<Env, Context> {
  const expected = "robotsWorker takes the options { handler, environment, origin }";
  if (typeof options !== "object" || options === null) throw new TypeError(expected);
  // An app given in place of the options may inherit its fetch.
  const keys = "fetch" in options ? ["fetch"] : Object.keys(options);
  const unknown = keys.find((key) => !["handler", "environment", "origin"].includes(key));
  if (unknown !== undefined) throw new TypeError(`${expected}, and not ${JSON.stringify(unknown)}`);
  if (!["undefined", "string", "function"].includes(typeof options.environment)) {
    throw new TypeError("robotsWorker: environment must be a string, or a function of env");
  }
  if (![undefined, "merge", "replace"].includes(options.origin))
    throw new TypeError('robotsWorker: origin must be "merge" or "replace"');
  return options;
}

/** A fault in the user's function must not turn /robots.txt into a 5xx, so it leaves the environment as it was. */
function follow<Env>(environment: (env: Env) => string | undefined, site: Site): (env: Env) => void {
  let reported = false;
  return (env) => {
    try {
      const name = environment(env) ?? "";
      if (typeof name !== "string") throw new TypeError(`it returned a value of type ${typeof name}`);
      site.enter(name);
    } catch (error) {
      if (!reported) console.error("crawlrules: the environment function failed, and is ignored:", error);
      reported = true;
    }
  };
}
