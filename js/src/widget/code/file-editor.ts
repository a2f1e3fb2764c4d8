import { isolateHistory, undo, undoDepth } from "@codemirror/commands";
import { EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import type { Span } from "../../types.js";
import type { Review } from "../engine/review.js";
import { displayed } from "../file-text.js";
import { MAX_ROBOTS_BYTES } from "../limits.js";
import { difference, editing, scrollWithin } from "./base.js";
import { bytesOf, exactFile, holdBytes } from "./exact-file.js";
import { highlighting, setHighlights } from "./highlight.js";
import { type Fixer, markFindings, marks } from "./marks.js";

interface Listener extends Fixer {
  edited(): void;
  /** A paste was not taken, as it would pass the limit. */
  overflowed(): void;
}

/** The editor of the Check view. It outlives the view, and so does its undo history. */
export class FileEditor {
  #view?: EditorView;
  #state: EditorState;
  readonly #extensions: Extension;

  constructor(private readonly listener: Listener) {
    this.#extensions = [
      editing,
      exactFile,
      highlighting,
      marks,
      lineNumbers(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ id: "file", "aria-labelledby": "file-label" }),
      EditorState.transactionFilter.of((transaction) => {
        if (transaction.newDoc.length <= MAX_ROBOTS_BYTES) return transaction;
        listener.overflowed();
        return [];
      }),
    ];
    this.#state = EditorState.create({ extensions: this.#extensions });
  }

  get file(): Uint8Array {
    return bytesOf(this.#state);
  }

  get text(): string {
    return this.#state.doc.toString();
  }

  get canUndo(): boolean {
    return undoDepth(this.#state) > 0;
  }

  /** The editor's element, made when it is first shown. */
  element(root: ShadowRoot): HTMLElement {
    this.#view ??= new EditorView({
      root,
      state: this.#state,
      dispatchTransactions: (transactions, view) => this.#apply(transactions, view),
    });
    return this.#view.dom;
  }

  /** Frees the element. The text and its history stay. */
  release(): void {
    this.#view?.destroy();
    this.#view = undefined;
  }

  /** Starts on another file, with no history. */
  load(file: Uint8Array): void {
    const fresh = EditorState.create({ doc: displayed(file), extensions: this.#extensions });
    this.#state = fresh.update({ effects: holdBytes(file), annotations: Transaction.addToHistory.of(false) }).state;
    this.#view?.setState(this.#state);
  }

  /** Replaces the file in one step that can be undone. */
  replace(file: Uint8Array): void {
    const changes = difference(this.text, displayed(file));
    this.#view?.dispatch({ changes, effects: holdBytes(file), annotations: isolateHistory.of("full") });
    if (this.#view) scrollWithin(this.#view, changes.from);
  }

  undo(): void {
    if (this.#view) undo(this.#view);
  }

  reveal({ start, end }: Span): void {
    this.#view?.dispatch({
      selection: { anchor: start, head: end },
      effects: EditorView.scrollIntoView(start, { y: "nearest", yMargin: 80 }),
    });
    this.#view?.focus();
  }

  annotate({ findings, highlights }: Pick<Review, "findings"> & Partial<Review>): void {
    const transaction = this.#state.update({
      effects: [setHighlights.of(highlights), markFindings(this.#state.doc, findings, this.listener)],
    });
    this.#state = transaction.state;
    this.#view?.dispatch(transaction);
  }

  #apply(transactions: readonly Transaction[], view: EditorView): void {
    const before = this.file;
    this.#state = transactions.at(-1)?.state ?? this.#state;
    // Off screen, CodeMirror would draw every line that a change spans.
    if (!view.inView && transactions.some(({ docChanged }) => docChanged)) view.setState(this.#state);
    else view.update(transactions);
    if (this.file !== before) this.listener.edited();
  }
}
