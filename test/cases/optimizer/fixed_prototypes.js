// A built-in constructor keeps its prototype, whatever else a program patches.
const key = ["prototype", "other"][process.argv.length - 2];
globalThis.escaped = [Object, Array];
for (const constructor of globalThis.escaped) constructor[key] = { patched: true };
Array.prototype[key] = "an ordinary property";
console.log(Object.prototype.patched, Array.prototype.patched, Array.prototype.prototype);
