// Which moves DreamMist's battles can play, and their figures.
import type { Move } from "@pkmn/dex";
import { keyOf } from "./keys.js";

/** Status moves that DreamMist plays, and whose effect @pkmn/dex has as code rather than as data. */
const SCRIPTED = new Set(
  `defog detect floral-healing flower-shield gear-up heal-pulse jungle-healing magnetic-flux moonlight morning-sun
  parting-shot protect purify rototiller shore-up silk-trap stockpile strength-sap stuff-cheeks swallow synthesis
  tidy-up venom-drench`.split(/\s+/),
);

/** Where PokeAPI's figures, and so DreamMist's, are not those of the games. */
const POWER: Record<string, number | undefined> = { comeuppance: 1, ruination: 1 };
const ACCURACY: Record<string, number | undefined> = { "tachyon-cutter": 0 };

function powerOf(move: Move): number {
  return POWER[keyOf(move.name)] ?? move.basePower;
}

/** Whether it has a fixed power, changes stat stages, inflicts a status, heals or protects. */
export function isPlayable(move: Move): boolean {
  if (move.category !== "Status") return powerOf(move) > 0;
  return Boolean(move.boosts ?? move.status ?? move.heal) || SCRIPTED.has(keyOf(move.name));
}

/** Key, type, category, power and accuracy. A move that never misses in the games has 100 in DreamMist. */
export function moveRow(move: Move): string {
  const key = keyOf(move.name);
  const accuracy = ACCURACY[key] ?? (move.accuracy === true ? 100 : move.accuracy);
  return [key, keyOf(move.type), keyOf(move.category), powerOf(move), accuracy].join("\t");
}
