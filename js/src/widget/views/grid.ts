import { html, nothing, type TemplateResult } from "lit";
import type { Column, Grid } from "../engine/grid.js";
import type { Session } from "../state/session.js";
import { arrowStep, emptyState, iconButton, searchBox, segmented } from "./controls.js";
import { icon } from "./icons.js";
import { verdictPane } from "./verdict.js";

const PAGER_LABELS = {
  rows: ["test.range", "test.previous", "test.next"],
  columns: ["test.agentRange", "test.previousAgents", "test.nextAgents"],
} as const;

export function grid(session: Session, results: Grid): TemplateResult {
  const { tester, display, current, t } = session;
  const rows = tester.page("rows", tester.passing(results));
  const columns = tester.page("columns", results.columns);
  const show = segmented({
    name: "show",
    label: t("test.show"),
    options: [
      { value: false, text: t("test.all") },
      { value: true, text: t("test.onlyBlocked") },
    ],
    value: display.onlyBlocked,
    choose: (onlyBlocked) => tester.filter({ onlyBlocked }),
  });
  const pager = (axis: "rows" | "columns", { shown, first, total }: typeof rows | typeof columns) => {
    if (shown.length === total) return nothing;
    const [range, previous, next] = PAGER_LABELS[axis];
    const last = first + shown.length;
    return html`<div class="pager row">
      <bdi class="help" aria-live="polite">${t(range, { from: first + 1, to: last, count: total })}</bdi>
      ${iconButton("chevron", t(previous), () => tester.turnPage(axis, -1), first === 0)}
      ${iconButton("chevron", t(next), () => tester.turnPage(axis, 1), last === total)}
    </div>`;
  };
  const unavailable = tester.busy || current.stale || rows.total === 0;
  return html`<div class="results" aria-busy=${tester.busy}>
    <div class="pane-bar wrap">
      <h2><bdi>${t("test.summary", { count: results.urls.length })}</bdi></h2>
      <div class="actions">
        ${iconButton("copy", t("test.copy"), () => tester.copyResults(), unavailable)}
        ${iconButton("download", t("test.download"), () => tester.downloadResults(), unavailable)}
      </div>
      ${show}${searchBox(t("test.filter"), display.filter, (filter) => tester.filter({ filter }))}
      ${pager("columns", columns)}${pager("rows", rows)}
    </div>
    ${
      rows.total > 0
        ? html`<div class="sheet">${table(session, results.urls, rows.shown, columns.shown)}${verdictPane(session)}</div>`
        : emptyState("search", t("test.noRows"))
    }
  </div>`;
}

/** Scrolls a cell clear of the headings that stay in place, and the whole sheet into the window. */
function bringIntoView(cell: HTMLElement): void {
  const scroller = cell.closest<HTMLElement>(".grid");
  const corner = scroller?.querySelector("th");
  if (!scroller || !corner || !cell.matches(":focus-visible")) return;
  scroller.style.scrollPaddingBlockStart = `${corner.offsetHeight}px`;
  scroller.style.scrollPaddingInlineStart = `${corner.offsetWidth}px`;
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  scroller.parentElement?.scrollIntoView({ block: "nearest" });
}

/** After the click, since scrolling during it would move another cell under the pointer. */
const showReason = (event: Event) =>
  (event.target as Element).closest(".sheet")?.querySelector(".verdict")?.scrollIntoView({ block: "nearest" });

function table(session: Session, urls: readonly string[], rows: readonly number[], columns: readonly Column[]) {
  const { tester, t } = session;
  const chosenRow = rows.findIndex((row) => urls[row] === tester.chosen?.url);
  const chosenColumn = columns.findIndex(({ agent }) => agent === tester.chosen?.agent);
  const hasChoice = chosenRow >= 0 && chosenColumn >= 0;

  // The grid is one stop for the Tab key, and arrow keys move inside it.
  const onKey = (event: KeyboardEvent, y: number, x: number) => {
    const nextY = y + ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? 0);
    const nextX = { Home: 0, End: columns.length - 1 }[event.key] ?? x + arrowStep(event);
    if (nextY === y && nextX === x) return;
    event.preventDefault();
    session.host.focusOn(`#cell-${nextY}-${nextX}`);
  };

  const cell = (row: number, y: number, { agent, blocked }: Column, x: number) => {
    const verdict = blocked[row] ? "blocked" : "allowed";
    const chosen = y === chosenRow && x === chosenColumn;
    const tabStop = hasChoice ? chosen : x + y === 0;
    const onFocus = (event: Event) => {
      tester.choose({ url: urls[row] ?? "", agent });
      bringIntoView(event.target as HTMLElement);
    };
    return html`<td role="gridcell" id="cell-${y}-${x}" class=${verdict} aria-selected=${chosen} tabindex=${tabStop ? 0 : -1}
      @focus=${onFocus} @click=${showReason} @keydown=${(event: KeyboardEvent) => onKey(event, y, x)}>
      <span class="mark">${icon(blocked[row] ? "ban" : "tick")}</span><span class="unseen">${t(verdict)}</span>
    </td>`;
  };

  const heading = ({ agent, blockedCount }: Column) => html`<th scope="col" title=${agent}>
    <bdi class="agent one-line">${agent}</bdi>
    <bdi class="count ${blockedCount > 0 ? "invalid" : ""}">${t("test.blockedCount", { count: blockedCount })}</bdi>
  </th>`;

  return html`<div class="grid">
    <table role="grid" aria-label=${t("test.grid")}>
      <thead><tr><th scope="col">${t("test.page")}</th>${columns.map(heading)}</tr></thead>
      <tbody>${rows.map(
        (row, y) => html`<tr>
          <th scope="row" title=${urls[row] ?? ""}><code>${withoutOrigin(urls[row] ?? "")}</code></th>
          ${columns.map((column, x) => cell(row, y, column, x))}
        </tr>`,
      )}</tbody>
    </table>
  </div>`;
}

/** A robots.txt looks only at what follows the host, and that is what tells rows apart. */
const withoutOrigin = (url: string) => url.replace(/^https?:\/\/[^/?#]*/i, "").slice(0, 300) || "/";
