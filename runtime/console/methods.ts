// What the global console and the instances of Console do alike. As in Node, the methods print
// through the console's own log, warn and error, which a program may have replaced.

import { formatList } from "../node/inspect/format.ts";

export interface Printer {
  log(...args: unknown[]): void;
  warn(...args: unknown[]): void;
  error(...args: unknown[]): void;
}

export type Tally = Map<string, number>;

export function count(printer: Printer, counts: Tally, label: unknown): void {
  const name = `${label}`;
  const total = (counts.get(name) ?? 0) + 1;
  counts.set(name, total);
  printer.log(`${name}: ${total}`);
}

export function countReset(counts: Tally, label: unknown): void {
  if (!counts.delete(`${label}`)) $consoleWarning(`Count for '${label}' does not exist`);
}

export function time(timers: Tally, label: unknown): void {
  if (timers.has(`${label}`)) $consoleWarning(`Label '${label}' already exists for console.time()`);
  else timers.set(`${label}`, $sinceStart());
}

function twoDigits(n: number): string {
  return `${Math.floor(n)}`.padStart(2, "0");
}

function duration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Number(milliseconds.toFixed(3))}ms`;
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(3)}s`;
  const seconds = ((milliseconds % 60_000) / 1000).toFixed(3).padStart(6, "0");
  const minutes = Math.floor(milliseconds / 60_000);
  return minutes < 60 ? `${minutes}:${seconds} (m:ss.mmm)` : `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}:${seconds} (h:mm:ss.mmm)`;
}

/** console.timeLog, or without data console.timeEnd. */
export function timeLog(printer: Printer, timers: Tally, label: unknown, data?: unknown[]): void {
  const name = `${label}`;
  const start = timers.get(name);
  if (start === undefined) {
    $consoleWarning(`No such label '${name}' for console.${data === undefined ? "timeEnd" : "timeLog"}()`);
    return;
  }
  if (data === undefined) timers.delete(name);
  printer.log("%s: %s", name, duration($sinceStart() - start), ...(data ?? []));
}

export function trace(printer: Printer, options: object | undefined, args: unknown[]): void {
  const holder: { name: string; message: string; stack?: string } = { name: "Trace", message: formatList(options, args) };
  (Error as any).captureStackTrace(holder);
  printer.error(holder.stack!.split("\n").filter((line) => !line.startsWith("    at console.trace ") && !line.includes("node:internal/console")).join("\n"));
}

export function failAssertion(printer: Printer, args: unknown[]): void {
  if (typeof args[0] === "string") args[0] = `Assertion failed: ${args[0]}`;
  else args.unshift("Assertion failed");
  printer.warn(...args);
}

export const clearScreen = "\x1b[1;1H\x1b[0J";
