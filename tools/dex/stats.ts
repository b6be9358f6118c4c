// Base stats, and the three figures of a species that @pkmn/dex lacks.
import { readFileSync } from "node:fs";
import type { Species } from "@pkmn/dex";
import { parse } from "csv-parse/sync";

type Row = Record<string, string>;

/** A table of veekun's Pokédex, from which PokeAPI's grew. It ends with Zeraora. */
function table(name: string): Map<number, Row> {
  const rows = parse<Row>(readFileSync(`node_modules/pokedex/data/csv/${name}.csv`), { columns: true });
  return new Map(rows.map((row) => [Number(row.id), row]));
}

const FORMS = table("pokemon");
const SPECIES = table("pokemon_species");

/** PokeAPI's figures from Meltan on, as `EXPERIENCE/CAPTURE`, and `/FRIENDSHIP` where that is not 50. */
const LATER = `150/3/0 300/3/0 62/45 147/45 265/45 62/45 147/45 265/45 62/45 147/45 265/45 55/255 161/90 49/255 128/120
  248/45 36/255 117/120 253/45 49/255 159/127 50/190 161/75 122/255 172/127 57/255 170/75 54/255 172/45 48/255 144/120
  255/45 52/255 170/45 170/45 63/255 179/120 166/45 56/255 172/60 48/75 176/45 61/190 184/75 62/180 168/45 62/120
  178/60 53/235 130/120 255/45 53/255 130/120 255/45 260/45 154/90 179/30 177/45 182/45 169/90 54/200 173/100 165/45
  152/75 37/190 166/75 165/60 165/60 166/30/140 153/180 66/190 175/90 177/45 177/45 177/45 177/45 187/45 54/45 144/45
  300/45 335/10/0 335/10/0 345/255/0 77/3 275/3 300/3/0 290/3/35 290/3/35 290/3/35 290/3/35 250/3/100 263/135/70
  175/115/70 275/75/70 265/135/70 102/135/70 179/135/70 116/3/70 62/45 144/45 265/45 62/45 144/45 265/45 62/45 144/45
  265/45 51/255 171/100 42/255 141/120 42/190/20 158/30/0 48/190 123/80 245/45 61/150 165/75 62/190 167/90 52/255
  124/120 255/45 146/190 56/255 124/120 250/45 51/90 263/25/20 263/25/20 54/190 173/50 56/180 172/90 68/150 177/75
  58/190 170/90 55/190 168/45 67/190 180/90 158/120 61/190 170/75 54/190 165/45 51/120 168/60 59/190 133/90 253/45
  49/255 149/50 243/25 63/200 160/45 60/190 175/75 175/190 240/25 70/70 184/25 58/120 171/60 175/100 67/150 182/50
  167/100 265/25 166/100 268/45 151/90 260/45 182/45 275/25 285/30/0 285/50/0 285/50/0 285/30/0 285/30/0 285/30/0
  285/30/0 285/50/0 285/50/0 285/30/0 285/30/0 285/30/0 64/45 148/25 300/10 60/45 275/45 285/6/0 285/6/0 285/6/0
  285/6/0 295/10/0 295/10/0 335/3/0 335/3/0 295/5/0 295/5/0 170/45 62/120 178/60 278/3/0 278/3/0 278/3/0 275/5 300/10
  270/10 295/10/0 295/10/0 295/10/0 295/10/0 90/255 300/3/0`.split(/\s+/);

function figures({ num }: Species): string[] {
  const [form, species] = [FORMS.get(num), SPECIES.get(num)];
  if (form && species) return [form.base_experience, species.capture_rate, species.base_happiness];
  return [...LATER[num - SPECIES.size - 1].split("/"), "50"].slice(0, 3);
}

/** The six base stats, base experience, capture rate and friendship. */
export function statsRow(species: Species): string {
  const { hp, atk, def, spa, spd, spe } = species.baseStats;
  return [hp, atk, def, spa, spd, spe, ...figures(species)].join("\t");
}
