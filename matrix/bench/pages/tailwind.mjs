// Prints Tailwind's CSS for the classes of a page: `node tailwind.mjs PACKAGE_FOLDER PAGE`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, page] = process.argv.slice(2);
const { compile } = await import(pathToFileURL(join(folder, "dist/lib.mjs")));
const compiler = await compile(readFileSync(join(folder, "index.css"), "utf8"));
const lists = readFileSync(page, "utf8").matchAll(/class="([^"]*)"/g);
process.stdout.write(compiler.build([...lists].flatMap(([, list]) => list.split(/\s+/))));
