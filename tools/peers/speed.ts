// Prints how many battles @pkmn/sim plays in a second, and their mean turns, for the benchmark.
//
// The two arguments are teams, as `SPECIES LEVEL ABILITY MOVE…` parted by commas. Both sides use random moves.
import { Battle, PRNG, toID, type PokemonSet, type Side } from "@pkmn/sim";

const WARM_UP_SECONDS = 3;
const SECONDS = 5;

const random = new PRNG("1,2,3,4");

function team(text: string): PokemonSet[] {
  const all = (value: number) => ({ hp: value, atk: value, def: value, spa: value, spd: value, spe: value });
  return text.split(",").map((member) => {
    const [species, level, ability, ...moves] = member.trim().split(" ");
    return { name: species, species, level: Number(level), ability, moves, item: "", nature: "Hardy", gender: "", ivs: all(15), evs: all(0) };
  });
}

function choice({ activeRequest: request }: Side): string {
  if (!request || request.wait) return "";
  if (!("active" in request)) return "default";
  return `move ${random.sample(request.active[0].moves.filter(({ disabled }) => !disabled)).id}`;
}

/** Gives its turns. */
function play(): number {
  const [p1, p2] = process.argv.slice(2).map((text) => ({ team: team(text) }));
  const battle = new Battle({ formatid: toID("gen3customgame"), seed: `1,2,3,${random.random(65536)}`, p1, p2 });
  while (!battle.ended) battle.makeChoices(...battle.sides.map(choice));
  return battle.turn;
}

function playFor(seconds: number): string {
  const [start, turns] = [performance.now(), [] as number[]];
  while (performance.now() - start < seconds * 1000) turns.push(play());
  return `${(turns.length * 1000) / (performance.now() - start)} ${turns.reduce((a, b) => a + b) / turns.length}`;
}

playFor(WARM_UP_SECONDS);
console.log(playFor(SECONDS));
