import type { CurrentFile } from "./current-file.js";
import type { Store } from "./store.js";

/** A part of the session, such as the state of one view. */
export abstract class Part {
  constructor(
    protected readonly store: Store,
    protected readonly current: CurrentFile,
  ) {}
}
