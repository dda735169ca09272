import module, { createRequire } from "node:module";
function early() { return load("./data.cjs").answer; }
const load = createRequire(import.meta.url), other = module.createRequire(import.meta.url);
console.log(early(), other("node:path").sep, typeof createRequire(import.meta.url)("node:os").tmpdir);
console.log(load.resolve("./data.cjs").endsWith("/made_require/data.cjs"), String("./data.cjs"));
class Private { #hidden = 1; get shown() { return this.#hidden; } }
console.log(await new Private().shown);
