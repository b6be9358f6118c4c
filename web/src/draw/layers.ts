// What can be laid over the terrain.

import type { Game, Thing } from "../game.js";
import type { LayerName } from "../viewer.js";
import { reachOf, sightOf, type When } from "../world.js";
import type { Art } from "./art.js";
import { INK, type Brush } from "./brush.js";
import { regionOf } from "./region.js";

/** A map at one moment. */
export interface Sheet {
  game: Game;
  when: When;
  isPlayed: boolean;
  things: Thing[];
  art: Art;
  brush: Brush;
}

interface Layer {
  name: LayerName;
  meaning: string;
  color: string;
  draw(sheet: Sheet, color: string): void;
}

/** From the top down. */
export const LAYERS: Layer[] = [
  { name: "Collision", meaning: "The tiles that cannot be walked on", color: "#f0384a", draw: collision },
  { name: "Zones", meaning: "Where wild Pokémon are met", color: "#2ecc40", draw: zones },
  { name: "Hidden", meaning: "Triggers, gates, hidden items and the spawn, which players do not see", color: "#b060e0", draw: hidden },
  { name: "Sight", meaning: "Where a trainer sees the player", color: "#ff9a1f", draw: sight },
  { name: "Reach", meaning: "Darkens where the player cannot get to", color: "#3cc8f0", draw: reach },
  { name: "Sky", meaning: "Weather, the time of day and darkness", color: "#5a6cc8", draw: sky },
];

function collision({ brush }: Sheet, color: string): void {
  const { inside, outline } = regionOf(brush.map.solid, brush.map, () => brush.map.solid);
  brush.fill(inside, `${color}70`);
  brush.stroke(outline, color, 1.5);
}

function zones({ brush }: Sheet): void {
  for (const zone of brush.map.zones) {
    const color = `#${(zone.color & 0xffffff).toString(16).padStart(6, "0")}`;
    const { inside, outline } = regionOf(zone, brush.map, () => zone.areas);
    brush.fill(inside, `${color}70`);
    brush.stroke(outline, "white", 3.5);
    brush.stroke(outline, color, 2);
    const [largest] = zone.areas.toSorted((a, b) => b[2] * b[3] - a[2] * a[3]);
    if (largest && brush.scale >= 12) brush.label(zone.name, [largest[0] + 0.15, largest[1] + largest[3]], 160, 20);
  }
}

function hidden({ brush, art, things }: Sheet, color: string): void {
  const own = things.filter(({ kind }) => kind === "trigger");
  const frames = new Path2D();
  for (const { area } of own) frames.rect(...area);
  art.figures(brush, things.filter((thing) => thing.hidden));
  brush.stroke(frames, color, 1.5);
}

function sight({ brush, game, when }: Sheet, color: string): void {
  const tiles = new Path2D();
  for (const { x, y } of sightOf(game, brush.map, when)) tiles.rect(x + 0.12, y + 0.12, 0.76, 0.76);
  brush.fill(tiles, `${color}90`);
  brush.stroke(tiles, color, 1.5);
}

function reach({ brush, game, when: { moment } }: Sheet, color: string): void {
  const areas = reachOf(game, brush.map, moment);
  if (!areas) return;
  const { outside, outline } = regionOf(brush.map, brush.map, () => areas, moment);
  brush.fill(outside, `${INK}88`);
  brush.stroke(outline, color, 1.5);
}

function sky({ brush, art, isPlayed }: Sheet): void {
  // A player walks away from the spawn.
  art.figures(brush, brush.map.sky.filter(({ dark }) => !(dark && isPlayed)));
}
