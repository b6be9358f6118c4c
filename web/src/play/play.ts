import type { Direction, Game, Scene, Source } from "../game.js";
import { sourceOf } from "../world.js";
import type { Engine } from "./engine.js";
import type { Beat, Command, Prompt, Reply, Settings, Speech, Status } from "./protocol.js";

/** How often those who roam take a turn, in milliseconds. */
const TICK = 450;
/** How long a key is down before it makes another step. */
const REPEAT = 135;
const LONGEST_LOG = 50;

export interface Options extends Settings {
  roam: boolean;
}

/** A game in progress. It shows the engine's beats one after another, and knows no rule. */
export class Play {
  speech: Speech | undefined;
  /** The option of the prompt that is marked. */
  marked = 0;
  status: Status | undefined;
  log: string[] = [];
  /** The statement that ran last. */
  running: Source | undefined;
  /** The arrow key that is down. */
  held: Direction | undefined;
  private beats: Beat[] = [];
  private reply: Reply | undefined;
  private motion: { from: Scene | undefined; to: Scene; start: number; millis: number } | undefined;
  /** Whether the motion is only that of people who roam, which holds nobody up. */
  private isAmbient = false;
  private nextTick = 0;
  private nextRepeat = 0;

  constructor(
    private readonly engine: Engine,
    private game: Game,
    private options: Options,
  ) {
    this.set(options);
  }

  get prompt(): Prompt | undefined {
    return this.beats.length > 0 || this.speech || this.isMoving ? undefined : (this.reply?.prompt ?? undefined);
  }

  get phase(): "moving" | "reading" | "choosing" | "free" {
    if (this.speech) return "reading";
    if (this.isMoving || this.beats.length > 0) return "moving";
    return this.prompt ? "choosing" : "free";
  }

  /** With everyone as far between two tiles as they have come. */
  get scene(): Scene | undefined {
    if (!this.motion) return undefined;
    const { from, to } = this.motion;
    const share = this.progress;
    if (share >= 1 || from?.map !== to.map) return to;
    const between = (start: number | undefined, end: number) => (start ?? end) + (end - (start ?? end)) * share;
    const before = new Map(from.npcs.map((npc) => [npc[0], npc]));
    return {
      ...to,
      player: [between(from.player[0], to.player[0]), between(from.player[1], to.player[1]), to.player[2]],
      npcs: to.npcs.map(([id, x, y, dir]) => [id, between(before.get(id)?.[1], x), between(before.get(id)?.[2], y), dir]),
    };
  }

  private get progress(): number {
    return this.motion?.millis ? (performance.now() - this.motion.start) / this.motion.millis : 1;
  }

  private get isMoving(): boolean {
    return !this.isAmbient && this.progress < 1;
  }

  set(options: Options): void {
    this.options = options;
    this.engine.take({ do: "set", wild: options.wild, period: options.period });
  }

  /** Whatever is on show is dropped, if the engine has something new. */
  send(command: Command): void {
    if (command.do === "start") [this.log, this.running] = [[], undefined];
    this.show(this.engine.take(command), command.do === "tick");
  }

  /** A step that is under way is cut short, and a cutscene is not. */
  act(command: Command): void {
    if (this.speech || this.reply?.prompt || !this.beats.every((beat) => beat.type === "scene" && beat.millis === 0)) return;
    this.nextRepeat = performance.now() + REPEAT;
    this.send(command);
  }

  reload(game: Game, bundle: string): void {
    const isSame = bundle === this.game.play.bundle;
    this.game = game;
    if (isSame) return;
    this.running = undefined;
    this.show(this.engine.reload(bundle), false);
  }

  /** Turns the page, takes the marked option, hurries a cutscene on, or else talks. */
  confirm(): void {
    if (this.speech) this.speech = undefined;
    else if (this.prompt) this.send({ do: "choose", option: this.marked });
    else if (this.beats.some((beat) => beat.type !== "scene" || beat.millis > 0) || this.reply?.prompt) this.run(true);
    else this.act({ do: "talk" });
    this.run(false);
  }

  /** Lets time pass. */
  advance(): void {
    this.run(false);
    const { phase, held } = this;
    // A walk is not taken up again after a text or a question.
    if (phase === "reading" || phase === "choosing") this.held = undefined;
    if (phase !== "free") return;
    if (this.options.roam && performance.now() > this.nextTick) this.send({ do: "tick" });
    else if (held && performance.now() > this.nextRepeat) this.act({ do: "walk", dir: held });
  }

  close(): void {
    this.engine.close();
  }

  private show(reply: Reply | null, isTick: boolean): void {
    if (isTick) this.nextTick = performance.now() + TICK;
    if (!reply) return;
    this.reply = reply;
    this.beats = [...reply.beats];
    this.speech = undefined;
    this.marked = 0;
    if (this.motion) this.motion.millis = 0;
    this.isAmbient = isTick && reply.beats.length === 1;
    this.run(false);
  }

  /** Goes through the beats up to the next text or, unless in a hurry, the next motion. */
  private run(isHurried: boolean): void {
    if (isHurried && this.motion) this.motion.millis = 0;
    while (!this.speech && !this.isMoving) {
      const beat = this.beats.shift();
      if (!beat) break;
      if (beat.type === "scene") {
        this.motion = { from: this.motion?.to, to: beat.scene, start: performance.now(), millis: isHurried ? 0 : beat.millis };
      } else if (beat.type === "say") {
        this.speech = beat;
      } else if (beat.type === "note") {
        this.log = [beat.text, ...this.log].slice(0, LONGEST_LOG);
      } else {
        this.running = this.statementOf(beat) ?? this.running;
      }
    }
    if (this.beats.length === 0 || !this.status) this.status = this.reply?.status;
  }

  private statementOf(beat: Extract<Beat, { type: "action" | "npc" | "trigger" }>): Source | undefined {
    const { game } = this;
    if (beat.type === "action") return sourceOf(game, game.play.actions[beat.id] ?? null);
    return sourceOf(game, game.maps[beat.map]?.things.find((thing) => thing[beat.type] === beat.index)?.source ?? null);
  }
}
