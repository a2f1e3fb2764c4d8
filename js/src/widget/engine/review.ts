import type { Finding, Span } from "../../types.js";
import { displayed, spanMapper } from "../file-text.js";
import { core } from "./core.js";
import { isPolicy } from "./policy-file.js";

export interface PlacedFinding extends Omit<Finding, "span" | "repeats"> {
  title: string;
  /** Every place that it concerns, in the displayed text. Its fix still counts bytes. */
  places: Span[];
}

export interface Review {
  /** The gravest first. */
  findings: PlacedFinding[];
  highlights: Uint32Array;
  /** The file is a policy, which has no findings worth showing. */
  isPolicy: boolean;
}

const SEVERITIES = ["error", "warning", "note"];

const spansOf = (finding: Finding): Span[] => [finding.span, ...(finding.repeats ?? []).map(({ span }) => span)];

export function review(file: Uint8Array): Review {
  const titles = new Map(core.checks().map(({ id, title }) => [id, title]));
  const text = displayed(file);
  const policy = isPolicy(text);
  const found = policy ? [] : core.lint(file);
  const displayedSpan = spanMapper(file, found.flatMap(spansOf));
  const findings = found.map((finding) => {
    const { span: _span, repeats: _repeats, ...rest } = finding;
    return { ...rest, title: titles.get(finding.check) ?? finding.check, places: spansOf(finding).map(displayedSpan) };
  });
  findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return { findings, highlights: core.lines(text), isPolicy: policy };
}
