// Which moves DreamMist's battles can play, and their figures.
import type { Move } from "@pkmn/dex";
import { effectsOf, isWrittenOut } from "./effects.js";
import { keyOf } from "./keys.js";

/** Where PokeAPI's figures, and so DreamMist's, are not those of the games. */
const POWER: Record<string, number | undefined> = { comeuppance: 1, ruination: 1 };
const ACCURACY: Record<string, number | undefined> = { "tachyon-cutter": 0 };

function powerOf(move: Move): number {
  return POWER[keyOf(move.name)] ?? move.basePower;
}

/** Whether it has a fixed power, changes stat stages, inflicts a status, heals or protects. */
export function isPlayable(move: Move): boolean {
  if (move.category !== "Status") return powerOf(move) > 0;
  return Boolean(move.boosts ?? move.status ?? move.heal) || isWrittenOut(move);
}

/**
 * Key, type, category, power, accuracy, PP, priority and effects.
 * A move that never misses in the games has an accuracy of 100 in DreamMist.
 */
export function moveRow(move: Move): string {
  const key = keyOf(move.name);
  const accuracy = ACCURACY[key] ?? (move.accuracy === true ? 100 : move.accuracy);
  const figures = [powerOf(move), accuracy, move.pp, move.priority];
  return [key, keyOf(move.type), keyOf(move.category), ...figures, effectsOf(move)].join("\t");
}
