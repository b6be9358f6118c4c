import { EventEmitter, Uri, workspace } from "vscode";

import type { Verdict } from "./protocol.js";

/** What the server last said of the game that each file is in. */
export class Games {
  private readonly byFile = new Map<string, Verdict>();
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly listener = workspace.onDidCloseTextDocument(() => this.dropClosed());

  take(game: Verdict): void {
    for (const [file, { main }] of this.byFile) if (main === game.main) this.byFile.delete(file);
    // The server and VS Code may spell one URI differently.
    for (const file of [game.main, ...game.files]) this.byFile.set(Uri.parse(file).toString(), game);
    this.changed.fire();
  }

  forget(): void {
    this.byFile.clear();
    this.changed.fire();
  }

  of(file: Uri): Verdict | undefined {
    return this.byFile.get(file.toString());
  }

  /** A file that the server has said nothing of is a game of its own. */
  mainOf(file: Uri): Uri {
    const game = this.of(file);
    return game ? Uri.parse(game.main) : file;
  }

  isIn(main: Uri, file: Uri): boolean {
    const files = this.of(main)?.files.map((uri) => Uri.parse(uri)) ?? [main];
    return files.some((uri) => uri.toString() === file.toString());
  }

  mainFiles(): Uri[] {
    return [...new Set([...this.byFile.values()].map(({ main }) => main))].map((main) => Uri.parse(main));
  }

  dispose(): void {
    this.listener.dispose();
    this.changed.dispose();
  }

  /** The server no longer follows a game that has no file open, so its last verdict may stop being true. */
  private dropClosed(): void {
    const open = workspace.textDocuments.filter(({ isClosed, languageId }) => !isClosed && languageId === "mist");
    const followed = new Set(open.map(({ uri }) => this.of(uri)?.main));
    const closed = [...this.byFile].filter(([, { main }]) => !followed.has(main));
    for (const [file] of closed) this.byFile.delete(file);
    if (closed.length > 0) this.changed.fire();
  }
}
