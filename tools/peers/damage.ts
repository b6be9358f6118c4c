// Prints random hits with the damage that @smogon/calc gives them in Generation 3, for `tests/battle/peer.rs`.
//
// A line has the kind of case, the user, the target, the two stages, whether it is critical, and
// the damage at each of the 16 rolls. Species and moves have their present-day figures, as in DreamMist.
import { PRNG } from "@pkmn/sim";
import { calculate, Field, Generations, Move, Pokemon, toID } from "@smogon/calc";

/** How many cases have only what both round alike, and how many each kind of difference has. */
const SAME = 10_000;
const OF_EACH_KIND = 1_000;

const [RULES, TODAY] = [Generations.get(3), Generations.get(9)];
const IVS = { hp: 15, atk: 15, def: 15, spa: 15, spd: 15, spe: 15 };
const SPECIAL = ["Fire", "Water", "Grass", "Electric", "Ice", "Psychic", "Dragon", "Dark"];
const MOVES = `tackle strength hyper-beam peck drill-peck karate-chop cross-chop poison-sting dig rock-throw megahorn
  lick iron-tail ember fire-blast water-gun hydro-pump mega-drain thunder-shock thunder ice-beam confusion dragon-breath
  dark-pulse`.split(/\s+/);

const random = new PRNG("1,2,3,4");
const plainSpecies = [...RULES.species].filter(({ name }) => /^[A-Za-z]+$/.test(name) && name !== "Shedinja");
// The chart has since gained Fairy, and Steel has lost two resistances.
const species = plainSpecies.flatMap(({ id }) => TODAY.species.get(id) ?? []).filter(({ types }) => !types.includes("Fairy") && !types.includes("Steel"));
const natures = [...RULES.natures].map(({ name }) => name);

function effectiveness(type: string, types: readonly string[]): number[] {
  const chart: Partial<Record<string, number>> = RULES.types.get(toID(type))?.effectiveness ?? {};
  return types.map((own) => chart[own] ?? 1);
}

/** A line, or nothing if the draw does not suit the kind. */
function draw(kind: string): string | undefined {
  const key = random.sample(MOVES);
  const { type, basePower, category } = TODAY.moves.get(toID(key)) ?? {};
  const [user, target] = [random.sample(species), random.sample(species)];
  if (!type || (category === "Special") !== SPECIAL.includes(type)) return;
  const isPhysical = category === "Physical";
  const fits: Partial<Record<string, boolean>> = {
    burn: isPhysical,
    guts: isPhysical,
    rain: type === "Water" || type === "Fire",
    booster: type === "Fire",
    pinch: type === "Fire",
    "thick-fat": type === "Fire" || type === "Ice",
  };
  const isResisted = effectiveness(type, target.types).includes(0.5);
  if (fits[kind] === false || user.types.includes(type) !== (kind === "same-type") || isResisted !== (kind === "resisted")) return;

  const isCrit = kind === "same" && random.randomChance(1, 4);
  const stage = (wholeTimes: number[]) => (kind === "stages" ? random.random(-6, 7) : random.sample(wholeTimes));
  // A critical hit there ignores a raised defence, and here nothing.
  const [attack, defense] = [stage([0, 0, 2, 4, 6]), stage(isCrit ? [0] : [0, 0, 2, 4, 6])];
  const abilities: Partial<Record<string, string>> = { guts: "Guts", pinch: "Blaze", same: random.sample(["Huge Power", "Truant"]) };
  const [ability, guard] = [abilities[kind] ?? "Truant", kind === "thick-fat" ? "Thick Fat" : "Truant"];
  const isBurned = kind === "burn" || kind === "guts";
  const sides = [user, target].map(({ name, baseStats, types }) => ({
    name,
    level: random.random(kind === "stages" ? 40 : 5, 101),
    nature: random.sample(natures),
    ivs: IVS,
    overrides: { baseStats, types },
  }));
  const { damage } = calculate(
    RULES,
    new Pokemon(RULES, user.name, {
      ...sides[0],
      name: undefined,
      ability,
      boosts: { atk: attack, spa: attack },
      status: isBurned ? "brn" : "",
      item: kind === "booster" ? "Charcoal" : undefined,
      originalCurHP: 1,
    }),
    new Pokemon(RULES, target.name, { ...sides[1], name: undefined, ability: guard, boosts: { def: defense, spd: defense } }),
    new Move(RULES, "Pound", { isCrit, overrides: { type, basePower, category } }),
    new Field({ weather: kind === "rain" ? "Rain" : undefined }),
  );
  const [first, second] = sides.map(({ name, level, nature }) => `${name} ${level} nature=${nature}`);
  const dashed = (name: string) => name.replace(" ", "-");
  const extras = `${key} hp=1 ability=${dashed(ability)} ${isBurned ? "burn" : ""} ${kind === "booster" ? "held=charcoal" : ""}`;
  const least = [isCrit ? 6 : 3, kind === "same-type" ? 1.5 : 1, ...effectiveness(type, target.types)].reduce((a, b) => a * b);
  const rolls = Array.isArray(damage) ? damage : Array<number>(16).fill(damage);
  if ((isPhysical && least > 0 && Number(rolls[15]) <= least) !== (kind === "feeble")) return;
  const cells = [kind, `${first} ${extras}`, `${second} ability=${dashed(guard)}`, attack, defense, isCrit, rolls.join(" ")];
  return cells.join("\t").toLowerCase();
}

for (const kind of ["same", "feeble", "same-type", "resisted", "stages", "burn", "guts", "rain", "booster", "pinch", "thick-fat"]) {
  const lines = [];
  while (lines.length < (kind === "same" ? SAME : OF_EACH_KIND)) lines.push(...[draw(kind) ?? []].flat());
  console.log(lines.join("\n"));
}
