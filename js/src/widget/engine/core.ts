import { type Core, load } from "../../index.js";

/** This Web Worker's core. The page asks nothing until `start` has returned. */
export let core: Core;

export async function start(binary: string): Promise<void> {
  core = await load(binary);
}
