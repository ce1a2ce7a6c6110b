/** node serve.mjs SITE serves a folder to this machine alone. */
import { context } from "esbuild";

const { port } = await (await context({})).serve({ servedir: process.argv[2], host: "127.0.0.1" });
console.log(`Open http://127.0.0.1:${port}/ in a browser. Ctrl+C ends the server.`);
