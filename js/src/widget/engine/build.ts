import { type Core, PolicyError } from "../../index.js";
import type { Difference, Generated, Imported, Policy, Problem } from "../../types.js";
import { type Highlights, highlight } from "./highlights.js";

export interface Output extends Generated {
  highlights: Highlights;
}

/** A file, or the problems that stop it. */
export interface Built {
  output?: Output;
  problems: Problem[];
}

export function build(core: Core, policy: Policy): Built {
  try {
    const generated = core.generate(policy);
    return { output: { ...generated, highlights: highlight(core, generated.text) }, problems: [] };
  } catch (error) {
    if (error instanceof PolicyError) return { problems: [...error.problems] };
    throw error;
  }
}

export interface ImportReport extends Imported {
  /** From the file to what its policy generates; missing when the policy has problems. */
  difference?: Difference;
}

const TOLD_BY_DIFFERENCE = ["changed", "changed-record", "unproven"];

export function importFile(core: Core, file: Uint8Array, site: string): ImportReport {
  const { policy, notes } = core.importPolicy(file, { site });
  const { output } = build(core, policy);
  const difference = output && core.diff(file, output.text);
  return { policy, difference, notes: notes.filter(({ id }) => !difference || !TOLD_BY_DIFFERENCE.includes(id)) };
}
