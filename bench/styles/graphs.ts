// Dijkstra's search and connected components, with a generic binary heap and lists of edge records.

const scale: number = process.argv.length > 2 ? Number(process.argv[2]) : 1;

let seed = 1078;
function random(bound: number): number {
  seed = (Math.imul(seed, 1103515245) + 12345) | 0;
  return (seed >>> 8) % bound;
}

interface Edge {
  to: number;
  weight: number;
}

class Heap<T> {
  private items: T[] = [];
  private before: (a: T, b: T) => boolean;
  constructor(before: (a: T, b: T) => boolean) {
    this.before = before;
  }
  get size(): number {
    return this.items.length;
  }
  push(item: T): void {
    const { items } = this;
    let at = items.push(item) - 1;
    while (at > 0 && this.before(items[at], items[(at - 1) >> 1])) {
      const parent = (at - 1) >> 1;
      [items[at], items[parent]] = [items[parent], items[at]];
      at = parent;
    }
  }
  pop(): T {
    const { items } = this, top = items[0], last = items.pop()!;
    if (items.length === 0) return top;
    let at = 0;
    for (let child = 1; child < items.length; child = 2 * at + 1) {
      if (child + 1 < items.length && this.before(items[child + 1], items[child])) child++;
      if (!this.before(items[child], last)) break;
      items[at] = items[child];
      at = child;
    }
    items[at] = last;
    return top;
  }
}

function distances(graph: Edge[][], from: number): number[] {
  const best = graph.map(() => Infinity), queue = new Heap<[number, number]>((a, b) => a[0] < b[0]);
  best[from] = 0;
  queue.push([0, from]);
  while (queue.size > 0) {
    const [distance, node] = queue.pop();
    if (distance > best[node]) continue;
    for (const { to, weight } of graph[node]) {
      if (distance + weight < best[to]) queue.push([(best[to] = distance + weight), to]);
    }
  }
  return best;
}

function reached(graph: Edge[][], from: number, limit: number): number {
  const seen = new Set([from]), stack = [from];
  while (stack.length > 0) {
    for (const edge of graph[stack.pop()!]) {
      if (edge.weight < limit && !seen.has(edge.to)) seen.add(edge.to), stack.push(edge.to);
    }
  }
  return seen.size;
}

const size = 5000;
const graph = Array.from({ length: size }, () => Array.from({ length: 2 + random(6) }, () => ({ to: random(size), weight: 1 + random(99) })));
let total = 0, count = 0;
for (let round = 0; round < 200 * scale; round++) {
  total += distances(graph, random(size)).filter(Number.isFinite).reduce((a, b) => a + b, 0);
  count += reached(graph, random(size), 40);
}
console.log(`distances ${total} reached ${count}`);
