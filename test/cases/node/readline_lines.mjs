import readline from "node:readline";
import { createInterface } from "node:readline/promises";
import { PassThrough, Readable, Writable } from "node:stream";

const euro = Buffer.from("€");
const chunks = ["a\r", "\nb\rc\n\n", euro.subarray(0, 1), euro.subarray(1), "\r\nlast"];
console.log(await Array.fromAsync(readline.createInterface({ input: Readable.from(chunks), crlfDelay: Infinity })));

let shown = "";
const output = new Writable({ write: (chunk, _, done) => done(void (shown += chunk)) });
const input = new PassThrough();
const asking = createInterface({ input, output });
setImmediate(() => input.write("Ada\n"));
console.log(await asking.question("name? "));
asking.close();
console.log(await asking.question("again? ").catch((error) => error.code));

const keys = new PassThrough();
const editor = readline.createInterface({ input: keys, output, terminal: true, completer: (line) => [["apple", "apply"].filter((word) => word.startsWith(line)), line] });
editor.on("line", (line) => console.log([line])).on("close", () => console.log(editor.history));
for (const typed of ["helo", "\x1b[D", "l", "\r", "\n", "one two", "\x17", "\x01", "x", "\x05", "\x7f", "\r", "\x1b[A", "\x1b[A", "!", "\r", "a", "\t", "e", "\r", "\x04"]) {
  keys.write(typed);
  await new Promise(setImmediate);
}

const raw = new PassThrough();
readline.emitKeypressEvents(raw);
raw.on("keypress", (text, key) => console.log(JSON.stringify([text, key]))).write("aZ\x03\x1b[1;5C\x1bOP\x1b[3~\x1bx😀");
shown = "";
readline.cursorTo(output, 1, 2);
readline.moveCursor(output, -1, 3);
readline.clearLine(output, 0);
console.log([shown]);
