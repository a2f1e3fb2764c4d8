import type { LogSuggestion } from "../../log-types.js";
import { findCrawler, purposesIn } from "../catalogue.js";
import { withoutEntry } from "../comments.js";
import { readEntries, readList, sameName, write } from "../keypath.js";
import { Part } from "./part.js";
import { closesSite, opensClosedSite, type Switches, switchesOf } from "./switches.js";
import type { PolicySource } from "./work.js";

/** Whether a group can be for this name alone. */
export const canBeNamed = (name: string): boolean => /^\w[\w. -]*$/.test(name) && purposesIn(name).length === 0;

const namedIn = (group: unknown, name: string) => readList(group, ["agents"]).some((agent) => sameName(agent, name));

const hasExceptions = (group: unknown) => readList(group, ["allow"]).length > 0;

/** Allow and Block for any crawler of a log. They edit the current file, whatever other work the form holds. */
export class CrawlerSwitches extends Part {
  /** False while a hand-written file is being imported. */
  get ready(): boolean {
    return this.current.source !== undefined;
  }

  blocks(name: string): boolean {
    const switches = this.#switches;
    const crawler = findCrawler(name);
    if (crawler) return switches.blocks(crawler);
    const own = readEntries(switches.policy, ["groups"]).filter((group) => namedIn(group, name));
    return own.some(closesSite) ? !own.some(hasExceptions) : switches.closed && !own.some(opensClosedSite);
  }

  flip(name: string, blocked: boolean): void {
    const crawler = findCrawler(name);
    if (crawler) this.#edit({ policy: this.#switches.withCrawler(crawler, blocked).policy });
    else this.#edit(this.#withOwnGroup(name, blocked));
  }

  follows({ disallow, agents: [agent = ""] }: LogSuggestion): boolean {
    const blocked = readList(this.#source.policy, ["disallow"]);
    return disallow ? disallow.every((pattern) => blocked.includes(pattern)) : this.blocks(agent);
  }

  follow({ disallow, agents: [agent = ""] }: LogSuggestion): void {
    const { policy } = this.#source;
    const patterns = disallow && [...new Set([...readList(policy, ["disallow"]), ...disallow])];
    if (patterns) this.#edit({ policy: write(policy, ["disallow"], patterns) });
    else this.flip(agent, true);
  }

  get #source(): PolicySource {
    return this.current.source ?? this.store.work;
  }

  get #switches(): Switches {
    return switchesOf(this.#source.policy);
  }

  /** `block` and `except` take only the catalogue's names. Another leaves the groups that say the opposite. */
  #withOwnGroup(name: string, blocked: boolean): PolicySource {
    let { policy, comments } = this.#source;
    for (const [index, group] of [...readEntries(policy, ["groups"]).entries()].reverse()) {
      if (!namedIn(group, name) || !(blocked ? hasExceptions(group) : closesSite(group))) continue;
      const others = readList(group, ["agents"]).filter((agent) => !sameName(agent, name));
      const rest = others.length > 0 ? write(group, ["agents"], others) : undefined;
      policy = write(policy, ["groups", index], rest);
      if (!rest) comments = withoutEntry(comments, "groups", index);
    }
    if (blocked !== this.#switches.closed) {
      const group = { agents: [name], ...(blocked ? { inherit: false, disallow: ["/"] } : { allow: ["/"] }) };
      policy = write(policy, ["groups", readEntries(policy, ["groups"]).length], group);
    }
    return { policy, comments };
  }

  #edit(changes: Partial<PolicySource>): void {
    const { imported, isBuilt } = this.current;
    if (isBuilt) this.store.edit("policy", changes);
    else if (imported) this.current.adopt({ ...imported, ...changes });
  }
}
