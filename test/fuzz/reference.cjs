// Runs each program on standard input, given as a line of JSON, in a context of its own, and answers with a line too.
const { format } = require("node:util");
const { createContext, runInContext, Script } = require("node:vm");

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  let output = "";
  const answer = (outcome) => process.stdout.write(JSON.stringify({ Output: output, ...outcome }) + "\n");
  const context = createContext({}, { microtaskMode: "afterEvaluate" });
  const log = (x) => void (output += format(x) + "\n");
  let script;
  try {
    script = new Script(`(function (console, process) {${JSON.parse(line)}\n})(...given)`);
  } catch (error) {
    return answer({ Invalid: error.message });
  }
  context.given = [{ log }, runInContext(`({ argv: ["", ""] })`, context)];
  try {
    script.runInContext(context, { timeout: 2000 });
    answer({});
  } catch (error) {
    answer(error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? { Invalid: "it takes too long" } : { Code: 1 });
  }
});
