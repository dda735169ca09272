function defaults(a) {
  const b = arguments.length > 1 && arguments[1] !== undefined ? arguments[1] : "b";
  return [a, b, arguments[5], arguments.length].join();
}
function tail(first, ...rest) {
  return [rest.length, rest[0], rest[3], rest[4]].join();
}
function late(keep, ...rest) {
  const before = rest[0];
  if (!keep) return before;
  rest.unshift("new");
  return [before, rest[0], rest.length, rest === (keep > 1 ? rest : null), ...rest].join();
}
function looped(...all) {
  let text = "";
  for (let i = 0; i < 3; i++) {
    text += all.length + ":" + all[0] + " ";
    all.shift();
  }
  return text;
}
function afterCall(...all) {
  if (all[0] === 0) return "none";
  globalThis.overwrite(-1, -2, -3, -4, -5, -6, -7);
  try {
    if (all[0] === 1) throw all[5];
  } catch (e) {
    return `${e} ${all}`;
  }
  return all.join();
}
function mapped(a) {
  a = "assigned";
  return arguments[0];
}
function* generated(...all) {
  yield all.length;
  globalThis.overwrite(-1, -2, -3, -4, -5, -6, -7);
  yield all[5];
  if (all[0]) yield all.join();
}
class Spreading {
  constructor(...all) {
    if (typeof all === "object") this.list = Array.of(...all);
  }
}
globalThis.overwrite = (...all) => all;

console.log(defaults(1), defaults(1, 2), tail(), tail(1, 2), late(0, 1), late(2, 3, 4));
globalThis.functions = [defaults, tail, late, looped, afterCall, mapped, (...all) => [...generated(...all)].join("|")];
globalThis.functions.push((...all) => Reflect.construct(Spreading, all).list.join());
const lists = [[], [0], [1, 2], [2, undefined, 3, 4], [1, 2, 3, 4, 5], [2, 3, 4, 5, 6, 7, 8], [1, 3, 4, 5, 6, 7, 8]];
for (const f of globalThis.functions) console.log(lists.map((list) => f(...list)));
Array.prototype[3] = "from arrays";
Object.prototype[5] = "from objects";
console.log(globalThis.functions[0](), globalThis.functions[1](1, 2));
