import { Compartment, type Text } from "@codemirror/state";
import { Decoration, EditorView, placeholder } from "@codemirror/view";
import { directive } from "lit/async-directive.js";
import { editing } from "./base.js";
import { EditorDirective } from "./editor-directive.js";

interface LinesProps {
  /** Its label and its errors have this id, followed by `-label` and `-errors`. */
  id: string;
  text: string;
  placeholder: string;
  /** Which entries are wrong, counting the lines that are not blank from 0. */
  faulty: readonly number[];
  onInput(text: string): void;
}

export const entriesOf = (text: string): string[] =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

const faultyLine = Decoration.line({ class: "faulty" });

function markEntries(doc: Text, entries: readonly number[]) {
  const marks = [];
  const last = Math.max(-1, ...entries);
  for (let number = 1, entry = 0; number <= doc.lines && entry <= last; number++) {
    const line = doc.line(number);
    if (line.text.trim() !== "" && entries.includes(entry++)) marks.push(faultyLine.range(line.from));
  }
  return Decoration.set(marks);
}

/** Not a textarea, which can neither mark one line nor hold thousands without stalling the page. */
class LinesInput extends EditorDirective<LinesProps> {
  readonly #faults = new Compartment();

  protected extensions() {
    const { id } = this.props;
    return [
      editing,
      EditorView.lineWrapping,
      placeholder(this.props.placeholder),
      this.#faults.of([]),
      EditorView.contentAttributes.of({ id, "aria-labelledby": `${id}-label`, "aria-describedby": `${id}-errors` }),
      this.onInput((text) => this.props.onInput(text)),
    ];
  }

  protected effects(_view: EditorView, before: LinesProps | undefined) {
    const { faulty } = this.props;
    if (faulty.join() === before?.faulty.join()) return [];
    const marks = EditorView.decorations.compute(["doc"], ({ doc }) => markEntries(doc, faulty));
    const invalid = EditorView.contentAttributes.of({ "aria-invalid": String(faulty.length > 0) });
    return [this.#faults.reconfigure([marks, invalid])];
  }
}

export const linesInput = directive(LinesInput);
