import type { ImportComment, Policy } from "../../types.js";

/** A line of comment that stands by a key in a TOML or YAML policy. */
export interface KeptComment extends Omit<ImportComment, "line"> {
  /** The list entry that it is about, by which it is found again after the list has changed. */
  entry?: string;
}

export interface PolicySource {
  readonly policy: Policy;
  readonly comments: readonly KeptComment[];
}

/** All that undo takes back. It is never changed in place, so the steps of a history share what they have in common. */
export interface Work extends PolicySource {
  /** Whether the current file is the one that `policy` writes, or `file`. */
  readonly current: "policy" | "file";
  /** The name of the file that the policy was opened or imported from, or empty. */
  readonly policyFrom: string;
  /** The robots.txt that was opened, pasted or edited by hand. */
  readonly file: Uint8Array;
  /** `file` began as the file that `policy` writes. */
  readonly fileFromPolicy: boolean;
  /** The robots.txt as it was opened, which changes are told against. Pasted text has an empty name. */
  readonly original?: { name: string; bytes: Uint8Array };
  readonly urls: string;
  readonly agents: readonly string[];
}

export const VIEWS = ["build", "check", "test", "traffic", "take"] as const;
export const PRODUCTS = ["robots", "policy", "hugo", "worker", "merge", "server"] as const;
export const SERVERS = ["nginx", "apache", "caddy", "haproxy"] as const;
export const POLICY_FORMATS = ["toml", "yaml", "json"] as const;

/** What is on show. It outlasts a reload, but changing it is no step of the history. */
export interface Display {
  readonly view: (typeof VIEWS)[number];
  readonly onlyBlocked: boolean;
  readonly filter: string;
  readonly product: (typeof PRODUCTS)[number];
  readonly policyFormat: (typeof POLICY_FORMATS)[number];
  readonly server: (typeof SERVERS)[number];
}

export const FIRST_DISPLAY: Display = {
  view: "build",
  onlyBlocked: false,
  filter: "",
  product: "robots",
  policyFormat: "toml",
  server: "nginx",
};

export const ACTIONS = ["policy", "file", "fix", "open", "import", "switch", "urls", "agents", "clear"] as const;

export type Action = (typeof ACTIONS)[number];

/** An action, and the work that undoing or redoing it brings. */
export interface Step {
  action: Action;
  work: Work;
}

/** An editor's whole state. The nearest step is the last of its list. */
export interface State {
  work: Work;
  display: Display;
  past: readonly Step[];
  future: readonly Step[];
}

export const isEmptyPolicy = (policy: Policy): boolean => Object.keys(policy).length === 0;

/** Which is current when a policy and a file arrive together, with nothing but the view to say. */
export const currentOf = (policy: Policy, file: Uint8Array, view: string): Work["current"] =>
  file.length > 0 && (view === "check" || isEmptyPolicy(policy)) ? "file" : "policy";
