/** The module, under node. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const folder = `${process.env.TILTH_SITE}/tilth`;
const { load, TilthError } = await import(`${folder}/tilth.mjs`);
const tilth = await load();

test("a game acts, is read and is drawn", () => {
  const game = tilth.createGame(["sand"]);
  game.start("sand:box", 7);
  const before = game.read("tilth:type");
  game.act("sand:paint", { x: 3, y: 2, with: "sand:stone" });
  const { width, height, cells } = game.read("tilth:type");
  assert.deepEqual([width, height], [96, 60]);
  assert.deepEqual(
    [...cells.keys()].filter((at) => cells[at] !== before.cells[at]),
    [2 * 96 + 3],
  );
  assert.deepEqual(
    [...game.draw({ x: 3, y: 2, width: 1, height: 1, zoom: 1 })],
    [0x6f, 0x74, 0x80, 0xff],
  );
  game.step(3);
  assert.equal(game.tick, 3);
  game.close();
  assert.throws(() => game.step(), /closed/);
});

test("a mod is written, reloaded, and refused with its line", () => {
  const write = (step) =>
    tilth.writeFile(
      "/m/init.lua",
      `tilth.tile("t")
    tilth.field("f")
    tilth.rule("r", function(tile) tile.f = tile.f + ${step} end)
    tilth.scenario("s", { width = 2, height = 1, fill = "t" })`,
    );
  tilth.writeFile("/m/mod.lua", 'return { name = "m", version = "1", api = 1 }');
  write(1);
  const game = tilth.createGame(["/m"]);
  game.start();
  game.step();
  write(0.5);
  game.reload();
  game.step();
  assert.deepEqual([...game.read("m:f").cells], [1.5, 1.5]);
  write("+");
  assert.throws(
    () => game.reload(),
    (error) => error instanceof TilthError && /m\/init.lua:3/.test(error.message),
  );
  assert.throws(() => game.load(new Uint8Array(9)), TilthError);
  game.step();
  assert.deepEqual([...game.read("m:f").cells], [2, 2]);
  game.close();
});

test("handles are plain values, whether or not their ids fit in 32 bits", () => {
  tilth.writeFile("/wide/mod.lua", 'return { name = "wide", version = "1", api = 1 }');
  tilth.writeFile(
    "/wide/init.lua",
    `tilth.tile("t")
    tilth.component("box", { fields = { size = 1 } })
    local function setup(map)
      local places, seen = { 0, 4095, 4096, 4099 }, {}
      for _, x in ipairs(places) do for _, y in ipairs(places) do
        seen[map:tile(x, y)] = x .. " " .. y
      end end
      for _, id in ipairs({ 1, 2, 2 ^ 18 - 1, 2 ^ 18, 2 ^ 18 + 1 }) do
        repeat local other = tilth.spawn(); other:remove() until other.id + 1 >= id
        local entity = tilth.spawn({ box = { size = id } })
        seen[entity.box] = entity
      end
      local count = 0
      for entity in tilth.entities("box") do
        count = count + 1
        assert(seen[entity.box] == entity and entity.box.size > 0)
      end
      assert(count == 5)
      for _, x in ipairs(places) do for _, y in ipairs(places) do
        local tile = map:tile(x, y)
        assert(seen[tile] == tile.x .. " " .. tile.y and tile.x == x and tile.y == y)
      end end
    end
    tilth.scenario("s", { width = 4100, height = 4100, fill = "t", setup = setup })`,
  );
  const game = tilth.createGame(["/wide"]);
  game.start();
  game.close();
});

test("the module has types", () => {
  assert.match(readFileSync(`${folder}/tilth.d.mts`, "utf8"), /step\(ticks\?: number\): void/);
});

test("the manual's example gives what the same host in C does", () => {
  const page = readFileSync(new URL("../../../docs/platforms.md", import.meta.url), "utf8");
  const input = page.match(/```js\n(.*?)```/s)[1];
  const options = { cwd: process.env.TILTH_SITE, input, encoding: "utf8" };
  assert.equal(execFileSync(process.execPath, ["--input-type=module"], options), "1.88\n");
});
