import { PolicyError } from "../../index.js";
import type { Generated, ImportNote, Policy, Problem } from "../../types.js";
import { tiedToEntries } from "../comments.js";
import { encode } from "../file-text.js";
import { IMPORTED_KEYS, read, write } from "../keypath.js";
import type { PolicySource } from "../state/work.js";
import { core } from "./core.js";

export interface Output extends Generated {
  bytes: Uint8Array;
  highlights: Uint32Array;
}

/** A file, or the problems that stop it. */
export interface Built {
  output?: Output;
  problems: readonly Problem[];
}

export function build(policy: Policy): Built {
  try {
    const generated = core.generate(policy);
    const output = { ...generated, bytes: encode(generated.text), highlights: core.lines(generated.text) };
    return { output, problems: [] };
  } catch (error) {
    if (error instanceof PolicyError) return { problems: error.problems };
    throw error;
  }
}

export interface ImportedPolicy extends PolicySource {
  notes: ImportNote[];
  problems: readonly Problem[];
}

/** A file as a policy, with the keys of the policy before it that no file can say. */
export function importFile(file: Uint8Array, before: Policy): ImportedPolicy {
  const site = read(before, ["site"]);
  const imported = core.importPolicy(file, typeof site === "string" ? { site } : {});
  const kept = IMPORTED_KEYS.reduce((policy, key) => write(policy, [key], undefined), before);
  const policy = { ...imported.policy, ...kept };
  const comments = tiedToEntries(imported.comments, policy);
  return { policy, comments, notes: imported.notes, problems: build(policy).problems };
}
