import type { LabelKey, Message, Values } from "../labels.js";

/** Why something that the user brought was not read. */
export class Refusal extends Error {
  readonly note: Message;

  constructor(key: LabelKey, values: Values = {}) {
    super(key);
    this.note = { key, values };
  }
}

/** An error loses its fields on the way out of a Web Worker, so a refusal goes as data. */
export function noteOf(error: unknown): Message {
  if (error instanceof Refusal) return error.note;
  throw error;
}
