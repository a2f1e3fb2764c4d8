import { html, nothing, type TemplateResult } from "lit";
import type { Explanation } from "../engine/grid.js";
import type { Session } from "../state/session.js";
import { icon } from "./icons.js";
import { say, sayCore } from "./words.js";

/** Why the chosen cell is allowed or blocked. */
export function verdictPane(session: Session): TemplateResult {
  const { explanation } = session.tester;
  return html`<div class="verdict ${explanation ? "chosen" : ""}" tabindex=${explanation ? 0 : nothing} aria-live="polite" aria-atomic="true">
    ${explanation ? reasonFor(session, explanation) : html`<p class="help">${session.t("test.hint")}</p>`}
  </div>`;
}

function reasonFor(session: Session, { allowed, agent, url, reason, wording, quotes, line }: Explanation) {
  const verdict = allowed ? "allowed" : "blocked";
  const quote = (quoted: Explanation["quotes"][number]) => html`<div class=${quoted.line === line ? verdict : ""}>
    <dt class="small">${session.t(quoted.line === line ? "verdict.rule" : "verdict.group")}</dt>
    <dd><span class="line-number">${quoted.line}</span><code>${quoted.text.slice(0, 500)}</code></dd>
  </div>`;
  return html`<div class="verdict-words ${verdict}">
      <span class="mark">${icon(allowed ? "tick" : "ban")}</span>
      <div>
        <p><strong>${say(session, `verdict.${verdict}`, { agent })}</strong> <code>${url.slice(0, 500)}</code></p>
        <p class="help">${sayCore(session, wording, reason)}</p>
      </div>
    </div>
    ${quotes.length > 0 ? html`<dl class="quotes box">${quotes.map(quote)}</dl>` : nothing}`;
}
