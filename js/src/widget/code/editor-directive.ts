import { EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { AsyncDirective, type ChildPart } from "lit/async-directive.js";

/** Keeps one CodeMirror editor at a place in a template, for as long as the place lasts. */
export abstract class EditorDirective<Props extends { text: string }> extends AsyncDirective {
  protected props!: Props;
  #view?: EditorView;

  protected abstract extensions(): Extension;

  /** Brings the editor up to `props`. `before` is undefined when the editor is new, and so has the text already. */
  protected abstract show(view: EditorView, before: Props | undefined): void;

  /** For a text that is all new. Given that as a change, an editor that is off screen would draw every line of it. */
  protected freshState(): EditorState {
    return EditorState.create({ doc: this.props.text, extensions: this.extensions() });
  }

  render(_props: Props): unknown {
    return this.#view?.dom;
  }

  override update(part: ChildPart, [props]: [Props]): unknown {
    const before = this.#view && this.props;
    this.props = props;
    const root = (part.options?.host as Element | undefined)?.shadowRoot ?? undefined;
    this.#view ??= new EditorView({ root, state: this.freshState() });
    this.show(this.#view, before);
    return this.render(props);
  }

  protected override disconnected(): void {
    this.#view?.destroy();
    this.#view = undefined;
  }
}
