import { html, nothing, type TemplateResult } from "lit";
import { historyKey } from "../events.js";
import type { Session } from "../state/session.js";
import { VIEWS } from "../state/work.js";
import { buildView } from "./build/index.js";
import { checkView } from "./check.js";
import { arrowStep, button, callout, iconButton } from "./controls.js";
import { icon } from "./icons.js";
import { takeView } from "./take.js";
import { testView } from "./test.js";
import { trafficView } from "./traffic/index.js";
import { paragraph, say } from "./words.js";

const MENU_COMMANDS: Record<string, "undo" | "redo"> = { historyUndo: "undo", historyRedo: "redo" };

const PANELS = { build: buildView, check: checkView, test: testView, traffic: trafficView, take: takeView };

export function shell(session: Session): TemplateResult {
  const { view } = session;
  const { lang, dir } = session.wording.labels;
  const travel = (event: Event, direction: "undo" | "redo" | undefined) => {
    // What is typed to search, or to add a name, is not work yet, and has the browser's own undo.
    const { target } = event;
    if (!direction || (target instanceof HTMLInputElement && target.matches("[type=search], [list]") && target.value))
      return;
    event.preventDefault();
    session.travel(direction);
  };
  const onKey = (event: KeyboardEvent) => travel(event, historyKey(event));
  const onMenu = (event: InputEvent) => travel(event, MENU_COMMANDS[event.inputType]);
  return html`<div class="frame" part="frame" lang=${lang ?? nothing} dir=${dir ?? nothing} tabindex="-1"
    @keydown=${onKey} @beforeinput=${onMenu}>
    <div class="bar row apart">${tabs(session)}<p class="private small row">${icon("lock")}${session.t("private")}</p></div>
    ${fileBar(session)}${failure(session)}
    <div id="panel" role="tabpanel" aria-labelledby="tab-${view}">${PANELS[view](session)}</div>
    ${notice(session)}
  </div>`;
}

/** Says which file every view shows, beside the history that changes it. */
function fileBar(session: Session): TemplateResult {
  const { history, current, t } = session;
  return html`<div class="file-bar row">
    ${icon("file")}<p id="origin">${say(session, current.origin.key, current.origin.values)}</p>
    ${iconButton("undo", t("undo"), () => session.travel("undo"), history.past.length === 0)}
    ${iconButton("redo", t("redo"), () => session.travel("redo"), history.future.length === 0)}
  </div>`;
}

function tabs(session: Session): TemplateResult {
  const onKey = (event: KeyboardEvent) => {
    const here = VIEWS.indexOf(session.view);
    const next = VIEWS.at({ Home: 0, End: -1 }[event.key] ?? (here + arrowStep(event)) % VIEWS.length);
    if (!next || next === session.view) return;
    event.preventDefault();
    session.goTo(next);
  };
  return html`<div class="tabs" role="tablist" aria-label=${session.t("tabs")} @keydown=${onKey}>${VIEWS.map((view) => {
    const selected = view === session.view;
    return html`<button type="button" role="tab" id="tab-${view}" aria-selected=${selected} aria-controls="panel"
      tabindex=${selected ? 0 : -1} @click=${() => session.show(view)}>${session.t(`tab.${view}`)}</button>`;
  })}</div>`;
}

function failure(session: Session): unknown {
  const { t } = session;
  if (!session.failure) return nothing;
  return html`<div class="failure" role="alert">${callout(
    "error",
    html`<p><strong>${t("failed.title")}</strong></p>
      <p>${t("failed.help")}</p>
      <p class="cause"><code>${session.failure}</code></p>
      ${button(t("retry"), () => session.retry())}`,
  )}</div>`;
}

function notice(session: Session): TemplateResult {
  const { notice, t } = session;
  const closing = (action: () => void) => () => {
    action();
    session.host.focusOn(`#tab-${session.view}`);
  };
  const undo = closing(() => session.travel("undo"));
  const dismiss = closing(() => session.tell(undefined));
  return html`<div class="notices" role="status">${
    notice &&
    html`<div class="notice row ${notice.failure ? "failed" : ""}">
      ${icon(notice.failure ? "error" : "tick")}${paragraph(session, notice.key, notice.values)}
      ${notice.undoable ? button(t("undo"), undo, { kind: "quiet" }) : nothing}${iconButton("cross", t("dismiss"), dismiss)}
    </div>`
  }</div>`;
}
