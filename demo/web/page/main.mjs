/** The page: the demo, beside an editor for the mod that it runs. */
import create from "#wasm/demo.js";
import { Editor } from "./editor.mjs";
import { fromLinkText, fromZip, nameOf, toLinkText, toZip } from "./packing.mjs";
import { Storage } from "./storage.mjs";

/** @typedef {import("./packing.mjs").Files} Files */
/** @typedef {{ isPlaying: boolean, problem: string, loads: number, tick: number }} Frame */

// In milliseconds: from the last key to the change running, and between looks for new saves.
const TYPING_PAUSE = 300;
const KEEP_INTERVAL = 1000;

const FIRST_MOD = "sand";
const CHOICE = "tilth:choice";

/**
 * @param {string} id
 * @returns {any}
 */
const element = (id) => document.getElementById(id);

/** @type {Frame} */
let frame = { isPlaying: false, problem: "", loads: 0, tick: 0 };

/** What the editor shows. A shared mod has no name until it is accepted. */
const shown = { mod: "", file: "", files: /** @type {Files} */ ({}) };

/** @type {(() => void) | null} writes the edit that is waiting for a pause */
let writeEdit = null;
let editTimer = 0;

/**
 * @param {string} text
 * @param {boolean} [isError]
 */
function say(text, isError = false) {
  element("status").textContent = text;
  element("status").className = isError ? "error" : "";
}

/** @param {unknown} error */
const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
function sayNotKept(error) {
  say(`The browser is not keeping your work (${causeOf(error)}). Download it as a zip.`, true);
}

/** The first line of the open file that the problem names; or 0. */
function lineOfProblem() {
  const place = `${nameOf(shown.files)}/${shown.file}:`;
  const at = shown.mod ? frame.problem.indexOf(place) : -1;
  return at < 0 ? 0 : parseInt(frame.problem.slice(at + place.length), 10) || 0;
}

const editor = new Editor(element("editor"), (text) => {
  const { mod, file } = shown;
  shown.files[file] = new TextEncoder().encode(text);
  const files = { [file]: shown.files[file] };
  writeEdit = () => {
    storage.write(mod, files);
    if (!frame.isPlaying) start();
  };
  clearTimeout(editTimer);
  editTimer = window.setTimeout(flushEdit, TYPING_PAUSE);
  try {
    storage.keepDraft(mod, file, text);
  } catch (error) {
    sayNotKept(error);
  }
});

function flushEdit() {
  const write = writeEdit;
  writeEdit = null;
  write?.();
  storage.keep().catch(sayNotKept);
}

/** @param {Frame} next */
function onFrame(next) {
  const isNews = next.problem !== frame.problem || next.loads !== frame.loads;
  frame = next;
  Object.assign(element("canvas").dataset, { tick: next.tick, loads: next.loads });
  if (!isNews || !shown.mod) return;
  editor.markError(lineOfProblem(), next.problem);
  say(next.problem || "Running. Change a line, and the world takes it.", Boolean(next.problem));
}

/** @param {string} file */
function showFile(file) {
  shown.file = element("file").value = file;
  editor.show(new TextDecoder().decode(shown.files[file]), !shown.mod);
  editor.markError(lineOfProblem(), frame.problem);
  try {
    if (shown.mod) localStorage.setItem(CHOICE, JSON.stringify([shown.mod, file]));
  } catch (error) {
    sayNotKept(error);
  }
}

/**
 * @param {string} mod empty for a shared one
 * @param {Files} files
 * @param {string} [file]
 */
function showMod(mod, files, file = "init.lua") {
  const texts = Object.keys(files).filter((path) => /\.(lua|md|txt|json)$/i.test(path));
  Object.assign(shown, { mod, files });
  element("mod").replaceChildren(
    ...Object.entries(storage.groups).map(([label, names]) => {
      const group = Object.assign(document.createElement("optgroup"), { label });
      group.append(...names.map((name) => new Option(name)));
      return group;
    }),
  );
  element("mod").value = mod;
  element("file").replaceChildren(...texts.map((path) => new Option(path)));
  element("consent").hidden = Boolean(mod);
  element("link").hidden = true;
  element("remove").textContent = storage.isBundled(mod) ? "Discard my changes" : "Delete this mod";
  for (const id of ["restart", "share", "remove"]) element(id).disabled = !mod;
  showFile(texts.includes(file) ? file : texts[0]);
}

