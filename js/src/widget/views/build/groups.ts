import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { keyOf, read, readList } from "../../keypath.js";
import type { Session } from "../../state/session.js";
import { callout, disclosure } from "../controls.js";
import { paragraph } from "../words.js";
import { delayAndExtra, linesField, listActions, namesField, placesShown, problemsAt, removeButton } from "./fields.js";

export function groups(session: Session): TemplateResult {
  const rows = placesShown(session, "groups").map((index) => groupRow(session, index));
  return html`${rows.length > 0 ? html`<ul class="box">${rows}</ul>` : nothing}${listActions(session, "groups", "agents")}`;
}

function groupRow(session: Session, index: number): TemplateResult {
  const { builder, t } = session;
  const key = keyOf(["groups", index]);
  const group = read(builder.policy, ["groups", index]);
  const open = builder.chosen("groups") === index;
  const count = problemsAt(session, key).length;
  const heading = html`<strong class="one-line" dir="auto">${readList(group, ["agents"]).slice(0, 12).join(", ") || t("groups.unnamed")}</strong>
    <bdi class="count ${count > 0 ? "invalid" : ""}">${count > 0 ? t("output.problems", { count }) : summary(session, group)}</bdi>`;
  return html`<li class="group">
    ${disclosure(open, () => builder.choose("groups", open ? undefined : index), heading, key)}
    ${open ? groupFields(session, group, index) : nothing}
  </li>`;
}

function summary({ builder, t }: Session, group: unknown): string {
  const count = ["disallow", "allow", "extra"].flatMap((key) => readList(group, [key])).length;
  const [seconds] = readList(group, ["crawlDelay"]);
  if (builder.switches.shutsOut(group)) return t("groups.shutOut");
  if (seconds !== undefined) return t(count > 0 ? "groups.rulesAndDelay" : "groups.delay", { count, seconds });
  if (count > 0) return t("groups.rules", { count });
  return t(read(group, ["inherit"]) === false ? "groups.open" : "groups.sharedOnly");
}

function groupFields(session: Session, group: unknown, index: number): TemplateResult {
  const { builder, t } = session;
  const at = (name: string) => ["groups", index, name];
  const inherits = read(group, ["inherit"]) !== false;
  return html`<div class="group-fields stack" role="group" aria-label=${t("groups.name", { number: index + 1 })}>
    ${namesField(session, at("agents"), t("groups.agents"))}
    <div class="pair">
      ${linesField(session, at("disallow"), t("paths.disallow"), "/drafts/")}
      ${linesField(session, at("allow"), t("paths.allow"), "/drafts/public/")}
    </div>
    ${delayAndExtra(session, ["groups", index])}
    ${linesField(session, at("comment"), t("groups.comment"), t("groups.commentExample"))}
    ${builder.switches.shutsOut(group) ? callout("warning", paragraph(session, "groups.shutOutHelp")) : nothing}
    <div class="actions apart">
      <label class="checkbox">
        <input type="checkbox" .checked=${live(inherits)} @change=${() => builder.set(at("inherit"), inherits ? false : undefined)} />
        ${t("groups.inherit")}
      </label>
      ${removeButton(session, "groups", index)}
    </div>
  </div>`;
}
