// One of a call's targets always returns a fraction, where the caller expects an index.
globalThis.list = [10, 11, 12];
let pick = () => { globalThis.calls = 1; return 1.5; };
function read() {
  console.log(globalThis.list[pick()], pick() * 2, pick() | 0);
  if (process.argv.length > 5) pick = () => globalThis.missing;
}
for (let i = 0; i < 2; i++) read();
