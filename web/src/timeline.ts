// The positions of the slider.

import type { Game, Trail } from "./game.js";

export interface Frame {
  text: string;
  /** `null` shows all that is ever there. */
  moment: number | null;
  /** The name of the step that was done last. */
  step: string | undefined;
  trails: Trail[];
}

export const WHOLE_STORY: Frame = { text: "All that is ever there", moment: null, step: undefined, trails: [] };

export function framesOf(game: Game): Frame[] {
  const frame = (moment: number, text?: string, trails: Trail[] = []): Frame => {
    const after = game.moments[moment]?.after ?? null;
    const step = after === null ? undefined : game.steps[after];
    return { text: text ?? (step === undefined ? "A new game" : `After ${step}`), moment, step, trails };
  };
  const asked = game.opening.moment;
  const frames =
    game.walkthrough.length > 0
      ? [frame(0), ...game.walkthrough.map(({ moment, text, trails }) => frame(moment, text, trails))]
      : [...game.moments.keys()].filter((moment) => moment !== asked).map((moment) => frame(moment));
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
