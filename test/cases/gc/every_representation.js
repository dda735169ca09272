// Each representation, held across collections in each place. Every row has functions of its own, so that no two meet.
const n = process.argv.length;
let garbage = [];
function churn() { for (let i = 0; i < 24; i++) garbage = [i, { i }]; return garbage.length; }

{
  const make = () => n - 9 | 0, read = (v) => `${v}`;
  const passed = (v, depth) => (churn(), depth > 0 ? passed(v, depth - 1) + read(v).length : read(v));
  function* suspended() { const v = make(); yield churn(); yield read(v); }
  const v = make(), box = { v: make() }, list = [make()], frame = suspended();
  let captured = make();
  const closure = () => read(captured = captured);
  frame.next(), churn();
  console.log("int32", read(v), passed(make(), 2), read(box.v), read(list[0]), [closure, closure][n & 1](), frame.next().value);
}

{
  const make = () => -n >>> 0, read = (v) => `${v}`;
  const passed = (v, depth) => (churn(), depth > 0 ? passed(v, depth - 1) + read(v).length : read(v));
  function* suspended() { const v = make(); yield churn(); yield read(v); }
  const v = make(), box = { v: make() }, list = [make()], frame = suspended();
  let captured = make();
  const closure = () => read(captured = captured);
  frame.next(), churn();
  console.log("uint32", read(v), passed(make(), 2), read(box.v), read(list[0]), [closure, closure][n & 1](), frame.next().value);
}

{
  const make = () => (n & 7) * 4294967296 + 1, read = (v) => `${v}`;
  const passed = (v, depth) => (churn(), depth > 0 ? passed(v, depth - 1) + read(v).length : read(v));
  function* suspended() { const v = make(); yield churn(); yield read(v); }
  const v = make(), box = { v: make() }, list = [make()], frame = suspended();
  let captured = make();
  const closure = () => read(captured = captured);
  frame.next(), churn();
  console.log("int53", read(v), passed(make(), 2), read(box.v), read(list[0]), [closure, closure][n & 1](), frame.next().value);
}

{
  const make = () => (n & 7) / 3, read = (v) => `${v}`;
  const passed = (v, depth) => (churn(), depth > 0 ? passed(v, depth - 1) + read(v).length : read(v));
  function* suspended() { const v = make(); yield churn(); yield read(v); }
  const v = make(), box = { v: make() }, list = [make()], frame = suspended();
  let captured = make();
  const closure = () => read(captured = captured);
  frame.next(), churn();
  console.log("double", read(v), passed(make(), 2), read(box.v), read(list[0]), [closure, closure][n & 1](), frame.next().value);
}

{
  const make = () => n > 1, read = (v) => `${v}`;
  const passed = (v, depth) => (churn(), depth > 0 ? passed(v, depth - 1) + read(v).length : read(v));
  function* suspended() { const v = make(); yield churn(); yield read(v); }
  const v = make(), box = { v: make() }, list = [make()], frame = suspended();
  let captured = make();
  const closure = () => read(captured = captured);
  frame.next(), churn();
  console.log("boolean", read(v), passed(make(), 2), read(box.v), read(list[0]), [closure, closure][n & 1](), frame.next().value);
}

{
  const make = () => "a string of some length, " + n, read = (v) => `${v}`;
  const passed = (v, depth) => (churn(), depth > 0 ? passed(v, depth - 1) + read(v).length : read(v));
  function* suspended() { const v = make(); yield churn(); yield read(v); }
  const v = make(), box = { v: make() }, list = [make()], frame = suspended();
  let captured = make();
  const closure = () => read(captured = captured);
  frame.next(), churn();
  console.log("string", read(v), passed(make(), 2), read(box.v), read(list[0]), [closure, closure][n & 1](), frame.next().value);
}

{
  const make = () => BigInt.asUintN(64, BigInt(n) * 0x7fffffffffffffffn), read = (v) => `${v}`;
  const passed = (v, depth) => (churn(), depth > 0 ? passed(v, depth - 1) + read(v).length : read(v));
  function* suspended() { const v = make(); yield churn(); yield read(v); }
  const v = make(), box = { v: make() }, list = [make()], frame = suspended();
  let captured = make();
  const closure = () => read(captured = captured);
  frame.next(), churn();
  console.log("bigint", read(v), passed(make(), 2), read(box.v), read(list[0]), [closure, closure][n & 1](), frame.next().value);
}

