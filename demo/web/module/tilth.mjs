/** Tilth for node and for pages. It holds the base game and the example mods. */
import create from "#wasm/tilth.js";

/**
 * What Emscripten made. Each call of the C headers is there, with an underscore before its name.
 * @typedef {Record<string, any>} Raw
 */

/**
 * @typedef {object} View
 * @property {number} width in pixels
 * @property {number} height
 * @property {number} [zoom] pixels a tile; 32
 * @property {number} [x] the point at the top left corner, in tiles
 * @property {number} [y]
 * @property {number} [map]
 * @property {string} [overlay]
 * @property {number} [seconds] the clock of animations
 * @property {number} [between] the share of the time to the next tick that has passed
 */

const HOLDS_NUMBER = 0;

/** A call failed. The message is the library's sentence. */
export class TilthError extends Error {
  /**
   * @param {number} status a tilth_status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.name = "TilthError";
    this.status = status;
  }
}

/** A world with its mods. Call `close` when it is done with. */
export class Game {
  #raw;
  #world;
  #mods = 0;
  #drawer = 0;
  /** Room for two results of 8 bytes. */
  #results;

  /**
   * Use `createGame` of what `load` gives.
   * @param {Raw} raw
   * @param {string[]} mods
   */
  constructor(raw, mods) {
    this.#raw = raw;
    this.#results = raw._malloc(16);
    this.#world = raw._create_world();
    try {
      this.#mods = this.#give("tilth_mods_create", this.#world, 0);
      this.#drawer = this.#give("tilth_drawer_create", this.#mods);
      for (const mod of mods) this.#call("tilth_mods_add", this.#mods, mod);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /**
   * @param {string} name
   * @param {...(number | bigint | string | Uint8Array)} values text and bytes are copied in
   */
  #call(name, ...values) {
    const raw = this.#raw;
    if (!this.#world) throw new Error("this game has been closed");
    if (values.some((value) => typeof value === "string" && value.includes("\0"))) {
      throw new TypeError("text for Tilth cannot hold a NUL");
    }
    /** @type {number[]} */
    const copies = [];
    try {
      const passed = values.map((value) => {
        const bytes = typeof value === "string" ? new TextEncoder().encode(value + "\0") : value;
        if (!(bytes instanceof Uint8Array)) return value;
        const copy = raw._malloc(bytes.length + 1) >>> 0;
        if (!copy) throw new RangeError("out of memory");
        copies.push(copy);
        raw.HEAPU8.set(bytes, copy);
        return copy;
      });
      const status = raw["_" + name](...passed);
      if (status) {
        throw new TilthError(status, raw.UTF8ToString(raw._tilth_world_error(this.#world)));
      }
    } finally {
      copies.forEach((copy) => raw._free(copy));
    }
  }

  /**
   * For a call whose last parameter takes a result of 32 bits.
   * @param {string} name
   * @param {...(number | bigint | string)} values
   * @returns {number}
   */
  #give(name, ...values) {
    this.#call(name, ...values, this.#results);
    return this.#result(0);
  }

  /** @param {number} index */
  #result(index) {
    return this.#raw.HEAPU32[this.#results / 4 + index];
  }

  /**
   * @param {number} start
   * @param {number} size
   * @returns {Uint8Array<ArrayBuffer>}
   */
  #copy(start, size) {
    return this.#raw.HEAPU8.slice(start, start + size);
  }

  /** The pointers, for calls on `raw` that have no method here. */
  get handles() {
    return { world: this.#world, mods: this.#mods, drawer: this.#drawer };
  }

  /** @returns {number} */
  get tick() {
    return this.#raw._tick_of(this.#world);
  }

  /**
   * Changes a setting, for the next start.
   * @param {string} name
   * @param {string | number | boolean} value
   */
  set(name, value) {
    this.#call("tilth_mods_set", this.#mods, name, String(value));
  }

  /**
   * @param {string} [scenario] by default the first
   * @param {number | bigint} [seed]
   */
  start(scenario, seed = 1) {
    this.#call("tilth_mods_start", this.#mods, scenario ?? 0, BigInt(seed));
  }

  /** @param {number} [ticks] */
  step(ticks = 1) {
    for (let tick = 0; tick < ticks; tick++) this.#call("tilth_mods_step", this.#mods);
  }

  /**
   * Gives the action's result. A refusal throws, with the reason.
   * @param {string} action
   * @param {object} [args]
   * @returns {any}
   */
  act(action, args = {}) {
    const text = this.#give("tilth_mods_act", this.#mods, action, JSON.stringify(args));
    return JSON.parse(this.#raw.UTF8ToString(text));
  }

  /**
   * @param {string} view such as "tilth:status"
   * @param {object} [args]
   * @returns {any}
   */
  view(view, args = {}) {
    const text = this.#give("tilth_mods_view", this.#mods, view, JSON.stringify(args));
    return JSON.parse(this.#raw.UTF8ToString(text));
  }

  /**
   * A field or layer, row by row.
   * @param {string} member its full name
   * @param {number} [map]
   * @returns {{ width: number, height: number, cells: Float32Array | Int32Array }}
   */
  read(member, map = 1) {
    const id = this.#give("tilth_name_id", this.#world, member);
    const holds = this.#give("tilth_member_holds", this.#world, id);
    const width = this.#give("get_sides", this.#world, map);
    const height = this.#result(1);
    const size = 4 * width * height;
    const cells = size < 2 ** 31 ? this.#raw._malloc(size) >>> 0 : 0;
    if (!cells) throw new RangeError("that map is too large to read whole");
    try {
      this.#call("tilth_map_read", this.#world, map, id, 0, cells, size);
      const Cells = holds === HOLDS_NUMBER ? Float32Array : Int32Array;
      return { width, height, cells: new Cells(this.#copy(cells, size).buffer) };
    } finally {
      this.#raw._free(cells);
    }
  }

  /**
   * The map as the demo draws it, in the form that ImageData takes.
   * @param {View} view
   * @returns {Uint8ClampedArray<ArrayBuffer>}
   */
  draw({ width, height, zoom = 32, x = 0, y = 0, map = 1, overlay, seconds = 0, between = 0 }) {
    const place = [map, x, y, width, height, zoom, overlay ?? 0, seconds, between];
    const pixels = this.#give("draw_view", this.#world, this.#drawer, ...place);
    return new Uint8ClampedArray(this.#copy(pixels, 4 * width * height).buffer);
  }

  /** @returns {string} 16 hexadecimal digits, as `tilth run` prints them */
  hash() {
    const low = this.#give("tilth_world_hash", this.#world);
    return [this.#result(1), low].map((half) => half.toString(16).padStart(8, "0")).join("");
  }

  /** @returns {Uint8Array} */
  save() {
    this.#call("tilth_world_save", this.#world, this.#results, this.#results + 8);
    return this.#copy(this.#result(0), this.#result(2));
  }

  /** @param {Uint8Array} save from any platform */
  load(save) {
    this.#call("tilth_mods_load", this.#mods, save, save.length);
  }

  /** Runs the mods' files again, and keeps the game. */
  reload() {
    this.#call("tilth_mods_reload", this.#mods);
  }

  close() {
    this.#raw._tilth_drawer_destroy(this.#drawer);
    this.#raw._tilth_mods_destroy(this.#mods);
    this.#raw._tilth_world_destroy(this.#world);
    this.#raw._free(this.#results);
    this.#world = this.#mods = this.#drawer = this.#results = 0;
  }
}

/**
 * @typedef {object} Tilth
 * @property {(mods?: string[]) => Game} createGame takes folders or the names of bundled mods; by default, the base game
 * @property {(path: string, content: string | Uint8Array) => void} writeFile into memory, where mods are read from
 * @property {Raw} raw
 */

/** @param {URL} url */
async function readBytes(url) {
  const files = "node:fs/promises"; // named apart, so that a bundler for pages leaves it alone
  if (url.protocol === "file:") return (await import(files)).readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot fetch ${url}: ${response.status}`);
  return response.arrayBuffer();
}

/**
 * Loads tilth.wasm, which lies beside this file.
 * @param {{ print?: (line: string) => void, warn?: (line: string) => void }} [options]
 * @returns {Promise<Tilth>}
 */
export async function load({ print = console.log, warn = console.warn } = {}) {
  const wasmBinary = await readBytes(new URL("tilth.wasm", import.meta.url));
  const raw = await create({ wasmBinary, print, printErr: warn });
  return {
    raw,
    createGame: (mods = []) => new Game(raw, mods),
    writeFile(path, content) {
      raw.FS.mkdirTree("/" + path.replace(/[^/]*$/, ""));
      raw.FS.writeFile(path, content);
    },
  };
}
