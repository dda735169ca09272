// Values of every representation stay live across suspensions, in loops and under handlers.
function* mixed(n) {
  let sum = 0.5, bits = 1, text = "", flag = false;
  const list = [], point = { x: 1, y: 2 };
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < 3; j++) {
      bits = (bits * 33) ^ j;
      if ((i + j) % 2 === 0) sum += yield bits >>> 0;
      else list.push(() => i + j);
      try {
        if (j === 2) text += yield -1 - text.length;
      } catch (error) {
        text += error;
        flag = !flag;
      } finally {
        point.x += point.y;
      }
    }
  }
  return [sum, bits, text, flag, point.x, list.reduce((total, f) => total + f(), 0)].join();
}
const it = mixed(40);
for (let step = it.next(), i = 0; ; i++) {
  if (step.done) {
    console.log(step.value);
    break;
  }
  step = step.value < 0 && i % 2 === 0 ? it.throw("!") : it.next(i / 4);
}

function* guarded() {
  try {
    yield* [1, 2];
    yield* mixed(1);
  } finally {
    yield "cleanup";
  }
}
const g = guarded();
console.log([g.next(), g.next(), g.next(), g.return(7), g.next(), g.next()].map((r) => `${r.value} ${r.done}`).join());

function* deep(n) {
  yield* deep(n + 1);
}
try {
  deep(0).next();
} catch (error) {
  console.log(error.name);
}

async function* numbers() {
  try {
    for (let i = 0; ; i++) yield Promise.resolve({ i });
  } finally {
    console.log("closed", await "later");
  }
}
async function* relayed() {
  yield* [Promise.resolve({ i: -1 })];
  yield* numbers();
}
let ticks = 0;
(function count() {
  if (++ticks < 100) Promise.resolve().then(count);
})();
(async () => {
  await using resource = { [Symbol.asyncDispose]: async () => console.log("disposed", ticks) };
  for await (const { i } of relayed()) {
    console.log(i, ticks);
    if (i === 2) break;
  }
  console.log(await { then: (resolve) => resolve("thenable") }, ticks);
  console.log(await (async () => Promise.resolve("adopted"))(), ticks);
  console.log((await Promise.allSettled([1, Promise.reject(2)])).map((r) => r.status).join(), ticks);
  console.log(await Promise.any([Promise.reject(1), 2]).finally(() => {}), ticks);
  console.log(guarded().drop(1).map((x) => [x, x]).flatMap((x) => x).take(3).toArray().join());
})();
