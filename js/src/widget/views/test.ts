import { html, nothing, type TemplateResult } from "lit";
import { linesInput } from "../code/lines-input.js";
import type { Grid } from "../engine/grid.js";
import type { Session } from "../state/session.js";
import { whatChanges } from "./changes.js";
import { button, callout, dropZone, emptyState, fileButton, mendButton, waiting } from "./controls.js";
import { grid } from "./grid.js";
import { namesInput } from "./names-input.js";
import { paragraph } from "./words.js";

export function testView(session: Session): TemplateResult {
  const inputs = html`<div class="test-inputs">${pages(session)}${subjects(session)}</div>`;
  return dropZone("test", (file) => session.tester.open(file), inputs, results(session));
}

function pages(session: Session): TemplateResult {
  const { tester, t } = session;
  const notes = tester.grid?.notes ?? [];
  const onInput = (text: string) => tester.typeUrls(text);
  return html`<div class="field stack">
    <div class="actions apart">
      <span class="label" id="urls-label">${t("test.urls")}</span>
      ${fileButton(t("test.open"), (file) => tester.open(file))}
    </div>
    <div class="lines">${linesInput({ id: "urls", text: session.work.urls, placeholder: t("example", { example: "/pricing/" }), faulty: [], onInput })}</div>
    <div id="urls-errors" aria-live="polite">
      ${notes.map((note) => callout("warning", paragraph(session, note.key, note.values)))}
    </div>
  </div>`;
}

function subjects(session: Session): TemplateResult {
  const { tester, work, t } = session;
  const onChange = (agents: readonly string[]) => tester.setAgents(agents);
  const unknown = ({ name, meant }: Grid["unknown"][number]) => {
    const correct = () => onChange(work.agents.map((agent) => (agent === name ? meant : agent)));
    if (!meant) return callout("warning", paragraph(session, "test.unknown", { name }));
    const use = button(t("test.useName", { name: meant }), correct);
    return callout("warning", paragraph(session, "test.didYouMean", { name, meant }), use);
  };
  return html`<div class="subjects stack">
    <div class="field stack">
      <span class="label" id="agents-label">${t("test.agents")}</span>
      ${namesInput(session, { id: "agents", names: work.agents, onChange })}
      <div id="agents-errors" aria-live="polite">${tester.grid?.unknown.map(unknown)}</div>
    </div>
    ${whatChanges(session)}
  </div>`;
}

function results(session: Session): TemplateResult {
  const { tester, current, t } = session;
  const { stale, shown } = current;
  if (!shown && stale) return emptyState("error", t("test.invalid"), mendButton(session));
  if (!shown || !tester.grid) return waiting(session);
  if (tester.grid.urls.length === 0) return emptyState("search", t("test.noUrls"));
  if (tester.grid.columns.length === 0) return emptyState("search", t("test.noAgents"));
  return html`${stale ? callout("warning", html`<p>${t("test.stale")}</p>`) : nothing}${grid(session, tester.grid)}`;
}
