import type { Core } from "../../index.js";
import type { Finding, Span } from "../../types.js";
import { displayed, displayOffsets } from "../file-text.js";
import { type Highlights, highlight } from "./highlights.js";
import { isPolicy } from "./policy-file.js";

export interface PlacedFinding extends Omit<Finding, "span" | "repeats"> {
  title: string;
  /** Every place that it concerns, in the displayed text. Its fix still counts bytes. */
  places: Span[];
}

export interface Review {
  /** The gravest first. */
  findings: PlacedFinding[];
  highlights: Highlights;
  /** The file is a policy, which has no findings worth showing. */
  isPolicy: boolean;
}

const SEVERITIES = ["error", "warning", "note"];

const spansOf = (finding: Finding): Span[] => [finding.span, ...(finding.repeats ?? []).map(({ span }) => span)];

export function review(core: Core, file: Uint8Array): Review {
  const titles = new Map(core.checks().map(({ id, title }) => [id, title]));
  const text = displayed(file);
  const policy = isPolicy(text);
  const found = policy ? [] : core.lint(file);
  const offsets = displayOffsets(
    file,
    found.flatMap(spansOf).flatMap(({ start, end }) => [start, end]),
  );
  const findings = found.map((finding) => {
    const { span: _span, repeats: _repeats, ...rest } = finding;
    const places = spansOf(finding).map(({ start, end }) => ({
      start: offsets.get(start) ?? 0,
      end: offsets.get(end) ?? 0,
    }));
    return { ...rest, title: titles.get(finding.check) ?? finding.check, places };
  });
  findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return { findings, highlights: highlight(core, text), isPolicy: policy };
}
