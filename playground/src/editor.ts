import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap, completionKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { formatKeymap, type LSPClient } from "@codemirror/lsp-client";
import { searchKeymap } from "@codemirror/search";
import { EditorState, Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";

import { uriOf } from "./compiler.js";
import { takeFix } from "./diagnostics.js";
import { language } from "./language.js";

export interface Listener {
  edited(path: string, text: string): void;
  moved(): void;
  play(here: boolean): void;
}

/** The start of the line that the page has pointed out. */
const light = StateEffect.define<number>();
const lit = StateField.define({
  create: () => Decoration.none,
  update(shown, { effects, docChanged, selection }) {
    const start = effects.find((effect) => effect.is(light))?.value;
    if (start !== undefined) return Decoration.set(Decoration.line({ class: "lit" }).range(start));
    return docChanged || selection ? Decoration.none : shown;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** CodeMirror, on one file of a game at a time. */
export class Editor {
  path = "";
  private readonly view: EditorView;
  /** The files that are not on show, each with its cursor and what can be undone in it. */
  private readonly states = new Map<string, EditorState>();

  constructor(
    parent: HTMLElement,
    private readonly client: LSPClient,
    private readonly listener: Listener,
  ) {
    this.view = new EditorView({ parent });
  }

  /** Lines count from 1, and columns from 0. */
  get cursor(): { line: number; column: number } {
    const { head } = this.view.state.selection.main;
    const { number, from } = this.view.state.doc.lineAt(head);
    return { line: number, column: head - from };
  }

  /** For another game. */
  forget(): void {
    this.states.clear();
    this.path = "";
    this.view.setState(EditorState.create());
  }

  open(path: string, text: string): void {
    if (path === this.path) return;
    this.states.set(this.path, this.view.state);
    this.path = path;
    this.view.setState(this.states.get(path) ?? this.create(path, text));
  }

  focus(): void {
    this.view.focus();
  }

  /** Shows a line, and leaves the cursor where it is. */
  pointOut(line: number): void {
    const { from } = this.view.state.doc.line(Math.min(line, this.view.state.doc.lines));
    this.view.dispatch({ effects: [light.of(from), EditorView.scrollIntoView(from, { yMargin: 60 })] });
  }

  private create(path: string, doc: string): EditorState {
    const play = (here: boolean) => () => (this.listener.play(here), true);
    const own = [
      { key: "Mod-Enter", run: play(false), shift: play(true) },
      { key: "Mod-.", run: takeFix },
      // Enter always ends the line: most lines end in a word that is also a suggestion.
      { key: "Tab", run: acceptCompletion },
      ...completionKeymap.filter(({ key }) => key !== "Enter"),
    ];
    const extensions = [
      [lineNumbers(), lintGutter(), history(), indentOnInput(), bracketMatching(), closeBrackets(), language, lit],
      autocompletion({ defaultKeymap: false }),
      Prec.highest(keymap.of(own)),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap, ...lintKeymap, ...formatKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": path }),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        if (docChanged) this.listener.edited(path, state.doc.toString());
        if (docChanged || selectionSet) this.listener.moved();
      }),
      this.client.plugin(uriOf(path), "mist"),
    ];
    return EditorState.create({ doc, extensions });
  }
}
