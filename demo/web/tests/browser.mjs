/** Chromium, and a server for the site in TILTH_SITE. */
import { context } from "esbuild";
import { chromium } from "playwright-core";

export const site = process.env.TILTH_SITE;

export async function openBrowser() {
  const server = await context({});
  const { port } = await server.serve({ servedir: site, host: "127.0.0.1", port: 0 });
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const close = () => Promise.all([browser.close(), server.dispose()]);
  return { browser, address: `http://127.0.0.1:${port}/`, close };
}
