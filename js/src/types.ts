/** A robots.txt: text, or the exact bytes that a site serves. */
export type Robots = string | Uint8Array | ArrayBuffer;

/** A list in a policy. A single string stands for a list of one. */
export type Strings = string | readonly string[];

/** What a site owner states. Every key is optional; docs/policy.md describes each. */
export interface Policy {
  $schema?: string;
  /** Served at the top of the file. It may have several lines. */
  comment?: string;
  site?: string;
  presets?: Strings;
  disallow?: Strings;
  allow?: Strings;
  block?: Strings;
  except?: Strings;
  crawlDelay?: number;
  sitemaps?: Strings;
  noindex?: Strings;
  enforce?: boolean;
  extra?: Strings;
  signals?: {
    search?: boolean;
    aiInput?: boolean;
    aiTrain?: boolean;
    use?: "immediate" | "reference" | "full" | (string & {});
  };
  groups?: readonly PolicyGroup[];
  indexing?: readonly Indexing[];
  expect?: readonly Expectation[];
  // Any string, because that is what a policy imported from a JSON file has.
  staging?: { hosts?: Strings; environments?: Strings; mode?: "close" | "noindex" | (string & {}) };
}

export interface PolicyGroup {
  agents?: Strings;
  comment?: string;
  inherit?: boolean;
  disallow?: Strings;
  allow?: Strings;
  crawlDelay?: number;
  extra?: Strings;
}

/** Directives for pages, such as `noarchive`, which a header or meta tag carries. */
export interface Indexing {
  paths?: Strings;
  /** Every crawler by default. */
  agents?: Strings;
  directives?: Strings;
}

export interface Expectation {
  agents?: Strings;
  allowed?: Strings;
  blocked?: Strings;
}

/** A sentence in English, and the same as data. */
interface Message {
  message: string;
  wording: Wording;
}

/** One thing wrong with a policy. */
export interface Problem extends Message {
  /** Such as `groups[0].disallow[2]`; empty for the policy as a whole. */
  key: string;
}

export interface Warning extends Message {
  id: string;
  /** The policy's key that it is about, if any. The message starts with it. */
  key?: string;
}

export interface GenerateOptions {
  /** What `text` is: the robots.txt, by default, or the rules to include in a server's configuration. */
  format?: "robots" | "nginx" | "apache" | "caddy" | "haproxy";
  host?: string;
  environment?: string;
  /** Makes relative sitemaps absolute when the policy has no `site`. */
  baseURL?: string;
  /** A robots.txt to add the policy to. */
  base?: Robots | undefined;
}

export interface Generated {
  text: string;
  mode: "production" | "close" | "noindex";
  /** Crawlers without a group may fetch only what an Allow picks out. */
  closed: boolean;
  warnings: Warning[];
}

export interface MatchOptions {
  /** By default `google` for Google's crawlers and `rfc` for all others. */
  dialect?: "google" | "rfc";
}

/** A message as data, for translation: the `id` of a template with its `args`, or else a `value` such as a path. */
export interface Wording {
  readonly id?: string;
  readonly args?: readonly Wording[];
  /** Absent if it is empty. */
  readonly value?: string;
}

export interface Verdict {
  allowed: boolean;
  /** The URL as it was compared. */
  path: string;
  /** The deciding rule as written, or empty. */
  rule: string;
  /** The deciding rule's line, from 1, or 0. */
  line: number;
  group: ObeyedGroup;
  /** All of the above in a sentence. */
  reason: string;
  /** The reason as data. Verdicts with the same reason may share it. */
  wording: Wording;
}

export interface ObeyedGroup {
  /** The agent's token, a fallback's, `*`, or empty. */
  name: string;
  line: number;
  choice: "none" | "named" | "fallback" | "star" | "ignores-star" | "no-file" | "no-answer";
}

/** A line other than User-agent, Allow and Disallow. */
export interface RobotsRecord {
  key: string;
  value: string;
  line: number;
}

export type Purpose =
  "search" | "ai-training" | "ai-search" | "ai-user" | "social" | "seo" | "ads" | "archive" | "other";

export interface PurposeInfo {
  name: Purpose;
  label: string;
  tradeOff: string;
}

