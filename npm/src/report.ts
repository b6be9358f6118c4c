/** The content of each file, by its path with `/` between the folders. */
export type Files = Record<string, string | Uint8Array>;

/** How a command ended. */
export interface Outcome {
  /** 0 if all is well, 1 if the input has errors, and 2 for wrong usage or a missing file. */
  status: number;
  stdout: string;
  stderr: string;
  /** All of them, as the command left them. */
  files: Record<string, Uint8Array<ArrayBuffer>>;
}

/** What `mistc --format json` prints. */
export interface Report {
  version: 1;
  ok: boolean;
  /** Whether the story can be finished. */
  playthrough: "safe" | "softlock" | "unfinishable" | "undecided" | "not_run";
  diagnostics: Diagnostic[];
  /** How many diagnostics are left out. */
  omitted?: number;
  notes?: { kind: string; message: string; file: string; line?: number; column?: number }[];
}

/** Lines and columns count from 1, and columns in characters. */
export interface Range {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Place extends Partial<Range> {
  file: string;
  map?: string;
  x?: number;
  y?: number;
  /** The value in the city, such as `npcs[0].story.after`. */
  path?: string;
}

export interface Diagnostic extends Place {
  code: string;
  severity: "error" | "warning" | "advice";
  message: string;
  help?: string;
  /** The rows of the map round the tile. */
  excerpt?: string[];
  /** How a new player gets there. */
  trace?: string[];
  /** The same way, as a walkthrough's button presses. */
  presses?: string[];
  related?: (Place & { message: string })[];
  fixes?: { title: string; safe: boolean; edits: (Range & { file: string; text: string })[] }[];
}
