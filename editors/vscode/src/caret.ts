import { Disposable, EventEmitter, window, workspace, type Selection, type TextEditor, type Uri, type ViewColumn } from "vscode";

/** Not the old side of a diff, say, whose mistakes nobody can fix. */
export const SCHEMES = ["file", "untitled"];

interface Place {
  file: Uri;
  selection: Selection;
  column: ViewColumn | undefined;
}

/** Where the user last was in Mist. VS Code has no active editor while the preview has the focus. */
export class Caret {
  place: Place | undefined;
  private readonly moved = new EventEmitter<void>();
  readonly onDidMove = this.moved.event;
  private readonly listeners = Disposable.from(
    this.moved,
    window.onDidChangeActiveTextEditor(() => this.look()),
    window.onDidChangeVisibleTextEditors(() => this.look()),
    // An edit from elsewhere moves the selection too.
    window.onDidChangeTextEditorSelection(({ textEditor }) => {
      if (textEditor === (window.activeTextEditor ?? this.editor)) this.look();
    }),
    // A change of language reopens the document.
    workspace.onDidOpenTextDocument((document) => {
      if (document === window.activeTextEditor?.document) this.look();
    }),
  );

  constructor() {
    this.look();
  }

  /** The one of that place, while it is on the screen. */
  get editor(): TextEditor | undefined {
    const { file, column } = this.place ?? {};
    return window.visibleTextEditors.find(({ document, viewColumn }) => document.uri.toString() === file?.toString() && viewColumn === column);
  }

  /** Brings the user back there. */
  async focus(): Promise<TextEditor | undefined> {
    if (!this.place) return undefined;
    // VS Code has kept the selection, and moved it with every edit since.
    return window.showTextDocument(this.place.file, { viewColumn: this.place.column });
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private look(): void {
    // After a reload of the window, the preview can have the focus before any editor has had it.
    const editor = window.activeTextEditor ?? (this.place ? this.editor : window.visibleTextEditors.find(isMist));
    if (editor && isMist(editor)) {
      this.place = { file: editor.document.uri, selection: editor.selection, column: editor.viewColumn };
    }
    this.moved.fire();
  }
}

export function isMist({ document }: TextEditor): boolean {
  return document.languageId === "mist" && SCHEMES.includes(document.uri.scheme);
}
