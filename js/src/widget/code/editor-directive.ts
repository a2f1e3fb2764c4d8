import { EditorState, type Extension, type StateEffect, Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { AsyncDirective, type ChildPart } from "lit/async-directive.js";
import { difference, scrollWithin } from "./base.js";

/** In characters. */
const LARGE_CHANGE = 10_000;

/** Keeps one CodeMirror editor at a place in a template, for as long as the place lasts. */
export abstract class EditorDirective<Props extends { text: string }> extends AsyncDirective {
  protected props!: Props;
  #view?: EditorView;
  /** The editor's own text, which is ahead of `props` after the user has typed. */
  #text = "";

  protected abstract extensions(): Extension;

  /** What brings the editor's marks up to `props`. `before` is undefined when its text is new. */
  protected abstract effects(view: EditorView, before: Props | undefined): StateEffect<unknown>[];

  /** Calls back for the user's own changes to the text. */
  protected onInput(listener: (text: string, update: ViewUpdate) => void): Extension {
    return EditorView.updateListener.of((update) => {
      if (!update.docChanged || update.transactions.some((made) => made.annotation(Transaction.remote))) return;
      this.#text = update.state.doc.toString();
      listener(this.#text, update);
    });
  }

  /** Puts the cursor and the view where the new text differs. */
  #replaceText(view: EditorView): void {
    const changes = difference(this.#text, this.props.text);
    const selection = { anchor: changes.from + changes.insert.length };
    // Given a large change, an editor that is off screen would draw every line of it.
    if (changes.insert.length > LARGE_CHANGE) view.setState(this.#freshState());
    else view.dispatch({ changes, selection, filter: false, annotations: Transaction.remote.of(true) });
    scrollWithin(view, changes.from);
  }

  #freshState(): EditorState {
    return EditorState.create({ doc: this.props.text, extensions: this.extensions() });
  }

  render(_props: Props): unknown {
    return this.#view?.dom;
  }

  override update(part: ChildPart, [props]: [Props]): unknown {
    const before = this.#view && props.text === this.#text ? this.props : undefined;
    this.props = props;
    const root = (part.options?.host as Element | undefined)?.shadowRoot ?? undefined;
    if (!this.#view) this.#view = new EditorView({ root, state: this.#freshState() });
    else if (!before) this.#replaceText(this.#view);
    this.#text = props.text;
    const effects = this.effects(this.#view, before);
    if (effects.length > 0) this.#view.dispatch({ effects });
    return this.render(props);
  }

  protected override disconnected(): void {
    this.#view?.destroy();
    this.#view = undefined;
  }
}
