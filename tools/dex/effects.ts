// What a move does beside its damage, as PokeAPI has it and so DreamMist.
import type { Move } from "@pkmn/dex";
import { keyOf } from "./keys.js";

type Boosts = Partial<Record<string, number>>;

const AILMENTS: Record<string, string | undefined> = { slp: "sleep", psn: "poison", tox: "poison", par: "paralysis", brn: "burn" };
const SPREADS: Record<string, string | undefined> = { allAdjacentFoes: "spread=foes", allAdjacent: "spread=all" };
const OWN_SIDE = ["self", "adjacentAllyOrSelf", "allySide", "allies"];

/** From Dire Claw on PokeAPI has no effects but stages, and on an attack it has those only from Tera Blast on. */
const FIRST_WITHOUT_EFFECTS = 827;
const FIRST_WITH_STAGES_AGAIN = 851;

/** Where @pkmn/dex has the effect as code, or PokeAPI has another. */
const WRITTEN_OUT: Record<string, string | undefined> = {
  defog: "evasion=-1",
  detect: "protect",
  "electro-shot": "spa=1",
  "floral-healing": "heal=50",
  "flower-shield": "def=1",
  "gear-up": "atk=1 spa=1 self",
  "heal-pulse": "heal=50",
  "jungle-healing": "heal=25",
  "magnetic-flux": "def=1 spd=1 self",
  "matcha-gotcha": "",
  moonlight: "heal=50",
  "morning-sun": "heal=50",
  "parting-shot": "atk=-1 spa=-1",
  protect: "protect",
  purify: "heal=50",
  rototiller: "atk=1 spa=1",
  "shore-up": "heal=50",
  "silk-trap": "spe=-1 self",
  stockpile: "def=1 spd=1 self",
  "strength-sap": "atk=-1",
  "stuff-cheeks": "def=2 self",
  swallow: "heal=25",
  synthesis: "heal=50",
  "syrup-bomb": "spe=-1",
  "tera-starstorm": "spread=foes",
  "tidy-up": "atk=1 spe=1 self",
  "venom-drench": "atk=-1 spa=-1 spe=-1 spread=foes",
};

function stages(boosts: Boosts | undefined): string[] {
  return Object.entries(boosts ?? {}).map(([stat, change]) => `${stat}=${String(change)}`);
}

function percent([part, whole]: readonly number[]): number {
  return Math.round((100 * part) / whole);
}

function ofStatusMove(move: Move): (string | undefined)[] {
  const side = move.boosts && OWN_SIDE.includes(move.target) ? "self" : undefined;
  return [AILMENTS[move.status ?? ""], ...stages(move.boosts), side, move.heal ? `heal=${percent(move.heal)}` : undefined];
}

function ofAttack(move: Move): (string | undefined)[] {
  const secondaries = move.secondaries ?? [];
  const side = secondaries.find((own) => AILMENTS[own.status ?? ""] ?? own.boosts ?? own.self?.boosts);
  const ownBoosts = side?.self?.boosts ?? move.self?.boosts ?? move.selfBoost?.boosts;
  const changes = stages(side?.boosts ?? ownBoosts);
  if (move.num >= FIRST_WITHOUT_EFFECTS) return move.num >= FIRST_WITH_STAGES_AGAIN ? changes : [];

  const chance = side?.chance ?? (move.self as { chance?: number } | undefined)?.chance ?? 100;
  const flinch = secondaries.find((own) => own.volatileStatus === "flinch")?.chance;
  const drain = move.drain ? percent(move.drain) : move.recoil ? -percent(move.recoil) : 0;
  const crit = move.willCrit ? 6 : (move.critRatio ?? 1) - 1;
  return [
    AILMENTS[side?.status ?? ""],
    ...changes,
    ownBoosts && "self",
    chance < 100 ? `chance=${chance}` : undefined,
    move.multihit ? `hits=${[move.multihit].flat().join("-")}` : undefined,
    drain ? `drain=${drain}` : undefined,
    flinch ? `flinch=${flinch}` : undefined,
    crit ? `crit=${crit}` : undefined,
  ];
}

/** Words such as `burn chance=10`. */
export function effectsOf(move: Move): string {
  const words = [...(move.category === "Status" ? ofStatusMove(move) : ofAttack(move)), SPREADS[move.target]];
  return WRITTEN_OUT[keyOf(move.name)] ?? words.filter(Boolean).join(" ");
}

/** Whether @pkmn/dex's data lacks an effect that DreamMist plays. */
export function isWrittenOut(move: Move): boolean {
  return keyOf(move.name) in WRITTEN_OUT;
}
