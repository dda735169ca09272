const { promisify } = require("node:util");
const timers = require("node:timers");
const later = require("node:timers/promises");
const log = (text) => () => console.log(text);

async function main() {
  await later.setImmediate();
  setTimeout(log("timeout 20"), 20);
  setTimeout((a, b) => {
    console.log("timeout 1", a, b);
    Promise.resolve().then(log("  job"));
    process.nextTick(log("  tick"));
  }, 0, "x", "y");
  setTimeout(log("second timeout 1"), 1);
  clearTimeout(setTimeout(log("never"), 1));
  clearTimeout(+setTimeout(log("never"), 1));
  setTimeout(log("never"), 1e6).unref();
  queueMicrotask(log("microtask"));
  process.nextTick((a) => console.log("tick", a), 1);
  await later.setTimeout(30);

  setTimeout(log("timeout after immediates"), 0);
  setImmediate(() => {
    console.log("immediate 1");
    process.nextTick(log("  tick"));
    clearImmediate(third);
  });
  setImmediate((a) => console.log("immediate", a), 2);
  const third = setImmediate(log("never"));
  console.log(await promisify(setTimeout)(10, "promisified"));

  await new Promise((resolve) => {
    let count = 0;
    const interval = setInterval(function () {
      console.log("interval", ++count, this === interval, interval.hasRef());
      if (count === 3) resolve(clearInterval(interval));
    }, 1);
  });
  await new Promise((resolve) => {
    let count = 0;
    const timer = setTimeout(() => (++count < 3 ? timer.refresh() : resolve(console.log("refreshed", count))), 1);
  });
  let beats = 0;
  for await (const value of later.setInterval(1, "beat")) if (console.log(value), ++beats === 2) break;

  const controller = new AbortController();
  const waiting = later.setTimeout(1e6, 0, { signal: controller.signal });
  controller.abort();
  await waiting.catch((error) => console.log(error.name, error.code));
  try {
    setTimeout("code");
  } catch (error) {
    console.log(error.code, timers.setTimeout === setTimeout, timers.promises === later);
  }
}
main();
