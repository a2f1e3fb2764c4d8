import { firstBytes } from "../bytes.js";
import { policyJSON } from "../policy-json.js";
import type { Policy } from "../types.js";
import { MAX_AGENTS, MAX_ROBOTS_BYTES } from "../widget/limits.js";
import {
  ACTIONS,
  currentOf,
  type Display,
  FIRST_DISPLAY,
  type KeptComment,
  POLICY_FORMATS,
  PRODUCTS,
  SERVERS,
  type State,
  type Step,
  VIEWS,
  type Work,
} from "../widget/state/work.js";

// The state as JSON, for storage and links. 0.2.0 wrote only policy, file, urls, agents and view, so the rest may be missing.

/** How much of the history outlasts a reload, in each direction. */
const MAX_STEPS_LENGTH = 500_000;

/** A short link can unpack to any size. */
const MAX_UNPACKED_BYTES = 16 << 20;

const BYTES_PER_CALL = 8192;

function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (let at = 0; at < bytes.length; at += BYTES_PER_CALL) {
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + BYTES_PER_CALL));
  }
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}

const packedFiles = new WeakMap<Uint8Array, string>();

/** Most saves find the files as they were. */
function packFile(file: Uint8Array): string {
  const packed = packedFiles.get(file) ?? toBase64(file);
  packedFiles.set(file, packed);
  return packed;
}

/** Only the keys that differ from `base`, where one is given. */
function packWork(work: Work, base?: Work): Record<string, unknown> {
  const changed = Object.entries(work).filter(([key, value]) => !base || Reflect.get(base, key) !== value);
  const packed: Record<string, unknown> = Object.fromEntries(changed);
  const { file, original } = work;
  if ("file" in packed) packed.file = packFile(file);
  if ("original" in packed) {
    packed.original = original
      ? { name: original.name, file: original.bytes === file ? undefined : packFile(original.bytes) }
      : null;
  }
  return packed;
}

function check(condition: boolean): asserts condition {
  if (!condition) throw new Error("not saved work");
}

function text(value: unknown): string {
  check(typeof value === "string");
  return value;
}

function list<T>(value: unknown, entry: (value: Record<string, unknown>) => T): T[] {
  check(Array.isArray(value));
  return value.map(entry);
}

const oneOf = <T>(choices: readonly T[], value: unknown, otherwise: T): T =>
  choices.find((choice) => choice === value) ?? otherwise;

const unpackComment = ({ key, text: line, place, entry }: Record<string, unknown>): KeptComment => {
  // A line end would let a link put keys into the policy that its form does not show.
  check(!/[\r\n]/.test(text(line)));
  return {
    key: text(key),
    text: text(line),
    place: oneOf(["beside", "below"], place, "above"),
    entry: entry === undefined ? undefined : text(entry),
  };
};

function unpackWork(data: Record<string, unknown>, base?: Work): Work {
  const field = <K extends keyof Work>(key: K, unpack: (value: unknown) => Work[K]) =>
    base && !(key in data) ? base[key] : unpack(data[key]);
  const policy = field("policy", (value) => JSON.parse(policyJSON(value as Policy)));
  const file = field("file", (value) => fromBase64(text(value)));
  return {
    policy,
    file,
    current: field("current", (value) => oneOf(["policy", "file"], value, currentOf(policy, file, String(data.view)))),
    comments: field("comments", (value) => list(value ?? [], unpackComment)),
    policyFrom: field("policyFrom", (value) => text(value ?? "")),
    fileFromPolicy: field("fileFromPolicy", (value) => value === true),
    original: field("original", (value = file.length > 0 ? { name: "" } : null) => {
      if (!value) return undefined;
      const { name, file: own } = value as Record<string, unknown>;
      return { name: text(name), bytes: own === undefined ? file : fromBase64(text(own)) };
    }),
    urls: field("urls", text),
    agents: field("agents", (value) => list(value, text).slice(0, MAX_AGENTS)),
  };
}

export const pack = ({ work, display }: State): object => ({ ...packWork(work), ...display });

/** The nearest steps, the nearest first, each as it differs from the one before. */
export function packSteps({ work, past, future }: State): object {
  const nearest = (steps: readonly Step[]) => {
    const packed = [];
    let base = work;
    let length = 0;
    for (const step of steps.toReversed()) {
      // A long list or file is not even packed.
      const { file, urls } = step.work;
      if (Math.max(file === base.file ? 0 : file.length, urls === base.urls ? 0 : urls.length) > MAX_STEPS_LENGTH)
        break;
      const changes = packWork(step.work, base);
      length += JSON.stringify(changes).length;
      if (length > MAX_STEPS_LENGTH) break;
      packed.push({ action: step.action, ...changes });
      base = step.work;
    }
    return packed;
  };
  return { past: nearest(past), future: nearest(future) };
}

/** Throws at anything that `pack` did not write. */
export function unpack(data: Record<string, unknown>): State {
  const work = unpackWork(data);
  check(Math.max(work.file.length, work.original?.bytes.length ?? 0) <= MAX_ROBOTS_BYTES);
  const steps = (packed: unknown) => {
    let base = work;
    return list(packed ?? [], (step) => {
      base = unpackWork(step, base);
      return { action: oneOf(ACTIONS, step.action, "policy"), work: base };
    }).reverse();
  };
  const display: Display = {
    view: oneOf(VIEWS, data.view, FIRST_DISPLAY.view),
    onlyBlocked: data.onlyBlocked === true,
    filter: text(data.filter ?? ""),
    product: oneOf(PRODUCTS, data.product, FIRST_DISPLAY.product),
    policyFormat: oneOf(POLICY_FORMATS, data.policyFormat, FIRST_DISPLAY.policyFormat),
    server: oneOf(SERVERS, data.server, FIRST_DISPLAY.server),
  };
  return { work, display, past: steps(data.past), future: steps(data.future) };
}

export async function toFragment(state: State): Promise<string> {
  const packed = new Blob([JSON.stringify(pack(state))]).stream().pipeThrough(new CompressionStream("deflate"));
  return toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
}

export async function fromFragment(fragment: string): Promise<State> {
  const unpacked = new Blob([fromBase64(fragment)]).stream().pipeThrough(new DecompressionStream("deflate"));
  const json = await firstBytes(unpacked, MAX_UNPACKED_BYTES + 1);
  check(json.length <= MAX_UNPACKED_BYTES);
  return unpack({ ...JSON.parse(new TextDecoder().decode(json)), past: [], future: [] });
}
