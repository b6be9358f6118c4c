import { execFile } from "node:child_process";
import { basename, dirname, resolve } from "node:path";
import {
  CodeAction,
  CodeActionKind,
  Diagnostic,
  DiagnosticSeverity,
  Disposable,
  EventEmitter,
  InlayHint,
  languages,
  ProgressLocation,
  Range,
  Uri,
  window,
  workspace,
  WorkspaceEdit,
  type CancellationToken,
  type TextDocument,
} from "vscode";

import type { Diagnostic as Finding, Range as Columns, Report as Checked } from "../../../npm/src/report.js";
import type { Program } from "./binary.js";
import { savedGame } from "./compile.js";
import type { Caret } from "./caret.js";
import type { Games } from "./games.js";
import { flags } from "./settings.js";

/** The codes that the language server does not report. */
const OF_BALANCE = /^(difficulty_wall|forced_grinding|pushover|unfair_starter|unaffordable_fare|no_healing|zone_out_of_band)$/;

interface Battle {
  file?: string;
  line?: number;
  first_try: number;
  party_level: { value: number };
}

interface Report extends Checked {
  playtest?: { minutes: number; battles: Battle[] };
}

/** Runs `mistc playtest`, and shows each win rate beside its trainer until the next edit. */
export class Playtest {
  private battles: Battle[] = [];
  private fixes: { file: string; line: number; action: CodeAction }[] = [];
  private readonly changed = new EventEmitter<void>();
  private readonly findings = languages.createDiagnosticCollection("mistc playtest");
  private readonly parts = Disposable.from(
    this.changed,
    this.findings,
    languages.registerInlayHintsProvider("mist", {
      onDidChangeInlayHints: this.changed.event,
      provideInlayHints: (document) => this.hints(document),
    }),
    languages.registerCodeActionsProvider("mist", {
      provideCodeActions: ({ uri }, { start }) =>
        this.fixes.filter(({ file, line }) => file === uri.fsPath && line === start.line + 1).map(({ action }) => action),
    }),
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (document.languageId === "mist" && contentChanges.length > 0) this.show([]);
    }),
  );

  async run(games: Games, caret: Caret): Promise<void> {
    const game = await savedGame(games, caret, "playtest");
    if (!game) return;
    const options = { location: ProgressLocation.Notification, title: "mistc is playing the game", cancellable: true };
    const report = await window.withProgress(options, (_, token) => play(game.program, game.main, token));
    if (report === "cancelled") return;
    if (!report?.playtest) return void window.showErrorMessage("mistc cannot play this game: see its problems.");

    const path = (file: string) => resolve(dirname(game.main.fsPath), file);
    this.show(report.playtest.battles.map((battle) => ({ ...battle, file: path(battle.file ?? "") })));
    const found = report.diagnostics.filter(({ code }) => OF_BALANCE.test(code));
    this.findings.set(
      found.map(({ code, message, help, file, line = 1 }) => {
        const text = help ? `${message}\n${help}` : message;
        const diagnostic = new Diagnostic(new Range(line - 1, 0, line - 1, Number.MAX_SAFE_INTEGER), text, DiagnosticSeverity.Warning);
        return [Uri.file(path(file)), [Object.assign(diagnostic, { code, source: "mistc" })]];
      }),
    );
    for (const { file, line = 1, fixes = [] } of found) {
      for (const fix of fixes) this.fixes.push({ file: path(file), line, action: await quickFix(fix, path) });
    }
    void window.showInformationMessage(`A typical player plays for about ${report.playtest.minutes.toFixed(0)} minutes.`);
  }

  dispose(): void {
    this.parts.dispose();
  }

  private show(battles: Battle[]): void {
    this.findings.clear();
    this.fixes = [];
    if (battles.length + this.battles.length === 0) return;
    this.battles = battles;
    this.changed.fire();
  }

  private hints(document: TextDocument): InlayHint[] {
    const own = this.battles.filter(({ file, line = 0 }) => file === document.uri.fsPath && line <= document.lineCount);
    return own.map(({ line = 1, first_try: chance, party_level: level }) => {
      const label = `${(100 * chance).toFixed(0)}% at the first try, at level ${level.value.toFixed(0)}`;
      return Object.assign(new InlayHint(document.lineAt(line - 1).range.end, label), { paddingLeft: true });
    });
  }
}

async function quickFix({ title, edits }: NonNullable<Finding["fixes"]>[number], path: (file: string) => string): Promise<CodeAction> {
  const edit = new WorkspaceEdit();
  for (const own of edits) {
    const document = await workspace.openTextDocument(path(own.file));
    edit.replace(document.uri, rangeIn(document, own), own.text);
  }
  return Object.assign(new CodeAction(title, CodeActionKind.QuickFix), { edit });
}

/** The report counts characters, and VS Code their UTF-16 units. A number lies on one line. */
function rangeIn(document: TextDocument, { line, column, end_column: end }: Columns): Range {
  const letters = Array.from(document.lineAt(line - 1).text);
  const units = (to: number) => letters.slice(0, to - 1).join("").length;
  return new Range(line - 1, units(column), line - 1, units(end));
}

function play({ command, args: first, env }: Program, main: Uri, token: CancellationToken): Promise<Report | "cancelled" | undefined> {
  const args = [...first, "playtest", ...flags(), "--format", "json", "--", basename(main.fsPath)];
  return new Promise((done) => {
    const options = { cwd: dirname(main.fsPath), env: { ...process.env, ...env }, maxBuffer: Infinity };
    const child = execFile(command, args, options, (_, report) => {
      if (token.isCancellationRequested) done("cancelled");
      else done(report.endsWith("}\n") ? (JSON.parse(report) as Report) : undefined);
    });
    token.onCancellationRequested(() => child.kill());
  });
}
