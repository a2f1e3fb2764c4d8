/** Forgets what was used longest ago, but never its newest item. */
export class Cache<Value> {
  readonly #items = new Map<string, { value: Value; bytes: number }>();
  #bytes = 0;

  constructor(
    readonly maxCount: number,
    readonly maxBytes = Infinity,
  ) {}

  get(key: string): Value | undefined {
    const item = this.#items.get(key);
    if (item) this.set(key, item.value, item.bytes);
    return item?.value;
  }

  set(key: string, value: Value, bytes = 0): void {
    this.#delete(key);
    this.#items.set(key, { value, bytes });
    this.#bytes += bytes;
    if (!this.#isOver(1)) return;
    // Free 1% at a time: to find its first key, a Map steps over each one that was deleted.
    for (const oldest of this.#items.keys()) {
      if (!this.#isOver(0.99)) return;
      this.#delete(oldest);
    }
  }

  #isOver(share: number): boolean {
    const count = this.#items.size;
    return count > 1 && (count > Math.ceil(this.maxCount * share) || this.#bytes > this.maxBytes * share);
  }

  #delete(key: string): void {
    this.#bytes -= this.#items.get(key)?.bytes ?? 0;
    this.#items.delete(key);
  }
}