{
  const make = () => ({ x: n }), read = (v) => `${v.x}`;
  const passed = (v, depth) => (churn(), depth > 0 ? passed(v, depth - 1) + read(v).length : read(v));
  function* suspended() { const v = make(); yield churn(); yield read(v); }
  const v = make(), box = { v: make() }, list = [make()], frame = suspended();
  let captured = make();
  const closure = () => read(captured = captured);
  frame.next(), churn();
  console.log("object", read(v), passed(make(), 2), read(box.v), read(list[0]), [closure, closure][n & 1](), frame.next().value);
}

{
  const make = () => n > 1 ? { x: n } : null, read = (v) => `${v.x}`;
  const passed = (v, depth) => (churn(), depth > 0 ? passed(v, depth - 1) + read(v).length : read(v));
  function* suspended() { const v = make(); yield churn(); yield read(v); }
  const v = make(), box = { v: make() }, list = [make()], frame = suspended();
  let captured = make();
  const closure = () => read(captured = captured);
  frame.next(), churn();
  console.log("nullable", read(v), passed(make(), 2), read(box.v), read(list[0]), [closure, closure][n & 1](), frame.next().value);
}

{
  const make = () => [n | 0, 2], read = (v) => `${v[0]}`;
  const passed = (v, depth) => (churn(), depth > 0 ? passed(v, depth - 1) + read(v).length : read(v));
  function* suspended() { const v = make(); yield churn(); yield read(v); }
  const v = make(), box = { v: make() }, list = [make()], frame = suspended();
  let captured = make();
  const closure = () => read(captured = captured);
  frame.next(), churn();
  console.log("integers", read(v), passed(make(), 2), read(box.v), read(list[0]), [closure, closure][n & 1](), frame.next().value);
}

{
  const make = () => [n / 3, 2], read = (v) => `${v[0]}`;
  const passed = (v, depth) => (churn(), depth > 0 ? passed(v, depth - 1) + read(v).length : read(v));
  function* suspended() { const v = make(); yield churn(); yield read(v); }
  const v = make(), box = { v: make() }, list = [make()], frame = suspended();
  let captured = make();
  const closure = () => read(captured = captured);
  frame.next(), churn();
  console.log("doubles", read(v), passed(make(), 2), read(box.v), read(list[0]), [closure, closure][n & 1](), frame.next().value);
}

{
  const make = () => new Float32Array([n / 3]), read = (v) => `${v[0]}`;
  const passed = (v, depth) => (churn(), depth > 0 ? passed(v, depth - 1) + read(v).length : read(v));
  function* suspended() { const v = make(); yield churn(); yield read(v); }
  const v = make(), box = { v: make() }, list = [make()], frame = suspended();
  let captured = make();
  const closure = () => read(captured = captured);
  frame.next(), churn();
  console.log("typed", read(v), passed(make(), 2), read(box.v), read(list[0]), [closure, closure][n & 1](), frame.next().value);
}

{
  const make = () => ((k) => () => k)(n + 1), read = (v) => `${v()}`;
  const passed = (v, depth) => (churn(), depth > 0 ? passed(v, depth - 1) + read(v).length : read(v));
  function* suspended() { const v = make(); yield churn(); yield read(v); }
  const v = make(), box = { v: make() }, list = [make()], frame = suspended();
  let captured = make();
  const closure = () => read(captured = captured);
  frame.next(), churn();
  console.log("closure", read(v), passed(make(), 2), read(box.v), read(list[0]), [closure, closure][n & 1](), frame.next().value);
}

{
  const make = () => n > 1 ? { x: n } : 1.5, read = (v) => `${v.x}`;
  const passed = (v, depth) => (churn(), depth > 0 ? passed(v, depth - 1) + read(v).length : read(v));
  function* suspended() { const v = make(); yield churn(); yield read(v); }
  const v = make(), box = { v: make() }, list = [make()], frame = suspended();
  let captured = make();
  const closure = () => read(captured = captured);
  frame.next(), churn();
  console.log("mixed", read(v), passed(make(), 2), read(box.v), read(list[0]), [closure, closure][n & 1](), frame.next().value);
}
