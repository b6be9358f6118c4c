// The positions of the slider.

import type { Game, Stop, Trail } from "./game.js";
import type { When } from "./world.js";

export interface Frame extends When {
  text: string;
  /** As `mistc walkthrough` counts, if it is an instruction. */
  number?: number;
  /** `null` is a new game. */
  checkpoint: number | null;
  /** The name of the step that was done last. */
  step: string | undefined;
  trails: Trail[];
}

export const WHOLE_STORY: Frame = { text: "All that is ever there", moment: null, checkpoint: null, step: undefined, trails: [] };

export function framesOf(game: Game): Frame[] {
  const frame = (moment: number): Frame => {
    const { after = null, checkpoint = null } = game.moments[moment] ?? {};
    const step = after === null ? undefined : game.steps[after];
    if (step === undefined) return { text: "A new game", moment, checkpoint: null, step, trails: [] };
    return { text: `After ${step}`, moment, checkpoint, step, trails: [] };
  };
  const ofStop = (stop: Stop): Frame => ({ ...frame(stop.moment), ...stop });
  const asked = game.opening.moment;
  const frames = game.ending
    ? [...game.walkthrough.map((stop, index) => ({ ...ofStop(stop), number: index + 1 })), ofStop(game.ending)]
    : [...game.moments.keys()].filter((moment) => moment !== asked).map(frame);
  if (asked !== null) {
    // The walkthrough need not pass through the moment that `--after` asks for.
    const progress = (moment: number | null) => game.moments[moment ?? 0]?.done.length ?? 0;
    frames.splice(frames.findLastIndex(({ moment }) => progress(moment) <= progress(asked)) + 1, 0, frame(asked));
  }
  return [WHOLE_STORY, ...frames];
}

/** The position of the frame that is most like one of an earlier version of the game. `usual` settles a tie. */
export function positionOf(frames: Frame[], { moment, step, text }: Frame, usual: number): number {
  const isAtStep = (frame: Frame) => frame.step === step && (frame.moment === null) === (moment === null);
  const isSame = (frame: Frame | undefined) => frame?.text === text && isAtStep(frame);
  const same = isSame(frames[usual]) ? usual : frames.findIndex(isSame);
  return same >= 0 ? same : Math.max(frames.findIndex(isAtStep), 0);
}
