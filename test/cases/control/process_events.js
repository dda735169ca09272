process.on("uncaughtException", (error, origin) => console.log("uncaught", error.code ?? error.message, origin));
process.on("rejectionHandled", () => console.log("handled late"));
let rounds = 0;
process.on("beforeExit", () => {
  console.log("beforeExit", ++rounds);
  if (rounds === 1) setImmediate(() => console.log("once more"));
});
process.on("exit", (code) => console.log("exit", code));
setTimeout(() => {
  setImmediate(() => {
    throw new Error("in an immediate");
  });
  setImmediate(() => console.log("next immediate"));
  setTimeout(() => {
    throw new Error("in a timer");
  }, 20);
  setTimeout(() => {
    console.log("next timer");
    process.once("unhandledRejection", (reason, promise) => {
      console.log("unhandled", reason);
      setImmediate(() => promise.catch(() => {}));
    });
    Promise.reject(2);
  }, 20);
}, 1);
Promise.reject(1);
Promise.reject(new Error("never reported")).catch(() => {});
