import { html, type TemplateResult } from "lit";
import type { Session } from "../../state/session.js";
import { dropZone } from "../controls.js";
import { crawlersSection } from "./crawlers.js";
import { groupsSection } from "./groups.js";
import { importReport } from "./import-report.js";
import { outputPane, outputShortcut } from "./output.js";
import { presetsSection } from "./presets.js";
import { expectSection, keptSection, otherSection, pathsSection, signalsSection, sitemapsSection } from "./sections.js";

const SECTIONS = [
  importReport,
  presetsSection,
  crawlersSection,
  pathsSection,
  sitemapsSection,
  expectSection,
  groupsSection,
  signalsSection,
  otherSection,
  keptSection,
];

export function buildView(session: Session): TemplateResult {
  return dropZone(
    "split build",
    (file) => session.builder.open(file),
    html`<div><div class="form">${SECTIONS.map((section) => section(session))}</div>${outputShortcut(session)}</div>
      <div class="side">${outputPane(session)}</div>`,
  );
}
