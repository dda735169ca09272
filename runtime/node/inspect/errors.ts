// The text of an error: its stack, with the class's name in it and repeated frames left out.

import type { Context } from "./context.ts";
import { isInstance, title } from "./names.ts";
import { showNested } from "./properties.ts";

export function isError(value: unknown): value is Error {
  return $sortOf(value) === "fault" || isInstance(value, Error);
}

const unreadable = Symbol.unscopables;

function tryRead(error: Error, key: string): any {
  try {
    return $readKey(error, key);
  } catch {
    return unreadable;
  }
}

function stackOf(context: Context, error: Error): string {
  const stack = tryRead(error, "stack");
  if (typeof stack === "string" && stack !== "") return stack;
  const heading = Error.prototype.toString.call(error);
  if (!stack || stack === unreadable) return heading;
  context.ancestors.push(error);
  const shown = showNested(context, stack, NaN, 4); // no level is too deep, and none is shallow enough for one line
  context.ancestors.pop();
  return `${heading}\n    ${shown}`;
}

/** The class's name at the start of a stack, or "". */
function leadingName(stack: string): string {
  let end = 0;
  while (end < stack.length && ($isBareKey(`_${stack.charAt(end)}`) || " []()-".includes(stack.charAt(end)))) end++;
  const word = stack.slice(0, end);
  if (end === stack.length) return word.endsWith("Error") && !word.includes(" ") ? word : "";
  const isClosed = stack.charAt(end) === ":" || stack.startsWith("\n    at", end);
  return isClosed && end > 1 && word >= "A" && word < "[" ? word : "";
}

/** Names the error's class in a stack that names only a parent. */
function withClass(stack: string, name: unknown, Class: string | null, tag: string): string {
  const own = `${name}`;
  if (typeof name !== "string") stack = stack.replace(own, () => `${own} [${title(Class, tag, "Error")}]`);
  const word = Class === null ? leadingName(stack) : own;
  if (Class !== null && !(own === name && own.endsWith("Error") && stack.startsWith(own) && ":\n".includes(stack.charAt(own.length)))) return stack;
  const better = title(Class, tag, word || "Error");
  if (better === own) return stack;
  if (word === "") return `${better}: ${stack}`;
  return (better.includes(own) ? better : `${better} [${own}]`) + stack.slice(word.length);
}

const shortestRun = 4;

function dropSharedFrames(context: Context, frames: string[], cause: Error): void {
  const stack = stackOf(context, cause);
  const start = stack.indexOf("\n    at");
  if (start < 0) return;
  const others = stack.slice(start + 1).split("\n");
  for (let i = 0; i + shortestRun <= frames.length; i++) {
    const at = others.indexOf(frames[i]);
    let run = 0;
    while (at >= 0 && i + run < frames.length && frames[(i + run) | 0] === others[(at + run) | 0]) run++;
    if (run >= shortestRun) {
      frames.splice(i + 1, run - 2, context.stylize(`    ... ${run - 2} lines matching cause stack trace ...`, "undefined"));
      return;
    }
  }
}

/** Replaces the repetitions of a block of frames, as recursion makes them, with one line. */
function collapseRepeats(context: Context, frames: string[]): void {
  for (let i = 0; i < frames.length - 3; i++) {
    let bestPeriod = 0;
    let bestCopies = 0;
    for (let next = frames.indexOf(frames[i | 0], i + 1); next > 0 && bestPeriod * bestCopies < frames.length - next; next = frames.indexOf(frames[i | 0], next + 1)) {
      const period = next - i;
      let matched = 0;
      while (next + matched < frames.length && frames[(i + matched) | 0] === frames[(next + matched) | 0]) matched++;
      const copies = Math.floor(matched / period);
      if (copies * period > bestCopies * bestPeriod) {
        bestPeriod = period;
        bestCopies = copies;
      }
    }
    const count = bestPeriod * bestCopies;
    if (count < 3) continue;
    const what = bestCopies > 1 ? `${bestPeriod} lines ${bestCopies} times...` : "lines ...";
    i += bestPeriod;
    frames.splice(i, count, context.stylize(`    ... collapsed ${count} duplicate lines matching above ${what}`, "undefined"));
  }
}

function markPackages(context: Context, frame: string): string {
  const parts = frame.split("/node_modules/");
  for (let i = 1; i < parts.length; i++) {
    const part = parts[i];
    const slash = part.indexOf("/", part.startsWith("@") ? part.indexOf("/") + 1 : 0);
    const end = slash < 0 ? part.length : slash;
    parts[i] = context.stylize(part.slice(0, end), "module") + part.slice(end);
  }
  return parts.join("/node_modules/");
}

/** Dims Node's own frames and the working directory, and underlines the names of packages. */
function paintFrame(context: Context, frame: string): string {
  if (frame.startsWith("    at node:") || (frame.startsWith("    at ") && frame.includes(" (node:"))) return context.stylize(frame, "undefined");
  frame = markPackages(context, frame);
  const directory = `${$builtin("process.cwd")()}/`;
  let start = frame.indexOf(directory);
  if (start < 0 || directory.length <= 2) return frame;
  const end = start + directory.length;
  if (frame.endsWith("file://", start)) start -= 7;
  const isWrapped = frame.charAt(start - 1) === "(";
  if (isWrapped) start--;
  const rest = isWrapped && frame.endsWith(")") ? frame.slice(end, -1) + context.stylize(")", "undefined") : frame.slice(end);
  return frame.slice(0, start) + context.stylize(frame.slice(start, end), "undefined") + rest;
}

function dropKey(keys: PropertyKey[], key: string): void {
  if (keys.includes(key)) keys.splice(keys.indexOf(key), 1);
}

function addKey(keys: PropertyKey[], error: Error, key: string): void {
  if ($slotFlags(error, key) !== 0 && !keys.includes(key)) keys.push(key);
}

/** Also takes from the keys to be shown what the stack says already, and adds the hidden ones that matter. */
export function errorTitle(context: Context, error: Error, Class: string | null, tag: string, keys: PropertyKey[]): string {
  let stack: string;
  try {
    stack = stackOf(context, error);
  } catch {
    return Object.prototype.toString.call(error);
  }
  const message = tryRead(error, "message");
  const name = tryRead(error, "name");
  if (!context.showHidden) {
    dropKey(keys, "stack");
    if (message !== unreadable && (typeof message !== "string" || stack.includes(message))) dropKey(keys, "message");
    if (name !== unreadable && (typeof name !== "string" || stack.includes(name))) dropKey(keys, "name");
  }
  addKey(keys, error, "cause");
  if (Array.isArray(tryRead(error, "errors"))) addKey(keys, error, "errors");
  if (name === "SuppressedError") {
    addKey(keys, error, "error");
    addKey(keys, error, "suppressed");
  }
  stack = withClass(stack, name === unreadable ? "Error" : typeof name === "symbol" ? String(name) : (name ?? "Error"), Class, tag);

  const messageAt = typeof message === "string" ? stack.indexOf(message) : -1;
  const framesAt = stack.indexOf("\n    at", messageAt > 0 ? messageAt + message.length : 0);
  if (framesAt < 0) return $indentLines(`[${stack}]`, context.indentation);
  let frames = stack.slice(framesAt + 1).split("\n");
  const cause = tryRead(error, "cause");
  if (isError(cause)) dropSharedFrames(context, frames, cause);
  if (frames.length > 10) collapseRepeats(context, frames);
  if (context.colors) frames = frames.map((frame) => paintFrame(context, frame));
  return $indentLines(`${stack.slice(0, framesAt)}\n${frames.join("\n")}`, context.indentation);
}
