// Squiggles with their fixes, which CodeMirror's LSP client leaves out.

import { forEachDiagnostic, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { LSPPlugin, type LSPClient, type LSPClientExtension } from "@codemirror/lsp-client";
import type { EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";

const SEVERITIES = ["error", "error", "warning", "info", "hint"] as const;

/** The server's diagnostics of a file, as long as the text is still the one that they are about. */
async function show(client: LSPClient, { uri, version, diagnostics }: lsp.PublishDiagnosticsParams): Promise<void> {
  const file = client.workspace.getFile(uri);
  const view = file?.getView();
  const plugin = view && LSPPlugin.get(view);
  const isCurrent = () => plugin?.unsyncedChanges.empty && file?.version === version && LSPPlugin.get(plugin.view) === plugin;
  if (!view || !plugin || !isCurrent()) return;
  const range = { start: plugin.toPosition(0), end: plugin.toPosition(view.state.doc.length) };
  const params = { textDocument: { uri }, range, context: { diagnostics: [], only: ["quickfix"] } };
  const ask = () => client.request<lsp.CodeActionParams, lsp.CodeAction[] | null>("textDocument/codeAction", params).catch(() => null);
  const actions = diagnostics.length > 0 ? await ask() : [];
  if (!isCurrent()) return;
  const { doc } = view.state;
  const span = ({ start, end }: lsp.Range) => ({ from: plugin.fromPosition(start, doc), to: plugin.fromPosition(end, doc) });
  const shown = diagnostics.map((found): Diagnostic => {
    const own = (actions ?? []).filter((action) => JSON.stringify(action.diagnostics?.[0]) === JSON.stringify(found));
    const fixes = own.flatMap(({ title, edit }) => {
      const edits = edit?.changes?.[uri];
      if (!edits || Object.keys(edit.changes ?? {}).length > 1) return [];
      const changes = edits.map((change) => ({ ...span(change.range), insert: change.newText }));
      return [{ name: title, apply: () => view.state.doc === doc && view.dispatch({ changes }) }];
    });
    const message = typeof found.message === "string" ? found.message : "";
    return { ...span(found.range), severity: SEVERITIES[found.severity ?? 0], source: String(found.code), message, actions: fixes };
  });
  view.dispatch(setDiagnostics(view.state, shown));
}

export const diagnostics: LSPClientExtension = {
  clientCapabilities: {
    textDocument: {
      publishDiagnostics: { versionSupport: true },
      codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix"] } } },
    },
  },
  notificationHandlers: {
    "textDocument/publishDiagnostics": (client, params: lsp.PublishDiagnosticsParams) => {
      void show(client, params);
      return true;
    },
  },
};

/** Takes the first fix of the nearest mistake on the cursor's line. */
export function takeFix(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const line = view.state.doc.lineAt(head);
  const found: { distance: number; apply(): void }[] = [];
  forEachDiagnostic(view.state, ({ actions }, from, to) => {
    const fix = from <= line.to && to >= line.from ? actions?.[0] : undefined;
    if (fix) found.push({ distance: Math.max(from - head, head - to), apply: () => fix.apply(view, from, to) });
  });
  found.sort((a, b) => a.distance - b.distance)[0]?.apply();
  return true;
}
