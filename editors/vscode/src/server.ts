import { window, type Uri } from "vscode";
import { DidChangeConfigurationNotification, LanguageClient, State } from "vscode-languageclient/node";

import { programOrExplain } from "./binary.js";
import { SCHEMES } from "./caret.js";
import type { Games } from "./games.js";
import { PREVIEW, VERDICT, type GamePreview } from "./protocol.js";
import { settings } from "./settings.js";

/** The life of `mistc lsp`. */
export class Server {
  private readonly output = window.createOutputChannel("Mist");
  private client: LanguageClient | undefined;
  /** Starts and stops wait for each other, so that there are never two servers. */
  private settled = Promise.resolve();

  constructor(private readonly games: Games) {}

  restart(): Promise<void> {
    void this.stop();
    return this.enqueue(() => this.start());
  }

  stop(): Promise<void> {
    return this.enqueue(async () => {
      const client = this.client;
      this.client = undefined;
      if (client?.isRunning()) await client.dispose();
    });
  }

  async sendSettings(): Promise<void> {
    await this.settled;
    if (!this.client?.isRunning()) return;
    await this.client.sendNotification(DidChangeConfigurationNotification.type, { settings: { mist: settings() } });
  }

  /** Of the game that this file is in, or null while it has no map to show. */
  async preview(file: Uri): Promise<GamePreview | null> {
    await this.settled;
    if (!this.client?.isRunning()) throw new Error("mistc is not running.");
    return this.client.sendRequest(PREVIEW, { textDocument: { uri: file.toString() } });
  }

  private enqueue(work: () => Promise<void>): Promise<void> {
    return (this.settled = this.settled.then(work).catch((error: unknown) => this.output.appendLine(String(error))));
  }

  private async start(): Promise<void> {
    const program = programOrExplain();
    if (!program) return;
    const client = (this.client = new LanguageClient(
      "mist",
      "Mist",
      { command: program.command, args: [...program.args, "lsp"], options: { env: { ...process.env, ...program.env } } },
      {
        documentSelector: SCHEMES.map((scheme) => ({ scheme, language: "mist" })),
        // Not the problem matcher's owner, whose problems every task wipes.
        diagnosticCollectionName: "mist",
        initializationOptions: settings,
        outputChannel: this.output,
      },
    ));
    client.onNotification(VERDICT, (verdict) => this.games.take(verdict));
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped) this.games.forget();
    });
    await client.start();
  }
}
