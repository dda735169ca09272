// Shifting takes constant time, whatever the array holds and whether or not the compiler follows it.
function drain(queue) {
  let sum = 0;
  for (let turn = 0; queue.length > 0; turn++) {
    sum += queue.shift();
    if (turn % 3 === 0) queue.push(turn & 7);
  }
  return sum;
}
for (const step of [1, 1000003, 0.5]) {
  const queue = [];
  for (let i = 0; i < 3000; i++) queue.push(i * step);
  globalThis.queue = queue;
  console.log(drain(globalThis.queue), queue);
}
console.log(drain(Array.from({ length: 3000 }, (_, i) => i)));

const stepped = [];
for (let i = 0; i < 5000; i++) {
  stepped.length++;
  if (i !== 4000) stepped[i] = i;
}
console.log(stepped.length, stepped.slice(3998, 4002), stepped[5000]);
