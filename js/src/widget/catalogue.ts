import type { Preset, Purpose } from "../types.js";
import { AI_PURPOSES, CRAWLERS, type Crawler, PRESETS, PURPOSES } from "./catalogue.gen.js";
import { sameName } from "./keypath.js";

export * from "./catalogue.gen.js";

const byPurpose = new Map(PURPOSES.map(({ name }) => [name, CRAWLERS.filter((c) => c.purposes.includes(name))]));

export const crawlersOf = (purpose: Purpose): readonly Crawler[] => byPurpose.get(purpose) ?? [];

export const findCrawler = (token: string): Crawler | undefined => CRAWLERS.find((c) => sameName(c.token, token));

export const findPreset = (name: string): Preset | undefined => PRESETS.find((p) => sameName(p.name, name));

/** The purposes that a word of `block` or `except` stands for; none for a crawler's name. */
export function purposesIn(word: string): readonly Purpose[] {
  return sameName(word, "ai") ? AI_PURPOSES : PURPOSES.map((p) => p.name).filter((name) => sameName(name, word));
}

/** The presets that say who may come in, from open to closed. One applies at a time. */
export const STANCES = PRESETS.filter((p) => !p.disallow && !p.admit).toSorted((a, b) => strictness(a) - strictness(b));

export const ADD_ONS = PRESETS.filter((p) => !STANCES.includes(p));

function strictness(preset: Preset): number {
  return preset.close ? PURPOSES.length : (preset.block?.length ?? 0);
}