export interface Bot {
  token: string;
  operator: string;
  purposes: Purpose[];
  source?: string;
  obeys?: "yes" | "no" | "partly";
  crawlDelay?: "yes" | "no" | "partly";
  fallbacks?: string[];
  ignoresStar?: boolean;
  controlOnly?: boolean;
  statesConsent?: boolean;
  legacy?: boolean;
  service?: boolean;
  googleParser?: boolean;
  confirmed: boolean;
  headers?: string[];
  ranges?: string[];
  reverseDNS?: string[];
  note?: string;
}

export interface Preset {
  name: string;
  title: string;
  description: string;
  disallow?: string[];
  allow?: string[];
  block?: Purpose[];
  close?: boolean;
  admit?: Purpose[];
}

export type Severity = "error" | "warning" | "note";

/** Offsets count UTF-16 units when the file was given as a string, and bytes otherwise. */
export interface Span {
  start: number;
  end: number;
}

export interface Edit extends Span {
  text: string;
}

export interface Fix {
  description: string;
  wording: Wording;
  edits: Edit[];
  /** It changes no verdict. Other fixes are only suggestions. */
  safe: boolean;
}

export interface Finding extends Message {
  check: string;
  severity: Severity;
  line: number;
  column: number;
  span: Span;
  /** Further places that are folded into this finding. */
  repeats?: { line: number; span: Span }[];
  fix?: Fix;
}

export interface LintOptions {
  /** The file's name, if it has one. */
  name?: string;
  /** Ids of checks to switch off. */
  disable?: readonly string[];
}

export interface Check {
  id: string;
  severity: Severity;
  title: string;
  explanation: string;
}

export interface DiffOptions {
  /** Real pages, to count how many each change affects. */
  urls?: readonly string[];
  /** How many losses, and how many gains, each change shows. The default is 10. */
  examples?: number;
}

/** A URL whose verdict changes. `true` is allowed. */
export interface Example {
  url: string;
  before: boolean;
  after: boolean;
  /** The deciding rules, or empty. */
  beforeRule: string;
  afterRule: string;
}

/** What changes for crawlers that change alike. `*` is any crawler that neither file names. */
export interface Change {
  agents: string[];
  /** When `agents` starts with `*`: the known or named crawlers that it leaves out. */
  except?: string[];
  /** Losses, then gains. */
  examples: Example[];
  /** There may be examples beyond those shown. */
  more?: boolean;
  /** How many of `urls` they gain and lose. */
  gained: number;
  lost: number;
  /** The first few of those `urls`. */
  pages?: Example[];
}

/** A changed sitemap, delay or signal. `agents` is empty when it holds for the whole file. */
export interface RecordChange {
  key: string;
  agents: string[];
  except?: string[];
  before: string[];
  after: string[];
}

/** The changed verdicts of the crawlers of one purpose. */
export interface PurposeChange {
  /** Empty for the crawlers that are not in the catalogue. */
  purpose: Purpose | "";
  label: string;
  /** How many the purpose has, changed or not. */
  crawlers: number;
  /** Its crawlers that change alike, those that lose a URL first. `change` is an index in `changes`. */
  parts: { agents: string[]; lost: string[]; gained: string[]; change: number }[];
  /** The search gave up for one of them without finding a lost URL, so there may yet be one. */
  unproven?: boolean;
}

export interface Difference {
  /** `changes`, summed up for each purpose that they touch, search first. */
  purposes: PurposeChange[];
  changes: Change[];
  records: RecordChange[];
  /** No verdict changes other than for the crawlers listed; when false, none was found. */
  proven: boolean;
  /** How many `urls` were tried. */
  counted: number;
}

export interface ImportOptions {
  /** The origin that serves the file. It becomes the policy's `site`, and completes relative sitemaps. */
  site?: string;
}

/** Something that an import could not carry over, or whose meaning changes. */
export interface ImportNote extends Message {
  id: string;
  /** From 1, or 0 for the file as a whole. */
  line: number;
}

/** A line of comment that no `comment` key holds. It belongs in the policy's TOML or YAML. */
export interface ImportComment {
  /** Such as `groups[0].disallow[2]`, or empty for the end of the policy. */
  key: string;
  place: "above" | "beside" | "below";
  /** Written after `# `, unless it starts with `#`. */
  text: string;
  /** Of the robots.txt. */
  line: number;
}

export interface Imported {
  policy: Policy;
  notes: ImportNote[];
  comments: ImportComment[];
}
