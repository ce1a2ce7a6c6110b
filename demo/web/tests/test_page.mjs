/** The page in Chromium, used with keys and the mouse as a visitor would. */
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { strToU8, unzipSync, zipSync } from "fflate";
import { openBrowser, site } from "./browser.mjs";

const { browser, address, close } = await openBrowser();
after(close);

const canvasData = (page, name) =>
  page.locator("#canvas").evaluate((canvas, key) => Number(canvas.dataset[key]), name);
const dataPasses = (page, name, least) =>
  page.waitForFunction(
    ([key, number]) => Number(document.querySelector("#canvas").dataset[key]) > number,
    [name, least],
  );
const statusHas = (page, words) => page.locator("#status", { hasText: words }).waitFor();
const editorText = (page) => page.locator(".cm-content").innerText();

// A new visitor. Nothing may be asked of another server, and no exception may be thrown.
async function visit(t, url = address) {
  const context = await browser.newContext({ viewport: { width: 1400, height: 760 } });
  const page = await context.newPage();
  const faults = [];
  const printed = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on(
    "request",
    (request) =>
      request.url().replace("blob:", "").startsWith(address) || faults.push(request.url()),
  );
  page.on("console", (message) => printed.push(message.text()));
  t.after(async () => {
    if (process.env.TILTH_PICTURES)
      await page.screenshot({ path: `${process.env.TILTH_PICTURES}/${t.name.slice(0, 16)}.png` });
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return { page, printed };
}

async function typeAtTop(page, text) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+Home");
  await page.keyboard.insertText(text);
}

// The share of the game's picture that is pure magenta.
async function magenta(page) {
  const picture = (await page.locator("#canvas").screenshot()).toString("base64");
  return page.evaluate(async (text) => {
    const image = await createImageBitmap(
      new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]),
    );
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const pixels = new Uint32Array(
      context.getImageData(0, 0, image.width, image.height).data.buffer,
    );
    return pixels.filter((pixel) => pixel === 0xffff00ff).length / pixels.length;
  }, picture);
}

test("the download is under 3 MB compressed", () => {
  const files = readdirSync(site).filter((name) => name.includes("."));
  const size = files.reduce(
    (sum, name) => sum + gzipSync(readFileSync(`${site}/${name}`)).length,
    0,
  );
  console.log(`The page is ${size} bytes with gzip.`);
  assert.ok(files.includes("demo.wasm") && size < 3e6);
});

test("an edit changes the running world, and survives a refresh", async (t) => {
  const { page } = await visit(t);
  await dataPasses(page, "tick", 5);
  assert.equal(await magenta(page), 0);
  const [tick, loads] = [await canvasData(page, "tick"), await canvasData(page, "loads")];
  await page.getByText('"#1b1f2a"').click();
  await page.keyboard.press("Home");
  await page.keyboard.press("Home");
  const before = 'tilth.tile("air", { color = "#';
  for (let key = 0; key < before.length + 6; key++) {
    await page.keyboard.press(key < before.length ? "ArrowRight" : "Delete");
  }
  await page.keyboard.type("ff00ff");
  const typed = performance.now();
  await dataPasses(page, "loads", loads);
  console.log(`The edit ran ${Math.round(performance.now() - typed)} ms after the last key.`);
  await dataPasses(page, "tick", await canvasData(page, "tick"));
  assert.ok((await canvasData(page, "tick")) > tick, "the world started again");
  assert.ok((await magenta(page)) > 0.1);
  await page.reload();
  await dataPasses(page, "tick", 1);
  assert.match(await editorText(page), /#ff00ff/);
  assert.ok((await magenta(page)) > 0.1);
});

test("an error is shown at its line, and goes when it is mended", async (t) => {
  const { page } = await visit(t);
  await dataPasses(page, "tick", 1);
  await typeAtTop(page, '\n\ntilth.tiel("x")\n');
  await statusHas(page, "sand/init.lua:3");
  assert.equal(
    (await page.locator(".cm-lintRange-error").allInnerTexts()).join(""),
    'tilth.tiel("x")',
  );
  await page.keyboard.press("Control+z");
  await statusHas(page, "Running");
  assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
  await dataPasses(page, "tick", await canvasData(page, "tick"));
});

test("a broken mod that was kept can be mended after a refresh", async (t) => {
  const { page } = await visit(t);
  await dataPasses(page, "tick", 1);
  await typeAtTop(page, "x\n");
  await page.reload();
  await statusHas(page, "sand/init.lua:");
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("Delete");
  await statusHas(page, "Running");
  await dataPasses(page, "tick", 1);
});

test("the game takes keys, and its save survives a refresh", async (t) => {
  const { page } = await visit(t);
  await dataPasses(page, "tick", 1);
  const loads = await canvasData(page, "loads");
  await page.locator("#mod").selectOption("city");
  await dataPasses(page, "loads", loads);
  await dataPasses(page, "tick", 30);
  await page.locator("#canvas").click({ position: { x: 400, y: 400 } });
  await page.keyboard.press("Space");
  await page.waitForTimeout(500);
  const tick = await canvasData(page, "tick");
  await page.keyboard.press("F5");
  await page.waitForTimeout(2500);
  assert.equal(await canvasData(page, "tick"), tick, "the game did not pause");
  await page.reload();
  await dataPasses(page, "tick", 0);
  await page.locator("#canvas").click({ position: { x: 400, y: 400 } });
  await page.keyboard.press("Space");
  await page.keyboard.press("F9");
  await page.waitForFunction(
    (saved) => Number(document.querySelector("#canvas").dataset.tick) === saved,
    tick,
  );
});

test("a mod is downloaded and opened as a zip", async (t) => {
  const { page, printed } = await visit(t);
  await dataPasses(page, "tick", 1);
  await typeAtTop(page, 'print("from the zip")\n');
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  const zip = readFileSync(await download.path());
  assert.equal(download.suggestedFilename(), "sand.zip");
  assert.ok("mod.lua" in unzipSync(zip));

  const other = await visit(t);
  await dataPasses(other.page, "tick", 1);
  const open = (buffer) =>
    other.page.setInputFiles("#zip", { name: "a.zip", mimeType: "application/zip", buffer });
  await open(Buffer.from(zipSync({ "init.lua": strToU8("") })));
  await statusHas(other.page, "a.zip cannot be opened as a mod: it holds no mod.lua");
  await open(zip);
  await statusHas(other.page, "Running");
  assert.equal(await other.page.locator("#mod").inputValue(), "sand-2");
  assert.match(other.printed.join(), /from the zip/);
  assert.match(printed.join(), /from the zip/);
});

test("a link's code does not run until the visitor says so", async (t) => {
  const author = (await visit(t)).page;
  await dataPasses(author, "tick", 1);
  await typeAtTop(author, 'print("it ran")\n');
  await author.click("#share");
  const link = await author.locator("#link").inputValue();
  await author.goto(link.slice(0, -40));
  await statusHas(author, "This link is damaged");

  const { page, printed } = await visit(t, link);
  await page.locator("#consent").waitFor();
  await page.reload();
  await page.locator("#consent").waitFor();
  await page.waitForTimeout(1500);
  assert.match(await editorText(page), /it ran/);
  assert.doesNotMatch(printed.join(), /it ran/);
  await page.click("#accept");
  await dataPasses(page, "tick", 1);
  assert.match(printed.join(), /it ran/);
});
