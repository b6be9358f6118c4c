// The one learnset that DreamMist has for each species.
import { Dex, type Move, type Species } from "@pkmn/dex";
import { keyOf } from "./keys.js";
import { isPlayable } from "./moves.js";

export interface Learnt {
  move: Move;
  level: number;
}

/** A species learns as in Emerald, or else as in the newest game that has it. */
const GENERATIONS = [3, 9, 8, 7, 6, 5, 4];

/**
 * Where DreamMist differs from @pkmn/dex: `MOVE:LEVEL` sets a level, and `-MOVE` takes a move out.
 * Up to Walrein, @pkmn/dex merges FireRed's learnsets into Emerald's, and it merges the forms of Deoxys. The rest are
 * gaps in PokeAPI, mostly moves that the games only let a Pokémon remember.
 */
const CORRECTIONS: Record<string, string | undefined> = {
  charmander: "-metal-claw",
  charmeleon: "-metal-claw",
  charizard: "-metal-claw -heat-wave",
  nidoqueen: "body-slam:23 -superpower",
  nidoking: "thrash:23 -megahorn",
  zubat: "astonish:11",
  diglett: "-fury-swipes",
  dugtrio: "-fury-swipes",
  meowth: "bite:11 pay-day:20 feint-attack:28 screech:35 fury-swipes:41 slash:46 fake-out:50 -swagger",
  persian: "pay-day:20 feint-attack:29 screech:38 fury-swipes:46 slash:53 fake-out:59 -swagger",
  mankey: "karate-chop:15 fury-swipes:21 cross-chop:39 screech:45 thrash:51 -swagger",
  primeape: "karate-chop:15 fury-swipes:21 cross-chop:45 screech:54 thrash:63 -swagger",
  victreebel: "-stockpile -swallow",
  ponyta: "-quick-attack",
  rapidash: "-quick-attack",
  slowpoke: "water-gun:15 confusion:20 headbutt:34 amnesia:43 psychic:48",
  slowbro: "water-gun:15 confusion:20 headbutt:34 amnesia:46 psychic:54",
  dewgong: "-signal-beam",
  shellder: "-icicle-spear",
  gastly: "dream-eater:33 -shadow-ball",
  haunter: "dream-eater:39 -shadow-ball",
  gengar: "dream-eater:39 -shadow-ball",
  onix: "bind:9 rock-throw:13 harden:21 rage:25 double-edge:57 -dragon-breath",
  drowzee: "confusion:18 headbutt:25 poison-gas:31 meditate:36 psychic:40 -swagger",
  hypno: "headbutt:25 poison-gas:33 meditate:40 psychic:49 future-sight:60 -swagger",
  krabby: "protect:41",
  kingler: "harden:16 protect:49 -metal-claw",
  goldeen: "-megahorn",
  seaking: "-megahorn",
  "mr-mime": "meditate:13 double-slap:17 psychic:45 -magical-leaf",
  tauros: "tail-whip:4 rage:8 horn-attack:13 scary-face:19 pursuit:26 -swagger",
  omastar: "water-gun:19",
  kabutops: "leer:19 -fury-cutter",
  snorlax: "amnesia:6 defense-curl:10 headbutt:19",
  mewtwo: "recover:88",
  cleffa: "-magical-leaf",
  togepi: "double-edge:41 -ancient-power",
  togetic: "double-edge:41 -ancient-power -magical-leaf",
  yanma: "quick-attack:7 double-team:13 uproar:37 wing-attack:43 -hypnosis",
  slowking: "water-gun:15 confusion:20 headbutt:34 swagger:43 psychic:48",
  forretress: "-zap-cannon",
  dunsparce: "-rollout",
  steelix: "bind:9 rock-throw:13 harden:21 rage:25 double-edge:57 -dragon-breath",
  qwilfish: "harden:10 minimize:10 water-gun:19 pin-missile:28 take-down:37 hydro-pump:46 -revenge",
  scizor: "-iron-defense",
  stantler: "astonish:13 hypnosis:19 stomp:25 sand-attack:31 calm-mind:49",
  kirlia: "-magical-leaf",
  meditite: "hidden-power:18 recover:48 -swagger",
  medicham: "hidden-power:18 -swagger",
  cacturne: "-revenge",
  corphish: "bubble-beam:20 protect:23 knock-off:26 crabhammer:35 swords-dance:38 -crunch",
  crawdaunt: "bubble-beam:20 protect:23 knock-off:26 crabhammer:39 swords-dance:44 -crunch",
  spheal: "-defense-curl",
  sealeo: "-defense-curl",
  walrein: "-defense-curl",
  deoxys: "-double-team -swift -protect -superpower -agility -amnesia -iron-defense -zap-cannon -extreme-speed",
  infernape: "-slack-off",
  bibarel: "water-gun:0",
  wormadam: "quiver-dance:0",
  mothim: "quiver-dance:0",
  clauncher: "-vice-grip",
  clawitzer: "-vice-grip",
  hoopa: "-hyperspace-fury",
  incineroar: "-scratch -growl -throat-chop",
  trumbeak: "-echoed-voice",
  vikavolt: "-vice-grip -dig -mud-slap -iron-defense -x-scissor -bug-bite",
  crabrawler: "-vice-grip",
  regidrago: "-vice-grip",
  meowscarada: "-double-team",
  skeledirge: "-sing",
  ceruledge: "-night-slash -shadow-sneak -solar-blade",
  klawf: "-vice-grip",
  "roaring-moon": "-jaw-lock -breaking-swipe -scale-shot",
  "walking-wake": "leer:0 twister:0 aqua-jet:0 -hone-claws",
  "iron-leaves": "leer:0 quick-attack:0 work-up:0",
  dipplin: "-infestation",
  ogerpon: "-double-kick -retaliate -horn-leech",
  hydrapple: "-double-hit -infestation",
  "gouging-fire": "-double-kick -ancient-power -noble-roar",
  "raging-bolt": "-ancient-power",
};

/** Its playable moves, earliest first. The order decides which four a Pokémon knows. */
export async function learnsetOf(species: Species): Promise<Learnt[]> {
  const sources = Object.entries((await Dex.learnsets.get(species.name)).learnset ?? {});
  // Emerald has Deoxys only in another form.
  const generations = species.name === "Deoxys" ? GENERATIONS.slice(1) : GENERATIONS;
  const byGeneration = generations.map((generation) =>
    sources.flatMap(([move, ways]) => {
      const way = ways.find((own) => own.startsWith(`${generation}L`));
      return way ? [{ move: Dex.moves.get(move), level: parseInt(way.slice(2)) }] : [];
    }),
  );
  const learnt = byGeneration.find((list) => list.length > 0) ?? [];
  return corrected(species, learnt)
    .filter(({ move }) => isPlayable(move))
    .sort((a, b) => a.level - b.level || a.move.num - b.move.num);
}

function corrected(species: Species, learnt: Learnt[]): Learnt[] {
  const byKey = new Map(learnt.map((entry) => [keyOf(entry.move.name), entry]));
  for (const correction of CORRECTIONS[keyOf(species.name)]?.split(" ") ?? []) {
    const [key, level] = correction.replace(/^-/, "").split(":");
    const move = byKey.get(key)?.move;
    if (!move) throw new Error(`${species.name} has no ${key} to correct`);
    if (correction.startsWith("-")) byKey.delete(key);
    else byKey.set(key, { move, level: Number(level) });
  }
  return [...byKey.values()];
}
