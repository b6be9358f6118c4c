import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { realpathSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";

import { eventually } from "./eventually.js";
import { PATIENCE, program, remove, temporaryFolder, write } from "./setup.js";

/** A real VS Code, served on the loopback address, with the packaged extension and nothing of the user's. */
export class CodeServer {
  readonly home = temporaryFolder();
  /** On its PATH, and empty at first. */
  readonly bin = join(this.home, "bin");
  private child: ChildProcess | undefined;

  /** Gives the host and port. */
  async start(): Promise<string> {
    const command = program("code-server");
    // It needs the Node that it came with: on an older one, no extension runs and nothing says so.
    const path = [dirname(realpathSync(command)), this.bin, "/usr/bin", "/bin"].join(delimiter);
    // Extensions get the PATH of a login shell, which /etc/profile may have reset.
    write(this.home, { ".profile": `export PATH='${path}'\n` });
    const env = { SHELL: "/bin/sh", HOME: this.home, PATH: path, EXTENSIONS_GALLERY: "{}" };
    const folders = ["--user-data-dir", join(this.home, "data"), "--extensions-dir", join(this.home, "extensions")];
    execFileSync(command, [...folders, "--install-extension", resolve("mist.vsix")], { env, timeout: PATIENCE });

    const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust", "--disable-proxy"];
    const args = [...folders, ...quiet, "--bind-addr", "127.0.0.1:0", "--auth", "none"];
    const child = (this.child = spawn(command, args, { env, detached: true }));
    // A group of its own would outlive a test that is interrupted or times out.
    process.once("exit", () => this.stop());
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
    let log = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (log += String(chunk)));
    return eventually(() => {
      const host = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(log)?.[1];
      if (!host) throw new Error(`code-server has not started:\n${log}`);
      return host;
    });
  }

  /** Replaces the settings of the user, or those of the machine, which a workspace cannot override. */
  configure(scope: "User" | "Machine", settings: object): void {
    write(this.home, { [`data/${scope}/settings.json`]: JSON.stringify(settings) });
  }

  stop(): void {
    const group = this.child?.pid;
    this.child = undefined;
    try {
      if (group) process.kill(-group, "SIGKILL");
    } finally {
      remove(this.home);
    }
  }
}
