// The page's side of the workers.

import { LSPClient, serverCompletion, hoverTooltips, signatureHelp, type LSPClientExtension } from "@codemirror/lsp-client";
import DOMPurify from "dompurify";

import { HOME } from "../../npm/src/memory-host.js";
import type { Files, Outcome } from "../../npm/src/report.js";
import type { Order } from "./worker.js";

/** In milliseconds. A request waits while the module is downloaded, and while a game is proved. */
const PATIENCE = 300_000;
/** What the server's Markdown uses. With no attribute, nothing can be fetched or run. */
const TAGS = ["p", "pre", "code", "strong", "em", "ul", "ol", "li", "hr", "br"];

const startWorker = () => new Worker("worker.js", { type: "module" });

export function uriOf(path: string): string {
  return `file://${HOME}/${path.split("/").map(encodeURIComponent).join("/")}`;
}

/** Runs a command of mistc in a worker of its own. */
export async function run(args: string[], files: Files): Promise<Outcome> {
  const worker = startWorker();
  try {
    return await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Outcome>) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
      worker.postMessage({ type: "run", args, files } satisfies Order);
    });
  } finally {
    worker.terminate();
  }
}

export class LanguageServer {
  readonly client: LSPClient;
  private readonly worker = startWorker();

  constructor(extensions: LSPClientExtension[], onCrash: () => void) {
    const handlers = new Set<(json: string) => void>();
    this.worker.onmessage = ({ data }: MessageEvent<string>) => handlers.forEach((handle) => handle(data));
    this.worker.onerror = onCrash;
    this.client = new LSPClient({
      rootUri: uriOf(""),
      timeout: PATIENCE,
      sanitizeHTML: (html) => DOMPurify.sanitize(html, { ALLOWED_TAGS: TAGS, ALLOWED_ATTR: [] }),
      extensions: [serverCompletion({ override: true }), hoverTooltips(), signatureHelp(), ...extensions],
    }).connect({
      send: (json) => this.worker.postMessage({ type: "message", json } satisfies Order),
      subscribe: (handler) => handlers.add(handler),
      unsubscribe: (handler) => handlers.delete(handler),
    });
  }

  setFiles(files: Files): void {
    this.worker.postMessage({ type: "files", files } satisfies Order);
  }
}
