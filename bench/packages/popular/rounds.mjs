// What the drivers share: seeded input, and a loop that prints its first round and hashes every round.

const scale = process.argv.length > 2 ? Number(process.argv[2]) : 1;

let seed = 0x2545f491;

export function randomInt(bound) {
  seed ^= seed << 13;
  seed ^= seed >>> 17;
  seed ^= seed << 5;
  return (seed >>> 0) % bound;
}

const WORDS = ["install", "server", "request", "cache", "value", "option", "file", "build", "default", "café", "stream", "index", "token", "route", "queue", "naïve"];

export const pick = (items) => items[randomInt(items.length)];
export const list = (length, make) => Array.from({ length }, (_, i) => make(i));
export const word = () => pick(WORDS);
export const words = (count, separator = " ") => list(count, word).join(separator);
export const record = (id) => ({
  id,
  name: words(2),
  age: 18 + randomInt(60),
  score: randomInt(10000) / 100,
  active: randomInt(3) > 0,
  tags: list(randomInt(4), word),
  address: { city: word(), zip: String(10000 + randomInt(89999)) },
});

/** Returns what `f` throws, as text. */
export function failure(f) {
  try {
    f();
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
  return "no error";
}

/** Calls `round(report, number)` `count` times at scale 1. `report(label, value)` takes one result. */
export async function rounds(count, round) {
  let hash = 0;
  let characters = 0;
  const total = Math.max(1, Math.round(count * scale));
  for (let number = 0; number < total; number++) {
    const pending = round((label, value) => {
      const text = typeof value === "string" ? value : String(JSON.stringify(value));
      if (number === 0) console.log(`${label} ${JSON.stringify(text.slice(0, 160).toWellFormed())}`);
      characters += text.length;
      for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
    }, number);
    if (pending) await pending;
  }
  console.log(`characters ${characters}`);
  console.log(`hash ${hash}`);
}
