import { html, nothing, svg, type TemplateResult } from "lit";
import type { Summary, TrafficReport } from "../../engine/traffic.js";
import type { LogReading } from "../../state/log-reading.js";
import type { Session } from "../../state/session.js";
import { say } from "../words.js";
import { figuresIn, sum } from "./figures.js";

const DAY_SECONDS = 86_400;

const COLOURS: Record<Summary["purpose"], string> = {
  search: "#2f74d0",
  "ai-training": "#e0612f",
  "ai-search": "#f0a830",
  "ai-user": "#c9569f",
  social: "#45b5d8",
  seo: "#2f9e76",
  ads: "#a3b52e",
  archive: "#8465cf",
  other: "#a3805c",
  unknown: "#949cab",
};

/** Stacked bars, in a box that is one unit wide for each period. */
export function timeChart(session: Session, { periods, purposes, step }: TrafficReport): unknown {
  if (periods.length < 2) return nothing;
  const figures = figuresIn(session.wording);
  const below = (layer: number, period: number) => sum(purposes.slice(0, layer), ({ counts }) => counts[period] ?? 0);
  const highest = Math.max(2, ...periods.map((_, period) => below(purposes.length, period)));
  // The top is a round number, and so is half of it.
  const unit = 2 * 10 ** Math.floor(Math.log10(Math.max(highest / 4, 1)));
  const top = Math.ceil(highest / unit) * unit;
  const layers = purposes.map(({ purpose, counts }, layer) => {
    const bars = Array.from(counts, (count, period) => `M${period}.1 -${below(layer, period)}h.8v-${count}h-.8z`);
    return svg`<path fill=${COLOURS[purpose]} d=${bars.join("")} />`;
  });
  const ends = [periods[0], periods.at(-1)].map((start = "") => figures.date(start, step < DAY_SECONDS));
  return html`<figure class="small">
    <figcaption id="chart-label">${session.t("traffic.chart")}</figcaption>
    <div class="chart" dir="ltr">
      <div class="scale">${[top, top / 2, 0].map((count) => html`<span>${figures.number(count)}</span>`)}</div>
      <svg viewBox="0 -${top} ${periods.length} ${top}" preserveAspectRatio="none" role="img" aria-labelledby="chart-label">${layers}</svg>
      <div class="dates">${ends.map((date) => html`<bdi>${date}</bdi>`)}</div>
    </div>
  </figure>`;
}

export function sparkline({ counts, purpose }: Summary): TemplateResult {
  const highest = Math.max(1, ...counts);
  const points = Array.from(counts, (count, period) => `${period},${Math.round(19 - (18 * count) / highest)}`);
  return html`<svg class="spark" viewBox="0 0 ${Math.max(1, counts.length - 1)} 20" preserveAspectRatio="none" aria-hidden="true"><polyline stroke=${COLOURS[purpose]} points=${points.join(" ")} /></svg>`;
}

export const bar = ({ requests, purpose }: Summary, most: number): TemplateResult =>
  html`<svg class="share" aria-hidden="true"><rect fill=${COLOURS[purpose]} width="${Math.max(1, (100 * requests) / most)}%" height="100%" rx="2" /></svg>`;

export function progress(session: Session, reading: LogReading | undefined): TemplateResult {
  const figures = figuresIn(session.wording);
  const [done, total] = [reading?.bytesRead ?? 0, sum(session.traffic.files, ({ size }) => size)];
  return html`<div class="help" aria-live="off">
    <p id="reading">${session.t("log.reading")}</p>
    <progress aria-labelledby="reading" max=${total || 1} value=${done}></progress>
    <p>${say(session, "log.progress", { done: figures.size(done), total: figures.size(total) })}</p>
  </div>`;
}
