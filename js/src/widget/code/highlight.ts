import { type Range, StateEffect } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { LINE_KINDS } from "../../line-kinds.js";

/** Brings the result of `core.lines` for the editor's text. */
export const setHighlights = StateEffect.define<Uint32Array | undefined>();

const NUMBERS_PER_LINE = 5;

function colourVisibleLines(view: EditorView, lines: Uint32Array): DecorationSet {
  const { doc } = view.state;
  const marks: Range<Decoration>[] = [];
  const mark = (name: string, from: number, to: number) => {
    if (from < to && to <= doc.length) marks.push(Decoration.mark({ class: name }).range(from, to));
  };
  const last = Math.min(doc.lineAt(view.viewport.to).number, lines.length / NUMBERS_PER_LINE);
  for (let number = doc.lineAt(view.viewport.from).number; number <= last; number++) {
    const line = doc.line(number);
    const numbers = lines.subarray((number - 1) * NUMBERS_PER_LINE);
    const [kindIndex = 0, keyStart = 0, keyEnd = 0, valueStart = 0, valueEnd = 0] = numbers;
    const kind = LINE_KINDS[kindIndex];
    if (kind === "comment") mark("syntax-comment", line.from, line.to);
    else if (keyStart < keyEnd) {
      mark(`syntax-key syntax-${kind}`, keyStart, keyEnd);
      if (kind === "user-agent") mark("syntax-agent", valueStart, valueEnd);
      mark("syntax-comment", Math.max(keyEnd, valueEnd), line.to);
    }
  }
  return Decoration.set(marks, true);
}

export const highlighting = ViewPlugin.define(
  () => ({
    decorations: Decoration.none,
    /** Undefined once the text has moved on. The colours then move along with the edits. */
    lines: undefined as Uint32Array | undefined,
    update({ view, transactions, changes, docChanged, viewportChanged }: ViewUpdate) {
      const effect = transactions.flatMap(({ effects }) => effects).findLast((effect) => effect.is(setHighlights));
      if (effect || docChanged) this.lines = effect?.value;
      if (this.lines && (effect || viewportChanged)) this.decorations = colourVisibleLines(view, this.lines);
      else this.decorations = this.decorations.map(changes);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);
