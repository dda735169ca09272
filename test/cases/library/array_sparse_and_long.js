// None of this may take time in proportion to a sparse array's length, or to the square of a queue's.
const sparse = [];
sparse[5] = "a";
sparse[2e9] = "b";
sparse[2e9 - 1] = "a";
const twice = sparse.concat(sparse);
console.log(twice.length, Object.keys(twice).join());
console.log(new Array(4e9).concat([1]).length);
const thin = Object.assign([], { 300000: "a", 7: "a", 200000: "b" });
console.log(thin.indexOf("a"), thin.indexOf("a", 8), thin.lastIndexOf("a", -2), thin.includes("b"), thin.includes(undefined), Object.keys(thin.slice(8)).join());

for (const item of [(i) => i, (i) => i + 0.5, (i) => ({ i })]) {
  const queue = [];
  for (let i = 0; i < 12000; i++) queue.push(item(i));
  let last;
  for (let i = 0; i < 100000; i++) queue.push((last = queue.shift()));
  while (queue.length > 1) queue.splice(0, 1);
  console.log(last.i ?? last, queue[0].i ?? queue[0]);
}

const cycle = [1, [2]];
cycle[1].push(cycle);
console.log(`${cycle}`);
cycle.push({ toString() { throw new Error("refused"); } });
try {
  cycle.join();
} catch (error) {
  console.log(error.message, cycle.pop() && cycle.join("+"));
}
