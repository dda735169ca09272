// Reads one key with no echo and no Enter, and leaves the terminal as it was.
process.stdin.setRawMode(true);
console.log([process.stdout.columns, process.stdout.rows, process.stdin.isTTY].join(" "));
process.stdin.once("data", (key) => {
  console.log([...key].join());
  process.exit();
});
