// Each iteration of a "let" loop has bindings of its own, whoever writes or captures them.
const run = (list) => console.log(list.map((f) => f()).join());
let list = [];
for (let i = 0, j = 9; i < 3; i++, j--) list.push(() => i * j);
run(list);
list = [];
for (let i = 0; i < 6; i++) { list.push(() => i); i++; }
run(list);
list = [];
for (let i = 0; i < 6; i++) { const bump = () => ++i; bump(); list.push(bump); }
run(list);
list = [];
for (let i = 0, first = () => i; i < 3; i++) list.push(first, () => i);
run(list);
list = [];
for (let i = 0; list.push(() => i) < 3; list.push(() => -i), i++);
run(list);
list = [];
for (let i = 0; i++ < 4; ) { if (i === 2) continue; for (let j = i; j < 4; j++) list.push(() => 10 * i + j); }
run(list);
list = [];
for (let i = 0; i < 4; i++) { list.push(() => i); [i] = [i + 1]; }
run(list);
function* counted() { for (let i = 0; i < 3; i++) yield () => i; }
run([...counted()]);
function outer(k) {
  const made = [];
  for (let i = 0; i < { limit() { return super.valueOf && k; } }.limit(); i++) made.push(() => i + k);
  return made;
}
run(outer(2));
try { for (let i = i; ; ) list.push(() => i); } catch (e) { console.log(e.message); }
