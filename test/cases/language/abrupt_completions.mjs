function traced(name, count) {
  let i = 0;
  return {
    [Symbol.iterator]() { return this; },
    next() { return { done: i >= count, value: i++ }; },
    return() { console.log("close", name); return {}; },
  };
}
function nested() {
  outer: for (const a of traced("outer", 3)) {
    try {
      for (const b of traced("inner", 3)) {
        try {
          if (a === 0) continue outer;
          if (a === 1) break;
          return `returned ${a} ${b}`;
        } finally { console.log("inner finally", a); }
      }
    } finally { console.log("outer finally", a); }
  }
}
console.log(nested());

function overridden() {
  for (;;) try { try { throw 1; } finally { break; } } finally { console.log("once"); }
  try { return 1; } finally { try { return 2; } finally { block: { try { return 3; } finally { break block; } } } }
}
console.log(overridden());

try {
  const [a, b = (() => { throw "default"; })()] = { ...traced("pattern", 9), next: () => ({}) };
} catch (e) { console.log(e); }
{ const [a, , b] = traced("unfinished", 3); console.log(a, b); }
{ const [a, b, c] = traced("finished", 2); console.log(a, b, c); }

function resource(name) { return { [Symbol.dispose]() { console.log("dispose", name); } }; }
for (using r of [resource(1), null, resource(2)]) { using s = resource("inner"); if (r) continue; }

const growing = [1, 2];
for (const x of growing) { if (x < 3) growing[growing.length] = x + 2; console.log(x); }
switch (3) { default: console.log("default"); case 1: case 2: console.log("fell"); break; case 4: console.log("no"); }
