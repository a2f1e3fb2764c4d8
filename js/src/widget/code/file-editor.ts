import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { directive } from "lit/async-directive.js";
import type { Span } from "../../types.js";
import type { Review } from "../engine/review.js";
import { MAX_ROBOTS_BYTES } from "../limits.js";
import { editing } from "./base.js";
import { EditorDirective } from "./editor-directive.js";
import { highlighting, setHighlights } from "./highlight.js";
import { type Fixer, markFindings, marks } from "./marks.js";

interface FileProps extends Fixer {
  text: string;
  /** Of this very text. Until it comes, the marks of the one before move along with the edits. */
  review?: Review;
  locked: boolean;
  onInput(text: string): void;
  /** A paste has replaced all of the text. */
  onPasteOver(text: string): void;
  /** A paste was not taken, as it would pass the limit. */
  onOverflow(): void;
}

class FileEditor extends EditorDirective<FileProps> {
  protected extensions() {
    return [
      editing,
      highlighting,
      marks,
      lineNumbers(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ id: "file", "aria-labelledby": "file-label" }),
      EditorState.transactionFilter.of((transaction) => {
        if (!transaction.docChanged) return transaction;
        if (transaction.newDoc.length > MAX_ROBOTS_BYTES) this.props.onOverflow();
        else if (!this.props.locked) return transaction;
        return [];
      }),
      this.onInput((text, { startState, transactions }) => {
        const { from, to } = startState.selection.main;
        const pastedOver = to - from === startState.doc.length && transactions[0]?.isUserEvent("input.paste");
        this.props[pastedOver ? "onPasteOver" : "onInput"](text);
      }),
    ];
  }

  protected effects(view: EditorView, before: FileProps | undefined) {
    const { text, review, wording } = this.props;
    const emptied = text === "" && before?.text !== "";
    const reviewed = review && (review !== before?.review || wording !== before.wording);
    if (before && !emptied && !reviewed) return [];
    return [setHighlights.of(review?.highlights), markFindings(view.state.doc, review?.findings ?? [], this.props)];
  }
}

/** The editor of the Check view. */
export const fileEditor = directive(FileEditor);

/** Selects a place in the file editor of the widget that holds a node. */
export function revealInFile(node: Node, { start, end }: Span): void {
  const content = (node.getRootNode() as ShadowRoot).getElementById("file");
  const view = content && EditorView.findFromDOM(content);
  view?.dispatch({
    selection: { anchor: start, head: end },
    effects: EditorView.scrollIntoView(start, { y: "nearest", yMargin: 80 }),
  });
  view?.focus();
}
