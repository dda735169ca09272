function counters(n) {
  const list = [];
  for (let i = 0; i < n; i++) list.push(() => i + n);
  return list;
}
console.log(counters(2)[1]());
