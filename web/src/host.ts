import type { ToHost, ToPage } from "./messages.js";

declare const acquireVsCodeApi: (() => { postMessage(message: ToHost): void }) | undefined;

const api = typeof acquireVsCodeApi === "function" ? acquireVsCodeApi() : undefined;

/** The editor that shows the page, if one does. */
export const host = api && {
  post: (message: ToHost) => api.postMessage(message),
  listen(take: (message: ToPage) => void): void {
    addEventListener("message", (event: MessageEvent<ToPage>) => take(event.data));
    api.postMessage({ type: "ready" });
  },
};
