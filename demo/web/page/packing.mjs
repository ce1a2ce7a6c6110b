/** A mod as a zip, and as the text of a link. */
import { unzipSync, zipSync } from "fflate";

/** @typedef {Record<string, Uint8Array>} Files by their paths in the mod's folder */

const MAX_BYTES = 32 << 20;
const MAX_FILES = 2000;

/**
 * @param {Files} files
 * @returns {Uint8Array}
 */
export function toZip(files) {
  return zipSync(files, { level: 9 });
}

/**
 * The mod may lie at the top, or in one folder. Throws with the cause if there is none.
 * @param {Uint8Array} zip
 * @returns {Files}
 */
export function fromZip(zip) {
  let bytes = 0;
  let count = 0;
  const entries = unzipSync(zip, {
    filter({ originalSize, size }) {
      bytes += Math.max(originalSize, size);
      if (bytes > MAX_BYTES || ++count > MAX_FILES) {
        throw new Error("it holds more than 32 MiB or 2,000 files");
      }
      return true;
    },
  });
  const files = Object.entries(entries).map(([path, content]) => ({
    parts: path
      .split(/[/\\]/)
      .filter((part, at, all) => part !== "." && (part || at === all.length - 1)),
    content,
  }));
  const roots = files
    .filter(({ parts }) => parts.length <= 2 && parts.at(-1) === "mod.lua")
    .map(({ parts }) => parts.slice(0, -1));
  const root = roots.find((parts) => parts.length === 0) ?? (roots.length === 1 ? roots[0] : null);
  if (!root) throw new Error(roots[0] ? "it holds more than one mod" : "it holds no mod.lua");
  return Object.fromEntries(
    files
      .filter(({ parts }) => parts.length > root.length && root.every((part) => part === parts[0]))
      .filter(({ parts }) => parts.slice(root.length).every((part) => /^[^.]/.test(part)))
      .map(({ parts, content }) => [parts.slice(root.length).join("/"), content]),
  );
}

/**
 * @param {Files} files
 * @returns {string}
 */
export function toLinkText(files) {
  const bytes = Array.from(toZip(files), (byte) => String.fromCharCode(byte)).join("");
  return btoa(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} text
 * @returns {Files}
 */
export function fromLinkText(text) {
  const bytes = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return fromZip(Uint8Array.from(bytes, (letter) => letter.charCodeAt(0)));
}

/**
 * The name in a mod's manifest, found without running that.
 * @param {Files} files
 * @returns {string}
 */
export function nameOf(files) {
  return (
    new TextDecoder().decode(files["mod.lua"]).match(/\bname\s*=\s*["'](\w+)["']/)?.[1] ?? "mod"
  );
}
