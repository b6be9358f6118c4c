// Writes the Pokédex tables into the folder given as the only argument.
//
// DreamMist builds its own from PokeAPI and keeps only part of it. These come from @pkmn/dex by the same rules,
// with corrections where the two sources differ.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Dex, type Species, type Type } from "@pkmn/dex";
import { evolution } from "./evolutions.js";
import { keyOf } from "./keys.js";
import { learnsetOf } from "./learnsets.js";
import { moveRow } from "./moves.js";
import { statsRow } from "./stats.js";

const LAST_SPECIES = 1025;

/** Species of both genders whose default form is the male. */
const MALE_FORMS = ["Meowstic", "Indeedee", "Basculegion"];

function isDefaultForm(species: Species): boolean {
  return species.num >= 1 && species.num <= LAST_SPECIES && !species.forme;
}

/** How many in eight are female. Empty if it has no gender. */
function femaleEighths(species: Species): string {
  if (species.gender === "N") return "";
  return String(MALE_FORMS.includes(species.name) ? 4 : species.genderRatio.F * 8);
}

function speciesRow(species: Species): string {
  // The hidden ability is left out: DreamMist has none.
  const abilities = [species.abilities[0], species.abilities[1] ?? []].flat();
  const targets = (species.evos ?? []).map((name) => Dex.species.get(name)).filter(isDefaultForm);
  const evolutions = targets.sort((a, b) => a.num - b.num).flatMap((into) => evolution(species, into) ?? []);
  const lists = [species.types.map(keyOf), abilities.map(keyOf), evolutions].map((list) => list.join(" "));
  return [keyOf(species.name), species.name.normalize("NFC"), femaleEighths(species), ...lists].join("\t");
}

/** An attacking type, and what it does to each of `types`, in halves. */
function typeRow(attacker: Type): string {
  const halves = types.map((defender) => 2 * [1, 2, 0.5, 0][defender.damageTaken[attacker.name]]);
  return [keyOf(attacker.name), ...halves].join("\t");
}

function keys(entries: readonly { name: string }[]): string[] {
  return [...new Set(entries.map(({ name }) => keyOf(name)))].sort();
}

function write(name: string, lines: string[]): void {
  writeFileSync(join(process.argv[2], name), lines.join("\n") + "\n");
}

const species = Dex.species.all().filter(isDefaultForm).sort((a, b) => a.num - b.num);
if (species.length !== LAST_SPECIES) throw new Error(`found ${species.length} species`);
const types = Dex.types.all().filter((type) => species.some((own) => own.types.includes(type.name)));
const learnsets = await Promise.all(species.map(learnsetOf));
// DreamMist's move table is the union of its learnsets.
const moves = [...new Set(learnsets.flat().map(({ move }) => move))];
const inGames = Dex.moves.all().filter((m) => m.num > 0 && !m.isZ && !m.isMax && !/^Hidden Power ./.test(m.name));
const inTable = new Set(keys(moves));
const abilities = species.flatMap((s) => Object.values(s.abilities).map((name: string) => ({ name })));

write("species.tsv", species.map(speciesRow));
write("stats.tsv", species.map(statsRow));
write("learnsets.txt", learnsets.map((list) => list.map(({ move, level }) => `${keyOf(move.name)}:${level}`).join(" ")));
write("moves.tsv", moves.map(moveRow).sort());
write("missing_moves.txt", keys(inGames).filter((key) => !inTable.has(key)));
write("abilities.txt", keys(abilities));
write("natures.tsv", Dex.natures.all().map(({ name, plus, minus }) => [keyOf(name), plus, minus].join("\t")).sort());
write("types.tsv", types.map(typeRow));
