// A cache that drops the least recently used entry: a linked list, a map, string keys and a memoised function.

const scale = process.argv.length > 2 ? Number(process.argv[2]) : 1;

let seed = 1540;
function random(bound) {
  seed = (Math.imul(seed, 1103515245) + 12345) | 0;
  return (seed >>> 8) % bound;
}

class Cache {
  #entries = new Map();
  #ring = { key: "", value: null, previous: null, next: null };
  hits = 0;

  constructor(capacity) {
    this.capacity = capacity;
    this.#ring.previous = this.#ring.next = this.#ring;
  }
  #unlink(node) {
    node.previous.next = node.next;
    node.next.previous = node.previous;
  }
  #promote(node) {
    node.next = this.#ring.next;
    node.previous = this.#ring;
    node.next.previous = this.#ring.next = node;
  }
  fetch(key, compute) {
    let node = this.#entries.get(key);
    if (node !== undefined) {
      this.hits++;
      this.#unlink(node);
    } else {
      if (this.#entries.size >= this.capacity) {
        this.#entries.delete(this.#ring.previous.key);
        this.#unlink(this.#ring.previous);
      }
      this.#entries.set(key, (node = { key, value: compute(), previous: null, next: null }));
    }
    this.#promote(node);
    return node.value;
  }
}

const memoize = (cache, f) => (...args) => cache.fetch(args.join(":"), () => f(...args));
const cache = new Cache(2000);
const profile = memoize(cache, (user, page) => ({ user, score: (user * 31 + page.length) % 97 }));
const pages = ["home", "search", "settings", "checkout"];
let total = 0;
for (let i = 0; i < 1500000 * scale; i++) total += profile(random(1 + random(1500)), pages[random(4)]).score;
console.log(`total ${total} hits ${cache.hits}`);
