import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { directive } from "lit/async-directive.js";
import { EditorDirective } from "./editor-directive.js";
import { highlighting, setHighlights } from "./highlight.js";

interface ViewerProps {
  text: string;
  /** The id of the element that names it. */
  labelledBy: string;
  highlights?: Uint32Array;
}

class Viewer extends EditorDirective<ViewerProps> {
  protected extensions() {
    return [
      lineNumbers(),
      highlighting,
      EditorView.lineWrapping,
      EditorState.readOnly.of(true),
      EditorView.editable.of(false),
      EditorView.contentAttributes.of({ tabindex: "0", "aria-labelledby": this.props.labelledBy }),
    ];
  }

  protected effects(_view: EditorView, before: ViewerProps | undefined) {
    const { highlights } = this.props;
    return before && highlights === before.highlights ? [] : [setHighlights.of(highlights)];
  }
}

/** A read-only file that scrolls to where it changes. */
export const viewer = directive(Viewer);
