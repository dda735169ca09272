import * as other from "./other.mjs";
export function hoisted() { return "hoisted"; }
export let late = "late";
export { late as "any name" };
console.log(other.readLate(), other.count, other.bump(), other.count, other.self.self === other, other.receiver() === other);
for (const name in other) console.log(name);
try { other.count = 1; } catch (e) { console.log(e.name); }
console.log(import.meta.main, other.meta.main, import.meta === import.meta, import.meta.url === "file://" + import.meta.filename);
console.log(import.meta.resolve("./main.mjs?query") === import.meta.url + "?query", import.meta.resolve("fs"));
try { import.meta.resolve("no-such-package"); } catch (e) { console.log(e.code); }
