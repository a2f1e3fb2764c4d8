import type { Policy, Preset, Purpose } from "../../types.js";
import { AI_PURPOSES, CRAWLERS, type Crawler, crawlersOf, findPreset, purposesIn, STANCES } from "../catalogue.js";
import { read, readEntries, readList, sameName, write } from "../keypath.js";
import { rememberLast } from "../remember.js";

const without = (words: readonly string[], ...unwanted: readonly string[]) =>
  words.filter((word) => !unwanted.some((other) => sameName(word, other)));

/** What a list such as `block` or `except` picks. */
class Selection {
  readonly purposes: Set<Purpose>;
  readonly #names: Set<string>;

  constructor(words: readonly string[]) {
    this.purposes = new Set(words.flatMap(purposesIn));
    this.#names = new Set(words.map((word) => word.toLowerCase()));
  }

  names(token: string): boolean {
    return this.#names.has(token.toLowerCase());
  }

  holds(crawler: Crawler): boolean {
    return this.names(crawler.token) || crawler.purposes.some((p) => this.purposes.has(p));
  }
}

function crawlersPicked(word: string): Crawler[] {
  const selection = new Selection([word]);
  return CRAWLERS.filter((crawler) => selection.holds(crawler));
}

/** Takes a purpose out of a list, with its crawlers, and spells out an "ai" that held it. */
function dropPurpose(words: readonly string[], purpose: Purpose): string[] {
  const spelled = words.flatMap<string>((word) => (purposesIn(word).includes(purpose) ? purposesIn(word) : [word]));
  return without(spelled, purpose, ...crawlersOf(purpose).map((crawler) => crawler.token));
}

/** Takes a crawler out of a list, and names the other crawlers of a purpose that held it. */
function dropCrawler(words: readonly string[], crawler: Crawler): string[] {
  const spelled = words.flatMap((word) => {
    const purposes = purposesIn(word);
    if (!purposes.some((purpose) => crawler.purposes.includes(purpose))) return [word];
    return purposes.flatMap((p) => (crawler.purposes.includes(p) ? crawlersOf(p).map((c) => c.token) : [p]));
  });
  return without([...new Set(spelled)], crawler.token);
}

export const closesSite = (group: unknown): boolean =>
  readList(group, ["disallow"]).some((rule) => /^(\/|\/?\*)$/.test(rule));

export const opensClosedSite = (group: unknown): boolean =>
  readList(group, ["allow"]).length > 0 || (read(group, ["inherit"]) === false && !closesSite(group));

type Lists = Partial<Record<"presets" | "block" | "except", readonly string[]>>;

/**
 * The Allow and Block switches, as a view of `presets`, `block` and `except`. They show what the policy states, also
 * before the core has loaded; what the file then does to a crawler is asked of the core.
 */
export class Switches {
  readonly #presets: string[];
  readonly #block: string[];
  readonly #except: string[];
  readonly #blocked: Selection;
  readonly #excepted: Selection;
  readonly #admitted: Selection;
  /** Those whose group opens some of a closed site to them. */
  readonly #letIn: Selection;
  readonly closed: boolean;

  constructor(readonly policy: Policy) {
    this.#presets = readList(policy, ["presets"]);
    this.#block = readList(policy, ["block"]);
    this.#except = readList(policy, ["except"]);
    const presets = this.#presets.flatMap((name) => findPreset(name) ?? []);
    this.#blocked = new Selection([...this.#block, ...presets.flatMap((preset) => preset.block ?? [])]);
    this.#excepted = new Selection(this.#except);
    this.#admitted = new Selection(presets.flatMap((preset) => preset.admit ?? []));
    this.closed = presets.some((preset) => preset.close);
    const groups = this.closed ? readEntries(policy, ["groups"]) : [];
    this.#letIn = new Selection(groups.filter(opensClosedSite).flatMap((group) => readList(group, ["agents"])));
  }

  uses(preset: Preset): boolean {
    return this.#presets.some((name) => sameName(name, preset.name));
  }

  takesStance(stance: Preset): boolean {
    if (stance.block || stance.close) return this.uses(stance);
    const hasRules =
      readList(this.policy, ["disallow"]).length > 0 ||
      readEntries(this.policy, ["groups"]).some((group) => readList(group, ["disallow"]).length > 0) ||
      this.#presets.some((name) => findPreset(name)?.disallow);
    return !hasRules && !CRAWLERS.some((crawler) => this.blocks(crawler));
  }

  /** Whether a group's crawlers get nothing from it, because it keeps the shared rules of a closed site. */
  shutsOut(group: unknown): boolean {
    if (!this.closed || read(group, ["inherit"]) === false || opensClosedSite(group)) return false;
    return readList(group, ["agents"]).some((name) => {
      const crawlers = crawlersPicked(name);
      return crawlers.length > 0 ? crawlers.some((crawler) => this.blocks(crawler)) : !this.#excepted.names(name);
    });
  }

