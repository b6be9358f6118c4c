import type { GameMap } from "../game.js";
import { overlap } from "../geometry.js";
import type { Viewer } from "../viewer.js";
import { NO_GAME, thingsOf, type When } from "../world.js";
import { Art } from "./art.js";
import { Brush, FONT, INK } from "./brush.js";
import { LAYERS } from "./layers.js";
import { drawPuzzle } from "./puzzle.js";
import { regionOf } from "./region.js";
import { SIDE } from "./sprite.js";
import { drawTrails } from "./trails.js";

const [WALK, ROUTE, SPOTLIGHT] = ["#2767cf", "#cc2936", "#ffe14d"];

/** The canvas with the maps on it. */
export class Stage {
  private art = new Art(NO_GAME);

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly viewer: Viewer,
  ) {}

  draw(): void {
    const { camera, game } = this.viewer;
    const context = this.blank();
    if (!context) return;
    if (this.art.game !== game) this.art = new Art(game);
    const { when, play } = this.viewer;
    const shown = game.maps.filter(({ area }, index) => (play ? index === when.scene?.map : camera.sees(area)));
    const brushes = shown.map((map) => new Brush(context, camera, map));
    for (const brush of brushes) this.drawMap(brush, when);
    for (const brush of brushes) this.drawTitle(brush);
    for (const brush of play ? [] : brushes) this.drawHighlights(brush);
  }

  private blank(): CanvasRenderingContext2D | undefined {
    const { canvas } = this;
    const { size, scale } = this.viewer.camera;
    const [width, height] = [Math.round(size[0] * devicePixelRatio), Math.round(size[1] * devicePixelRatio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    if (!context) return undefined;
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.imageSmoothingEnabled = scale * devicePixelRatio < SIDE;
    context.font = FONT;
    return context;
  }

  private drawMap(brush: Brush, when: When): void {
    const { art } = this;
    const { game, layers } = this.viewer;
    const things = thingsOf(game, brush.map, when);
    art.terrain(brush);
    for (const layer of LAYERS.toReversed()) {
      if (layers.has(layer.name)) layer.draw({ game, when, isPlayed: this.viewer.play !== undefined, things, art, brush }, layer.color);
    }
    art.figures(brush, things.filter(({ hidden }) => !hidden));
    if (when.scene && game.maps[when.scene.map] === brush.map) {
      const [x, y, facing] = when.scene.player;
      art.figures(brush, [{ sprite: game.play.player[facing] ?? null, area: [x, y, 1, 1] }]);
    }
  }

  /** Above the map, or inside it where another map is in the way. */
  private drawTitle(brush: Brush): void {
    const { map, scale } = brush;
    const [x, y, width] = map.area;
    if (width * scale < 40) return;
    const isInTheWay = ({ area }: GameMap) => overlap(area, [x, y - 20 / scale, width, 20 / scale]);
    if (this.viewer.game.maps.some((other) => other !== map && isInTheWay(other))) {
      brush.label(map.title, [2 / scale, 2 / scale], (width + 1.5) * scale);
    } else {
      brush.label(map.title, [0, 0], (width + 1.5) * scale, 19);
    }
  }

  private drawHighlights(brush: Brush): void {
    const { game, frame, diagnostic, spotlight, puzzle } = this.viewer;
    const index = game.maps.indexOf(brush.map);
    if (puzzle?.map === brush.map) drawPuzzle(brush, puzzle.found, puzzle.route);
    if (diagnostic) drawTrails(brush, index, diagnostic.trails, ROUTE);
    drawTrails(brush, index, frame.trails, WALK);
    const lit = spotlight?.tiles.get(brush.map);
    if (!lit) return;
    const { inside, outline } = regionOf(lit, brush.map, () => lit);
    brush.fill(inside, `${SPOTLIGHT}48`);
    brush.stroke(outline, INK, 4.5);
    brush.stroke(outline, SPOTLIGHT, 2.5);
  }
}
