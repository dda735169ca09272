// The game of life on nested arrays, and a flood fill of what is left.

const scale = process.argv.length > 2 ? Number(process.argv[2]) : 1;

let seed = 1463;
function random(bound) {
  seed = (Math.imul(seed, 1103515245) + 12345) | 0;
  return (seed >>> 8) % bound;
}

function step(grid) {
  const rows = grid.length, columns = grid[0].length;
  return grid.map((row, y) =>
    row.map((alive, x) => {
      let neighbours = 0;
      for (const [dy, dx] of around) if (grid[(y + dy + rows) % rows][(x + dx + columns) % columns]) neighbours++;
      return neighbours === 3 || (alive && neighbours === 2);
    }),
  );
}

function islands(grid) {
  const left = grid.map((row) => [...row]);
  let count = 0;
  const sink = (y, x) => {
    if (!left[y]?.[x]) return;
    left[y][x] = false;
    for (const [dy, dx] of around) sink(y + dy, x + dx);
  };
  left.forEach((row, y) => row.forEach((alive, x) => alive && (count++, sink(y, x))));
  return count;
}

const around = [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];
let grid = Array.from({ length: 96 }, () => Array.from({ length: 128 }, () => random(3) === 0)), total = 0;
for (let generation = 0; generation < 400 * scale; generation++) {
  grid = step(grid);
  if (generation % 10 === 9) total += islands(grid);
}
console.log(`islands ${total} alive ${grid.flat().filter(Boolean).length}`);
