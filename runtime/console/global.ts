// The methods of the global console, other than those that print one line.

import { inspectWith } from "../node/inspect/show.ts";
import * as shared from "./methods.ts";
import { table as drawTable } from "./table.ts";

const stdout = 1;
const stderr = 2;
const groupWidth = 2;

let counts: shared.Tally | undefined;
let timers: shared.Tally | undefined;
let openGroups: number | undefined;

function optionsFor(fd: number): object | undefined {
  return $hasColors(fd) ? { colors: true } : undefined;
}

function printer(): shared.Printer {
  return $builtin("console");
}

function nest(change: number): void {
  openGroups = Math.max((openGroups ?? 0) + change, 0);
  $setConsoleIndentation(openGroups * groupWidth);
}

//quince:method console.dir 0 attrs=wec
export function dir(value: unknown, options?: object): void {
  $printLine(stdout, inspectWith(value, { customInspect: false, ...optionsFor(stdout), ...options }));
}

//quince:method console.time 0 attrs=wec
export function time(label: unknown = "default"): void {
  shared.time((timers ??= new Map()), label);
}

//quince:method console.timeEnd 0 attrs=wec
export function timeEnd(label: unknown = "default"): void {
  shared.timeLog(printer(), (timers ??= new Map()), label);
}

//quince:method console.timeLog 0 attrs=wec
export function timeLog(label: unknown = "default", ...data: unknown[]): void {
  shared.timeLog(printer(), (timers ??= new Map()), label, data);
}

//quince:method console.trace 0 attrs=wec
export function trace(...args: unknown[]): void {
  shared.trace(printer(), optionsFor(stderr), args);
}

//quince:method console.assert 0 attrs=wec
export function assert(condition: unknown, ...args: unknown[]): void {
  if (!condition) shared.failAssertion(printer(), args);
}

//quince:method console.clear 0 attrs=wec
export function clear(): void {
  $controlTerminal(shared.clearScreen);
}

//quince:method console.count 0 attrs=wec
export function count(label: unknown = "default"): void {
  shared.count(printer(), (counts ??= new Map()), label);
}

//quince:method console.countReset 0 attrs=wec
export function countReset(label: unknown = "default"): void {
  shared.countReset((counts ??= new Map()), label);
}

//quince:method console.group 0 attrs=wec
//quince:method console.groupCollapsed 0 attrs=wec
export function group(...label: unknown[]): void {
  if (label.length > 0) printer().log(...label);
  nest(1);
}

//quince:method console.groupEnd 0 attrs=wec
export function groupEnd(): void {
  nest(-1);
}

//quince:method console.table 0 attrs=wec
export function table(data: unknown, properties?: unknown): void {
  drawTable(printer(), optionsFor(stdout), data, properties);
}

/** These only mark a timeline in a debugger. */
//quince:method console.profile 0 attrs=wec
//quince:method console.profileEnd 0 attrs=wec
//quince:method console.timeStamp 0 attrs=wec
export function markTimeline(): void {}
