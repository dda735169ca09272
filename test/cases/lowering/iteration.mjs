function firstGap(pairs) {
  for (let [a, b] of pairs) {
    if (a > b) [a, b] = [b, a];
    if (b - a > 1) return `${a}..${b}`;
  }
}
console.log(firstGap([[1, 2], [7, 3]]));