  /** The crawlers that are switched one by one here, and no longer in another policy. */
  choicesLostIn(policy: Policy): string[] {
    const kept = ["block", "except"].flatMap((key) => readList(policy, [key]));
    return without([...this.#block, ...this.#except], ...kept).filter((word) => purposesIn(word).length === 0);
  }

  blocks(crawler: Crawler): boolean {
    return this.#wouldBlock(crawler) && !this.#excepted.holds(crawler);
  }

  /** A purpose stays blocked while it has exceptions, until all of its crawlers are. */
  blocksPurpose(purpose: Purpose): boolean {
    const crawlers = crawlersOf(purpose);
    const stated = this.#blocked.purposes.has(purpose) || (this.closed && !this.#admitted.purposes.has(purpose));
    return stated ? crawlers.some((c) => this.blocks(c)) : crawlers.every((c) => this.blocks(c));
  }

  withAddOn(preset: Preset, on: boolean): Switches {
    return this.#with({ presets: [...without(this.#presets, preset.name), ...(on ? [preset.name] : [])] });
  }

  /** Resets the switches that the stance speaks of: those of AI crawlers, or all. */
  withStance(stance: Preset): Switches {
    const presets = [stance.name, ...without(this.#presets, ...STANCES.map(({ name }) => name))];
    if (!stance.block) return this.#with({ presets, block: [], except: [] });
    const dropAI = (words: string[]) => AI_PURPOSES.reduce(dropPurpose, words);
    return this.#with({ presets, block: dropAI(this.#block), except: dropAI(this.#except) }).#tidied();
  }

  withCrawler(crawler: Crawler, blocked: boolean): Switches {
    const meant = (other: Crawler) => [other.token, other.parent].includes(crawler.token);
    return this.#sparingOthers(this.#switchCrawler(crawler, blocked), meant);
  }

  withPurpose(purpose: Purpose, blocked: boolean): Switches {
    return this.#sparingOthers(this.#switchPurpose(purpose, blocked), (other) => other.purposes.includes(purpose));
  }

  /** Naming a crawler, or ceasing to, also moves those that follow it. This moves back the ones that were not meant. */
  #sparingOthers(next: Switches, meant: (crawler: Crawler) => boolean): Switches {
    const moved = CRAWLERS.filter((crawler) => !meant(crawler) && next.blocks(crawler) !== this.blocks(crawler));
    return moved.reduce((switches, crawler) => switches.#switchCrawler(crawler, this.blocks(crawler)), next);
  }

  #switchCrawler(crawler: Crawler, blocked: boolean): Switches {
    const list = blocked ? "block" : "except";
    const cleared = blocked
      ? this.#with({ except: dropCrawler(this.#except, crawler) })
      : this.#with({ block: without(this.#block, crawler.token) });
    return cleared.blocks(crawler) === blocked ? cleared : cleared.#adding(list, crawler.token);
  }

  #switchPurpose(purpose: Purpose, blocked: boolean): Switches {
    if (blocked) {
      const except = crawlersOf(purpose).reduce(dropCrawler, dropPurpose(this.#except, purpose));
      const cleared = this.#with({ except });
      if (cleared.blocksPurpose(purpose)) return cleared;
      return cleared.#with({ block: dropPurpose(this.#block, purpose) }).#adding("block", purpose);
    }
    // A preset that blocks this purpose gives way to the list of its others.
    const givingWay = STANCES.filter((stance) => this.uses(stance) && stance.block?.includes(purpose));
    const opened = this.#with({
      presets: without(this.#presets, ...givingWay.map(({ name }) => name)),
      block: dropPurpose([...new Set([...this.#block, ...givingWay.flatMap((stance) => stance.block ?? [])])], purpose),
    });
    const stillClosed = this.closed && !this.#admitted.purposes.has(purpose);
    return (stillClosed ? opened.#adding("except", purpose) : opened).#tidied();
  }

  #wouldBlock(crawler: Crawler): boolean {
    const { parent } = crawler;
    return (
      this.#blocked.holds(crawler) ||
      (parent !== undefined && this.#blocked.names(parent) && !this.#excepted.names(parent)) ||
      (this.closed &&
        !this.#admitted.holds(crawler) &&
        !this.#letIn.holds(crawler) &&
        !(parent !== undefined && (this.#excepted.names(parent) || this.#letIn.names(parent))))
    );
  }

  #adding(list: "block" | "except", word: string): Switches {
    if (list === "except") return this.#with({ except: [...without(this.#except, word), word] });
    return this.#with({ presets: without(this.#presets, "allow-all"), block: [...this.#block, word] });
  }

  /** Drops the exceptions that no longer lift anything. Unknown names stay, for the core to report. */
  #tidied(): Switches {
    const lifts = (word: string) => {
      const crawlers = crawlersPicked(word);
      return crawlers.length === 0 || crawlers.some((crawler) => this.#wouldBlock(crawler));
    };
    return this.#with({ except: this.#except.filter(lifts) });
  }

  #with(lists: Lists): Switches {
    return new Switches(Object.entries(lists).reduce((policy, [key, list]) => write(policy, [key], list), this.policy));
  }
}

export const switchesOf = rememberLast((policy: Policy) => new Switches(policy));
