import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Preset } from "../../../types.js";
import { ADD_ONS, STANCES } from "../../catalogue.js";
import type { Session } from "../../state/session.js";
import { fileButton } from "../controls.js";
import { icon } from "../icons.js";
import { errors } from "./fields.js";

export function presetsSection(session: Session): TemplateResult {
  const { builder, t, wording } = session;
  const { switches } = builder;
  const title = (preset: Preset) => wording.catalogue(`preset.${preset.name}.title`, preset.title);
  const description = (preset: Preset) => wording.catalogue(`preset.${preset.name}.description`, preset.description);

  // Buttons, because arrow keys would apply every radio button on the way to the wanted one.
  const stance = (preset: Preset) => html`<div class="card">
    <span class="card-mark">${icon("tick")}</span>
    <button type="button" aria-pressed=${switches.takesStance(preset)} aria-describedby="${preset.name}-help"
      @click=${() => builder.takeStance(preset, title(preset))}>${title(preset)}</button>
    <span class="help" id="${preset.name}-help">${description(preset)}</span>
  </div>`;

  const addOn = (preset: Preset) => html`<label class="pill" title=${description(preset)}>
    <input type="checkbox" .checked=${live(switches.uses(preset))}
      @change=${() => builder.flip(builder.switches.withAddOn(preset, !builder.switches.uses(preset)))} />
    ${icon(switches.uses(preset) ? "tick" : "plus")}${title(preset)}
  </label>`;

  const offered = ADD_ONS.filter((preset) => !preset.admit || switches.closed || switches.uses(preset));
  const used = offered.filter((preset) => switches.uses(preset));
  return html`<section>
    <div class="actions apart">
      <h2>${t("start.title")}</h2>
      ${fileButton(t("policy.open"), (file) => session.opener.open(file))}
    </div>
    <div class="cards" id="presets" tabindex="-1">${STANCES.map(stance)}</div>
    <div role="group" aria-labelledby="add-ons">
      <span class="label" id="add-ons">${t("start.addOns")}</span>
      <div class="pills wrap">${offered.map(addOn)}</div>
      ${used.map((preset) => html`<p class="help add-on"><b>${title(preset)}:</b> ${description(preset)}</p>`)}
    </div>
    ${errors(session, "presets")}
  </section>`;
}
