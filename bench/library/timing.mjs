// Times the operations of one family. Each prints, for each size, a line with its name, the size, the
// nanoseconds of processor time per run, and a result that every engine must agree on.
//
// An operation is `n => work`: it makes its input, and returns the function to time. Arguments choose
// the seconds for each measurement, and a part of the names to run.

const SIZES = [16, 50_000];
const seconds = Number(process.argv[2] ?? 0.04);
const chosen = process.argv[3] ?? "";

export const list = (length, make) => Array.from({ length }, (_, i) => make(i));
export const scatter = (i) => Math.imul(i + 1, 0x9e3779b1) >>> 12;
export const integers = (n) => list(n, scatter);
export const names = (n) => list(n, (i) => `key${scatter(i).toString(36)}${i}`);
export const records = (n) => names(n).map((name, id) => ({ id, name, score: scatter(id) / 8, tags: ["a", "b"] }));
export const prose = (n, extra = "") => list(n, (i) => ["the", "Quick", "brown", `fox${extra}`, "jumps,", "42"][scatter(i) % 6]).join(" ");
export const bytes = (n) => Uint8Array.from(integers(n));

/** Returns its argument, in a way that neither a compiler nor a JIT sees through: as most values in a large program are. */
export function opaque(value) {
  globalThis.escaped = value;
  return globalThis.escaped;
}

/** Returns the work of calling `f` on each item and adding up the results. */
export const summing = (items, f) => () => {
  let sum = 0;
  for (let i = 0; i < items.length; i++) sum += f(items[i], i);
  return sum;
};

function now() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

async function repeat(work, count, waits) {
  if (waits) for (let i = 0; i < count; i++) await work();
  else for (let i = 0; i < count; i++) work();
}

/** Returns the best of three batches, once a batch is long enough, which also warms a JIT. */
async function nanoseconds(work, waits) {
  let best = Infinity;
  for (let count = 1, batches = 0; batches < 3; ) {
    const start = now();
    await repeat(work, count, waits);
    const elapsed = now() - start;
    if (batches === 0 && elapsed < seconds / 6) {
      count *= 2;
      continue;
    }
    best = Math.min(best, elapsed / count);
    batches += elapsed > seconds * 4 ? 2 : 1;
  }
  return best * 1e9;
}

export async function time(operations, sizes = SIZES) {
  for (const [name, prepare] of Object.entries(operations)) {
    if (!name.includes(chosen)) continue;
    for (const size of seconds > 0 ? sizes : sizes.slice(0, 1)) {
      const work = prepare(size);
      const first = work();
      const result = await first;
      console.log([name, size, seconds > 0 ? await nanoseconds(work, first instanceof Promise) : 0, result].join("\t"));
    }
  }
}
