/** node build.mjs WASM SITE makes the site from the folder that Emscripten wrote. */
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = dirname(fileURLToPath(import.meta.url));
const [wasm, site] = process.argv.slice(2).map((path) => resolve(path));
const module = join(site, "tilth");

/**
 * @param {string} entry
 * @param {string} outfile
 */
function bundle(entry, outfile) {
  return build({
    entryPoints: [join(here, entry)],
    outfile,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    alias: { "#wasm/demo.js": join(wasm, "demo.js"), "#wasm/tilth.js": join(wasm, "tilth.js") },
  });
}

rmSync(site, { recursive: true, force: true });
mkdirSync(module, { recursive: true });
await bundle("page/main.mjs", join(site, "main.js"));
for (const name of ["index.html", "style.css"])
  copyFileSync(join(here, "page", name), join(site, name));
copyFileSync(join(wasm, "demo.wasm"), join(site, "demo.wasm"));

await bundle("module/tilth.mjs", join(module, "tilth.mjs"));
copyFileSync(join(wasm, "tilth.wasm"), join(module, "tilth.wasm"));
execFileSync(
  join(here, "node_modules/.bin/tsc"),
  ["-p", join(here, "module"), "--outDir", module],
  { stdio: "inherit" },
);
const { version } = JSON.parse(readFileSync(join(here, "package.json"), "utf8"));
const manifest = { name: "tilth", version, type: "module", exports: "./tilth.mjs" };
writeFileSync(join(module, "package.json"), JSON.stringify(manifest, null, 2) + "\n");
