// Dynamic programming on strings: edit distances, common subsequences and a knapsack.

const scale = process.argv.length > 2 ? Number(process.argv[2]) : 1;

let seed = 1617;
function random(bound) {
  seed = (Math.imul(seed, 1103515245) + 12345) | 0;
  return (seed >>> 8) % bound;
}

function editDistance(a, b) {
  let previous = [];
  for (let j = 0; j <= b.length; j++) previous[j] = j;
  for (let i = 1; i <= a.length; i++) {
    const current = [i];
    for (let j = 1; j <= b.length; j++) {
      current[j] = Math.min(previous[j] + 1, current[j - 1] + 1, previous[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
    }
    previous = current;
  }
  return previous[b.length];
}

function commonSubsequence(a, b) {
  const table = Array.from({ length: a.length + 1 }, () => new Array(b.length + 1).fill(0));
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      table[i][j] = a.charCodeAt(i - 1) === b.charCodeAt(j - 1) ? table[i - 1][j - 1] + 1 : Math.max(table[i - 1][j], table[i][j - 1]);
    }
  }
  let text = "";
  for (let i = a.length, j = b.length; i > 0 && j > 0; ) {
    if (a[i - 1] === b[j - 1]) (text = a[--i] + text), j--;
    else if (table[i - 1][j] >= table[i][j - 1]) i--;
    else j--;
  }
  return text;
}

function knapsack(items, room) {
  const best = new Array(room + 1).fill(0);
  for (const { weight, worth } of items) {
    for (let w = room; w >= weight; w--) best[w] = Math.max(best[w], best[w - weight] + worth);
  }
  return best[room];
}

const strand = (length) => Array.from({ length }, () => "ACGT"[random(4)]).join("");
let total = 0;
for (let round = 0; round < 200 * scale; round++) {
  const a = strand(250 + random(50)), b = strand(250 + random(50));
  total += editDistance(a, b) + commonSubsequence(a, b).length;
  total += knapsack(Array.from({ length: 60 }, () => ({ weight: 5 + random(90), worth: random(1000) })), 1500);
}
console.log(`total ${total}`);
