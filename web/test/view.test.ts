import assert from "node:assert/strict";
import { test } from "node:test";

import { GLEN } from "./support/games.js";
import { EXAMPLES, gameOf } from "./support/mistc.js";
import { open } from "./support/preview.js";

test("every map of every example is listed, and drawn when it is chosen", async (t) => {
  for (const example of EXAMPLES) {
    const [game, page] = [gameOf(example), await open(t, example)];
    assert.equal(await page.page.title(), game.title);
    assert.equal(await page.text("#verdict"), "safe");
    for (const { name, title } of game.maps) {
      await page.showMap(name);
      assert.equal(await page.currentMap(), title);
      assert.equal((await page.view()).map, name);
      assert.notDeepEqual(await page.color([1, 1]), [0, 0, 0]);
    }
  }
});

test("tiles are drawn where they are, near and far, on a dense screen too", async (t) => {
  const source = "city plain 100x70 spawn 1,1 { water 64,32 20x20 }";
  const page = await open(t, source, [], { deviceScaleFactor: 1.5 });
  const isBlue = async (x: number, y: number) => {
    const [red, green, blue] = await page.color([x, y]);
    return blue > green && blue > red;
  };
  assert.deepEqual([await isBlue(65, 33), await isBlue(63, 33), await isBlue(65, 31)], [true, false, false]);
  await page.press("-", "-", "-");
  assert.ok((await page.view()).scale < 4);
  assert.deepEqual([await isBlue(74, 42), await isBlue(54, 42)], [true, false]);
});

test("a drag pans, and picks nothing", async (t) => {
  const page = await open(t, GLEN, ["--map", "glen"]);
  const before = await page.view();
  await page.drag([5, 5], [7, 4]);
  const now = await page.view();
  assert.ok(Math.abs(now.x - before.x - 2 * before.scale) <= 1 && Math.abs(before.y - now.y - before.scale) <= 1);
  assert.ok(await page.page.locator("#pick").isHidden());
});

test("the wheel zooms about the pointer", async (t) => {
  const page = await open(t, GLEN, ["--map", "glen"]);
  const { scale } = await page.view();
  await page.hover([13, 2]);
  await page.page.mouse.wheel(0, -300);
  await page.page.waitForFunction((least) => (document.getElementById("hover")?.clientWidth ?? 0) > least, scale * 1.9);
  assert.equal(await page.text("#place"), "glen 13,2");
});

test("two fingers zoom", async (t) => {
  const page = await open(t, GLEN, ["--map", "glen"], { hasTouch: true });
  const { scale } = await page.view();
  const session = await page.page.context().newCDPSession(page.page);
  const fingers = (gap: number) => [0, 1].map((id) => ({ id, x: 300 + id * gap, y: 300 }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(100) });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(200) });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.equal(Math.round(((await page.view()).scale / scale) * 10), 20);
});

test("the buttons zoom, and fit the map again", async (t) => {
  const page = await open(t, GLEN, ["--map", "glen"]);
  const before = await page.view();
  await page.button("Zoom in").click();
  assert.ok((await page.view()).scale > before.scale);
  await page.button("Zoom out").dblclick();
  assert.ok((await page.view()).scale < before.scale);
  await page.button("Fit").click();
  assert.deepEqual(await page.view(), before);
});

test("a click goes through a door, and back", async (t) => {
  const page = await open(t, GLEN, ["--map", "glen"]);
  await page.click([6, 9]);
  assert.deepEqual([await page.currentMap(), await page.text("#place")], ["Hut", "hut 4,5"]);
  await page.click([4, 6]);
  assert.deepEqual([await page.currentMap(), await page.text("#place")], ["Glen", "glen 6,10"]);
});

test("the tile under the pointer is told, with the line that made it", async (t) => {
  const page = await open(t, GLEN, ["--map", "glen"]);
  const at = async (x: number, y: number) => {
    await page.hover([x, y]);
    return (await page.text("#inspector")).trim().replace(/\s+/g, " ");
  };
  assert.equal(await at(2, 6), "glen 2,6 zone meadow · in reach game.mist:7 tall_grass 1,5 3x2 zone meadow");
  assert.equal(await at(10, 3), "glen 10,3 solid · out of reach game.mist:9 fence 10,0 1x6 and 10,7 1x5");
  assert.match(await at(13, 2), /^glen 13,2 trainer kit facing down .* game.mist:12 trainer kit youngster/);
  assert.match(await at(13, 4), /seen by trainer kit/);
  assert.match(await at(8, 7), /game.mist:5 city glen/);
});

test("it is light or dark as the system is", async (t) => {
  const page = await open(t, GLEN, [], { colorScheme: "light" });
  assert.ok((await page.brightness()) > 200);
  await page.page.emulateMedia({ colorScheme: "dark" });
  assert.ok((await page.brightness()) < 50);
});

test("someone is found by their name in the source or in the game", async (t) => {
  const page = await open(t, GLEN.replace("person hermit", 'person hermit "Old Zoë"'), ["--map", "glen"]);
  await page.press("/");
  await page.page.keyboard.type("old zoe");
  await page.press("Enter");
  assert.deepEqual([await page.currentMap(), await page.text("#place")], ["Hut", "hut 3,3"]);
  await page.page.locator("#find").fill("kit");
  await page.page.locator("#found button").first().click();
  assert.equal(await page.text("#place"), "glen 13,2");
  await page.page.locator("#find").fill("nobody");
  assert.equal(await page.text("#found"), "Nothing has that name.");
});

test("Back leads to the map before, and a reload keeps the view", async (t) => {
  const page = await open(t, GLEN, ["--map", "glen"]);
  await page.press("+", "d", "1");
  const state = async () => [await page.view(), await page.page.locator("#layers [aria-pressed=true]").allTextContents()];
  const before = await state();
  await page.showMap("hut");
  await page.page.goBack();
  assert.deepEqual(await state(), before);
  await page.press("]", "]", "-");
  const later = [await state(), await page.text("#instruction")];
  await page.page.reload();
  assert.deepEqual([await state(), await page.text("#instruction")], later);
});

test("a narrow window shows all of the source line and of the instruction", async (t) => {
  const page = await open(t, GLEN, ["--map", "glen"], { viewport: { width: 380, height: 700 } });
  await page.page.getByRole("slider").fill(String(gameOf(GLEN).walkthrough.length));
  await page.hover([13, 2]);
  assert.match(await page.text("#quote"), /defeat "Oh\." \}$/);
  for (const id of ["#quote", "#instruction"]) {
    const [{ x, y, width, height }, row] = [await page.box(id), await page.box(id === "#quote" ? "#inspector div" : "#story p")];
    assert.ok(x + width <= 380 && y >= row.y - 1 && y + height <= row.y + row.height + 1, id);
  }
});

test("a long chain of maps opens on the map of a new game", async (t) => {
  const maps = Array.from({ length: 12 }, (_, index) => `map m${index} 40x20 { ${index < 11 ? `exit east to m${index + 1}` : ""} }`);
  const page = await open(t, `city first 40x20 { exit east to m0 }\n${maps.join("\n")}`);
  const { map, scale } = await page.view();
  assert.ok(map === "first" && scale > 10);
});
