// An error's stack is formatted at its first read, and programs can shape it.
const firstLine = (error) => error.stack.slice(0, error.stack.indexOf("\n"));
function callers(make) {
  const original = Error.prepareStackTrace;
  Error.prepareStackTrace = (error, sites) => sites[0].getFunctionName() + ":" + sites[0].getLineNumber() + " " + sites[1].getFunctionName();
  const stack = make().stack;
  Error.prepareStackTrace = original;
  return stack;
}
class Custom extends Error {
  constructor() { super("custom"); this.name = "Custom"; }
}
function inner() { return new Error("plain"); }
function subclass() { return new Custom(); }
function capture() { const o = {}; Error.captureStackTrace(o, capture); return o; }
function outer() { const o = capture(); return o; }

console.log(firstLine(inner()));
console.log(firstLine(subclass()));
console.log(callers(inner));
console.log(callers(subclass));
console.log(callers(outer));

const error = inner();
error.stack = 5;
console.log(error.stack + " " + Object.create(error).stack);
Error.stackTraceLimit = 0;
console.log(inner().stack);
Error.stackTraceLimit = undefined;
console.log(inner().stack + " " + Error.isError(error) + " " + Error.isError(Error.prototype));
for (const key of Reflect.ownKeys(new AggregateError([1], "message", { cause: 2 }))) console.log(key);
