import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Fix } from "../../types.js";
import type { PlacedFinding } from "../engine/review.js";
import { once } from "../events.js";
import type { Wording } from "../labels.js";
import { MAX_MARKS } from "../limits.js";

export interface Fixer {
  wording: Wording;
  fix(fix: Fix): void;
}

/** Its words are drawn by CSS, so that they are never read or copied as part of the file. */
function drawnText(className: string, text: string, title: string): HTMLElement {
  const span = Object.assign(document.createElement("span"), { className, title });
  span.dataset.text = text;
  return span;
}

/** A finding's title after its line, with its fix. The list beside the editor has the same for the keyboard. */
class Caption extends WidgetType {
  constructor(
    private readonly finding: PlacedFinding,
    private readonly fixer: Fixer,
  ) {
    super();
  }

  toDOM(): HTMLElement {
    const { check, title, fix } = this.finding;
    const { wording } = this.fixer;
    const words = wording.catalogue(`finding.${check}.title`, title);
    const caption = drawnText("caption", words, wording.coreText(this.finding));
    caption.dir = wording.labels.dir ?? "ltr";
    caption.ariaHidden = "true";
    if (fix) {
      const button = drawnText(
        "caption-fix",
        wording.text("check.fix"),
        wording.coreText({ ...fix, message: fix.description }),
      );
      button.onclick = once(() => this.fixer.fix(fix));
      caption.append(button);
    }
    return caption;
  }
}

const setMarks = StateEffect.define<DecorationSet>();

export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (value, { effects, changes }) => effects.find((effect) => effect.is(setMarks))?.value ?? value.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** Underlines each finding, and captions each line with its gravest. */
export function markFindings(doc: Text, findings: readonly PlacedFinding[], fixer: Fixer): StateEffect<DecorationSet> {
  const places = findings.flatMap((finding) => finding.places.map((place) => ({ finding, ...place })));
  const ranges = [];
  const captioned = new Set<number>();
  for (const { finding, start, end } of places.slice(0, MAX_MARKS)) {
    const line = doc.lineAt(start);
    const underline = Decoration.mark({
      class: `underline ${finding.severity}`,
      attributes: { title: fixer.wording.coreText(finding) },
    });
    // A finding may span a whole group, or the whole file.
    if (start < Math.min(end, line.to)) ranges.push(underline.range(start, Math.min(end, line.to)));
    if (captioned.has(line.number)) continue;
    captioned.add(line.number);
    ranges.push(
      Decoration.line({ class: `finding-line ${finding.severity}` }).range(line.from),
      Decoration.widget({ widget: new Caption(finding, fixer), side: 1 }).range(line.to),
    );
  }
  return setMarks.of(Decoration.set(ranges, true));
}
