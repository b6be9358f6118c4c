// Writes the Pokédex tables from @pkmn/dex into the folder given as the only argument.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Dex, type Move, type Species } from "@pkmn/dex";

const LAST_SPECIES = 1025;
// DreamMist takes a species' levels from the first of these generations that has any.
const GENERATIONS = [3, 9, 8, 7, 6, 5, 4];

/** PokeAPI's key: the name in lower case with dashes. */
function keyOf(name: string): string {
  if (name === "Vise Grip") return "vice-grip";
  const plain = name.normalize("NFD").replace(/[\p{M}'’.:,%()]/gu, "");
  return plain.toLowerCase().replaceAll(" ", "-");
}

/** `NUMBER` for each species it evolves into, then `+ITEM` for each item that takes. */
function evolutions(species: Species): string[] {
  const targets = (species.evos ?? []).map((name) => Dex.species.get(name));
  return targets.filter(isDefaultForm).map((target) => {
    const cord = target.evoType === "trade" ? ["Linking Cord"] : [];
    const items = [...cord, ...(target.evoItem ? [target.evoItem] : [])];
    return [target.num, ...items.map(keyOf)].join("+");
  });
}

/** `MOVE:LEVEL` for each move learnt by level in any generation from the third on. */
async function levelMoves(species: Species): Promise<string[]> {
  const { learnset } = await Dex.learnsets.get(species.name);
  const learnt = Object.entries(learnset ?? {}).flatMap(([move, sources]) => {
    const source = GENERATIONS.map((n) => sources.find((s) => s.startsWith(`${n}L`))).find(Boolean);
    return source ? [{ key: keyOf(Dex.moves.get(move).name), level: parseInt(source.slice(2)) }] : [];
  });
  learnt.sort((a, b) => a.level - b.level || (a.key < b.key ? -1 : 1));
  return learnt.map(({ key, level }) => `${key}:${level}`);
}

function isDefaultForm(species: Species): boolean {
  return species.num >= 1 && species.num <= LAST_SPECIES && !species.forme;
}

function speciesRow(species: Species): string {
  // The hidden ability is left out: DreamMist has none.
  const abilities = [species.abilities[0], species.abilities[1] ?? []].flat();
  const lists = [species.types.map(keyOf), abilities.map(keyOf), evolutions(species)];
  return [keyOf(species.name), species.name.normalize("NFC"), ...lists.map((list) => list.join(" "))].join("\t");
}

/** Power and accuracy are 0 where a move has none of its own. */
function moveRow(move: Move): string {
  const accuracy = move.accuracy === true ? 0 : move.accuracy;
  return [keyOf(move.name), keyOf(move.type), keyOf(move.category), move.basePower, accuracy].join("\t");
}

function keys(entries: readonly { name: string }[]): string[] {
  return [...new Set(entries.map(({ name }) => keyOf(name)))].sort();
}

function write(name: string, lines: string[]): void {
  writeFileSync(join(process.argv[2], name), lines.join("\n") + "\n");
}

const species = Dex.species.all().filter(isDefaultForm).sort((a, b) => a.num - b.num);
if (species.length !== LAST_SPECIES) throw new Error(`found ${species.length} species`);
const learnsets = await Promise.all(species.map(levelMoves));
const moves = Dex.moves.all().filter((m) => m.num > 0 && !m.isZ && !m.isMax && !/^Hidden Power ./.test(m.name));
const abilities = species.flatMap((s) => Object.values(s.abilities).map((name: string) => ({ name })));

write("species.tsv", species.map(speciesRow));
write("learnsets.txt", learnsets.map((list) => list.join(" ")));
write("moves.tsv", [...new Set(moves.map(moveRow))].sort());
write("abilities.txt", keys(abilities));
write("natures.txt", keys(Dex.natures.all()));