function start() {
  demo.ccall("open_mod", null, ["string"], [storage.folderOf(shown.mod)]);
}

/**
 * @param {string} mod
 * @param {string} [file]
 */
function runMod(mod, file) {
  flushEdit();
  history.replaceState(null, "", location.pathname);
  showMod(mod, storage.read(mod), file);
  start();
}

/** @param {Files} files */
function addAndRun(files) {
  runMod(storage.add(nameOf(files), files));
}

function runLastMod() {
  /** @type {string[]} */
  let choice = [];
  try {
    choice = JSON.parse(localStorage.getItem(CHOICE) ?? "[]");
  } catch (error) {
    sayNotKept(error);
  }
  runMod(storage.has(choice[0]) ? choice[0] : FIRST_MOD, choice[1]);
}

/** A link's mod stays out of the demo's files, so nothing can run it before it is accepted. */
function followLink() {
  if (!location.hash.startsWith("#mod=")) return false;
  flushEdit();
  try {
    showMod("", fromLinkText(location.hash.slice("#mod=".length)));
    say("A mod runs in a sandbox in this page. It could make the page stop responding.");
  } catch (error) {
    showMod(FIRST_MOD, storage.read(FIRST_MOD));
    say(`This link is damaged, and may have been cut short: ${causeOf(error)}`, true);
  }
  return true;
}

function download() {
  const zip = new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (toZip(shown.files))]);
  const href = URL.createObjectURL(zip);
  Object.assign(document.createElement("a"), {
    href,
    download: nameOf(shown.files) + ".zip",
  }).click();
  URL.revokeObjectURL(href);
}

async function openZip() {
  const file = element("zip").files[0];
  try {
    addAndRun(fromZip(new Uint8Array(await file.arrayBuffer())));
  } catch (error) {
    say(`${file.name} cannot be opened as a mod: ${causeOf(error)}`, true);
  }
  element("zip").value = "";
}

function share() {
  element("link").value = `${location.origin}${location.pathname}#mod=${toLinkText(shown.files)}`;
  element("link").hidden = false;
  element("link").select();
  say("Copy this link. It holds the whole mod, and nothing is sent to a server.");
}

async function remove() {
  if (!confirm(`${element("remove").textContent}? That cannot be undone.`)) return;
  writeEdit = null;
  await storage.remove(shown.mod);
  location.reload();
}

function fold() {
  const aside = element("editor").parentElement;
  aside.hidden = !aside.hidden;
  element("fold").textContent = aside.hidden ? "‹" : "›";
  element("fold").ariaExpanded = String(!aside.hidden);
  dispatchEvent(new Event("resize"));
}

/** @type {Record<string, any>} */
const demo = await create({
  canvas: element("canvas"),
  locateFile: (/** @type {string} */ name) => new URL(name, import.meta.url).href,
}).catch((error) => {
  say(`This browser cannot run Tilth: ${causeOf(error)}`, true);
  throw error;
});
const storage = new Storage(demo.FS);
await storage.open().catch(sayNotKept);
await new Promise((resolve) => {
  demo.onFrame = resolve;
  demo.callMain([]);
});
demo.onFrame = onFrame;
dispatchEvent(new Event("resize")); // the window takes the size of its place in the page

element("mod").onchange = () => runMod(element("mod").value);
element("file").onchange = () => {
  flushEdit();
  showFile(element("file").value);
};
element("restart").onclick = () => runMod(shown.mod, shown.file);
element("accept").onclick = () => addAndRun(shown.files);
element("decline").onclick = runLastMod;
element("download").onclick = download;
element("open").onclick = () => element("zip").click();
element("zip").onchange = openZip;
element("share").onclick = share;
element("remove").onclick = remove;
element("fold").onclick = fold;
element("canvas").onpointerdown = () => element("canvas").focus();
element("canvas").oncontextmenu = () => false;
addEventListener("hashchange", followLink);
setInterval(() => storage.keep().catch(sayNotKept), KEEP_INTERVAL);
if (!followLink()) runLastMod();
