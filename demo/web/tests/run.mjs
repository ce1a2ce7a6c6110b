/** node run.mjs node|chromium run OPTION... is as much of `tilth run` as same_results.sh needs. */
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

const text = { type: "string" };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    mod: text,
    scenario: text,
    load: text,
    ticks: text,
    save: text,
    json: { type: "boolean" },
  },
});

// It runs in a page too, so the saves come and go as text.
async function run({ module, mod, scenario, saved, ticks }) {
  const game = (await (await import(module)).load()).createGame([mod]);
  if (saved) game.load(Uint8Array.from(atob(saved), (letter) => letter.charCodeAt(0)));
  else game.start(scenario);
  game.step(Number(ticks));
  const bytes = Array.from(game.save(), (byte) => String.fromCharCode(byte));
  return { tick: game.tick, hash: game.hash(), saved: btoa(bytes.join("")) };
}

async function runInChromium(job) {
  const { browser, address, close } = await (await import("./browser.mjs")).openBrowser();
  try {
    const page = await browser.newPage();
    await page.goto(address + "tilth/package.json");
    return await page.evaluate(run, { ...job, module: address + "tilth/tilth.mjs" });
  } finally {
    await close();
  }
}

const module = pathToFileURL(`${process.env.TILTH_SITE}/tilth/tilth.mjs`).href;
const job = { ...values, module, saved: values.load && readFileSync(values.load, "base64") };
const { tick, hash, saved } = await (positionals[0] === "chromium" ? runInChromium : run)(job);
if (values.save) writeFileSync(values.save, saved, "base64");
console.log(JSON.stringify({ tick, hash }));
