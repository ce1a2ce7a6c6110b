/** The visitor's mods, saves and options: files of the demo, which the browser keeps. */

/** @typedef {import("./packing.mjs").Files} Files */

const KEPT = "/libsdl"; // where SDL has the user's data
const OWN = KEPT + "/tilth/mods";
const BUNDLED = ["/usr/share/tilth/mods", "/usr/share/tilth/base_content"];

// A page may close before IndexedDB has written, so the last edit is also kept here, at once.
const DRAFT = "tilth:draft";

export class Storage {
  #fs;
  #queue = Promise.resolve();

  /** @param {Record<string, any>} fs Emscripten's */
  constructor(fs) {
    this.#fs = fs;
  }

  /** Throws if the browser keeps nothing; the files then last as long as the page. */
  async open() {
    this.#fs.mkdirTree(KEPT);
    this.#fs.mount(this.#fs.filesystems.IDBFS, {}, KEPT);
    try {
      await this.#synchronize(true);
    } finally {
      this.#fs.mkdirTree(OWN);
    }
    const draft = JSON.parse(localStorage.getItem(DRAFT) ?? "null");
    if (draft && this.has(draft.mod)) {
      this.write(draft.mod, { [draft.file]: new TextEncoder().encode(draft.text) });
    }
    for (const mod of this.#modsIn(`${KEPT}/changes`)) {
      const folder = this.#bundledFolder(mod);
      if (folder) this.#writeFolder(folder, this.#readFolder(this.#changesOf(mod)));
    }
  }

  /** @param {boolean} isReading */
  #synchronize(isReading) {
    const run = () =>
      new Promise((resolve, reject) => {
        this.#fs.syncfs(isReading, (/** @type {any} */ error) =>
          error ? reject(error) : resolve(undefined),
        );
      });
    return (this.#queue = this.#queue.then(run, run));
  }

  /** Has the browser keep whatever has changed. */
  keep() {
    return this.#synchronize(false);
  }

  /**
   * @param {string} mod
   * @param {string} file
   * @param {string} text
   */
  keepDraft(mod, file, text) {
    localStorage.setItem(DRAFT, JSON.stringify({ mod, file, text }));
  }

  /**
   * @param {string} folder
   * @returns {string[]}
   */
  #list(folder) {
    const names = this.#fs.analyzePath(folder).exists ? this.#fs.readdir(folder) : [];
    return names.filter((/** @type {string} */ name) => !name.startsWith(".")).sort();
  }

  /** @param {string} path */
  #isFolder(path) {
    return this.#fs.isDir(this.#fs.stat(path).mode);
  }

  /** @param {string} folder */
  #modsIn(folder) {
    return this.#list(folder).filter((name) => this.#isFolder(`${folder}/${name}`));
  }

  /** The names of the examples, of the base game's mods, and of the visitor's own. */
  get groups() {
    const [examples, base] = BUNDLED.map((folder) => this.#modsIn(folder));
    const own = this.#modsIn(OWN).filter((name) => !this.#bundledFolder(name));
    return { Examples: examples, "The base game": base, "Your mods": own };
  }

  /** @param {string} mod */
  #bundledFolder(mod) {
    return BUNDLED.filter((folder) => this.#modsIn(folder).includes(mod)).map(
      (folder) => `${folder}/${mod}`,
    )[0];
  }

  /** @param {string} mod */
  isBundled(mod) {
    return Boolean(this.#bundledFolder(mod));
  }

  /** @param {string} mod */
  has(mod) {
    return this.isBundled(mod) || this.#modsIn(OWN).includes(mod);
  }

  /**
   * The folder to run a mod from. A bundled one has the visitor's changes laid over it.
   * @param {string} mod
   */
  folderOf(mod) {
    return this.#bundledFolder(mod) ?? `${OWN}/${mod}`;
  }

  /**
   * Only the files that were changed are kept, so that the rest follow a newer page.
   * @param {string} mod
   */
  #changesOf(mod) {
    return `${KEPT}/changes/${mod}`;
  }

  /**
   * @param {string} folder
   * @returns {Files}
   */
  #readFolder(folder, prefix = "") {
    return Object.fromEntries(
      this.#list(folder).flatMap((name) =>
        this.#isFolder(`${folder}/${name}`)
          ? Object.entries(this.#readFolder(`${folder}/${name}`, `${prefix}${name}/`))
          : [[prefix + name, this.#fs.readFile(`${folder}/${name}`)]],
      ),
    );
  }

  /**
   * @param {string} folder
   * @param {Files} files
   */
  #writeFolder(folder, files) {
    for (const [path, content] of Object.entries(files)) {
      this.#fs.mkdirTree(`${folder}/${path}`.replace(/\/[^/]*$/, ""));
      this.#fs.writeFile(`${folder}/${path}`, content);
    }
  }

  /** @param {string} mod */
  read(mod) {
    return this.#readFolder(this.folderOf(mod));
  }

  /**
   * @param {string} mod
   * @param {Files} files
   */
  write(mod, files) {
    if (this.isBundled(mod)) this.#writeFolder(this.#changesOf(mod), files);
    this.#writeFolder(this.folderOf(mod), files);
  }

  /**
   * Adds a mod under a name that is free, and gives that.
   * @param {string} wanted
   * @param {Files} files
   */
  add(wanted, files) {
    let mod = wanted;
    for (let number = 2; this.has(mod); number++) mod = `${wanted}-${number}`;
    this.write(mod, files);
    return mod;
  }

  /** @param {string} path */
  #removeTree(path) {
    if (!this.#fs.analyzePath(path).exists) return;
    if (!this.#isFolder(path)) return this.#fs.unlink(path);
    for (const name of this.#list(path)) this.#removeTree(`${path}/${name}`);
    this.#fs.rmdir(path);
  }

  /**
   * Removes the visitor's mod, or their changes to a bundled one. The page has to load again.
   * @param {string} mod
   */
  async remove(mod) {
    localStorage.removeItem(DRAFT);
    this.#removeTree(this.isBundled(mod) ? this.#changesOf(mod) : `${OWN}/${mod}`);
    await this.keep();
  }
}
