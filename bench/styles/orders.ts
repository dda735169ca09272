// Business reporting in a functional style: records, spreads, grouping, sorting and formatting.

const scale: number = process.argv.length > 2 ? Number(process.argv[2]) : 1;

let seed = 1232;
function random(bound: number): number {
  seed = (Math.imul(seed, 1103515245) + 12345) | 0;
  return (seed >>> 8) % bound;
}

interface Order {
  id: number;
  customer: string;
  region: string;
  lines: { price: number; quantity: number }[];
  paid: boolean;
}

const regions = ["north", "south", "east", "west", "overseas"];
const orders: Order[] = Array.from({ length: 4000 }, (_, id) => ({
  id,
  customer: `customer-${random(300)}`,
  region: regions[random(5)],
  lines: Array.from({ length: 1 + random(5) }, () => ({ price: random(10000) / 100, quantity: 1 + random(4) })),
  paid: random(10) > 1,
}));

function groupBy<T>(items: T[], key: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(key(item));
    if (group) group.push(item);
    else groups.set(key(item), [item]);
  }
  return groups;
}

function report(discount: number): string {
  const priced = orders
    .filter((order) => order.paid)
    .map((order) => ({ ...order, total: order.lines.reduce((sum, line) => sum + line.price * line.quantity, 0) * (1 - discount) }));
  const byRegion: Record<string, number> = {};
  priced.forEach(({ region, total }) => (byRegion[region] = (byRegion[region] ?? 0) + total));
  const best = [...groupBy(priced, (order) => order.customer)]
    .map(([customer, own]) => ({ customer, spent: own.reduce((sum, order) => sum + order.total, 0), large: own.some((order) => order.total > 500) }))
    .sort((a, b) => b.spent - a.spent)
    .slice(0, 10);
  return [...Object.entries(byRegion).map(([region, sum]) => `${region}=${sum.toFixed(2)}`), ...best.map((b) => b.customer + (b.large ? "!" : ""))].join(" ");
}

let length = 0;
for (let round = 0; round < 600 * scale; round++) length += report(random(30) / 100).length;
console.log(length, report(0.1));
