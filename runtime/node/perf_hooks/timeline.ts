// Marks, measures and their observers (User Timing and Performance Timeline).

import { coded, illegalConstructor, invalidArgValue, missingArgs } from "../errors.ts";
import { setImmediate } from "../timers/timers.ts";
import { validateArray, validateFunction, validateNumber, validateObject, validateString } from "../validate.ts";
import { DOMException } from "../web/exception.ts";

const permit = Symbol("permit");

function copyOf(detail: unknown): unknown {
  return detail === undefined || detail === null ? null : $builtin("structuredClone")(detail);
}

function timestamp(time: unknown, name: string): number {
  validateNumber(time, name);
  if (time < 0) throw coded(TypeError, "ERR_PERFORMANCE_INVALID_TIMESTAMP", `${time} is not a valid timestamp`);
  return time;
}

//quince:export PerformanceEntry
//quince:export %modules%.perf_hooks.PerformanceEntry attrs=wec
export class PerformanceEntry {
  declare name: string;
  declare entryType: string;
  declare startTime: number;
  declare duration: number;
  declare detail: unknown;

  constructor(given: symbol, name: string, entryType: string, startTime: number, duration: number, detail: unknown) {
    if (given !== permit) throw illegalConstructor();
    this.name = name;
    this.entryType = entryType;
    this.startTime = startTime;
    this.duration = duration;
    this.detail = detail;
  }

  toJSON(): object {
    return { name: this.name, entryType: this.entryType, startTime: this.startTime, duration: this.duration, detail: this.detail };
  }
}

//quince:export PerformanceMark
//quince:export %modules%.perf_hooks.PerformanceMark attrs=wec
export class PerformanceMark extends PerformanceEntry {
  constructor(name: unknown, options?: { startTime?: unknown; detail?: unknown } | null) {
    if (options !== undefined && options !== null) validateObject(options, "options");
    super(permit, `${name}`, "mark", timestamp(options?.startTime ?? $sinceStart(), "startTime"), 0, copyOf(options?.detail));
  }
}

//quince:export PerformanceMeasure
//quince:export %modules%.perf_hooks.PerformanceMeasure attrs=wec
export class PerformanceMeasure extends PerformanceEntry {}

function select(entries: PerformanceEntry[], name: string | undefined, type: string | undefined): PerformanceEntry[] {
  const chosen = entries.filter((entry) => (name === undefined || entry.name === name) && (type === undefined || entry.entryType === type));
  return chosen.sort((a, b) => a.startTime - b.startTime);
}

//quince:export PerformanceObserverEntryList
//quince:export %modules%.perf_hooks.PerformanceObserverEntryList attrs=wec
export class PerformanceObserverEntryList {
  #entries: PerformanceEntry[];

  constructor(entries: PerformanceEntry[]) {
    this.#entries = entries;
  }
  getEntries(): PerformanceEntry[] {
    return select(this.#entries, undefined, undefined);
  }
  getEntriesByName(name: string, type?: string): PerformanceEntry[] {
    return select(this.#entries, `${name}`, type);
  }
  getEntriesByType(type: string): PerformanceEntry[] {
    return select(this.#entries, undefined, `${type}`);
  }
}

let marks: PerformanceEntry[] = [];
let measures: PerformanceEntry[] = [];
const markTimes = new Map<string, number>();
const observers = new Map<PerformanceObserver, (entry: PerformanceEntry) => void>();

//quince:export PerformanceObserver
//quince:export %modules%.perf_hooks.PerformanceObserver attrs=wec
export class PerformanceObserver {
  static supportedEntryTypes = ["function", "mark", "measure"];
  #callback: (list: PerformanceObserverEntryList, observer: this) => void;
  #types: string[] = [];
  #waiting: PerformanceEntry[] = [];

  constructor(callback: unknown) {
    validateFunction(callback, "callback");
    this.#callback = callback;
  }

  observe(options: { entryTypes?: string[]; type?: string; buffered?: boolean } = {}): void {
    validateObject(options, "options");
    const { entryTypes, type, buffered } = options;
    if (entryTypes === undefined && type === undefined) throw missingArgs("options.entryTypes", "options.type");
    if (entryTypes && type) throw invalidArgValue("options.entryTypes", entryTypes, "options.entryTypes can not set with options.type together");
    if (entryTypes !== undefined) validateArray(entryTypes, "options.entryTypes");
    this.#types = entryTypes?.slice() ?? [...this.#types, type!];
    observers.set(this, (entry) => this.#notice(entry));
    if (buffered && type) for (const entry of getEntriesByType(type)) this.#notice(entry);
  }

  #notice(entry: PerformanceEntry): void {
    if (!this.#types.includes(entry.entryType) || this.#waiting.push(entry) > 1) return;
    setImmediate(() => this.#waiting.length > 0 && this.#callback(new PerformanceObserverEntryList(this.takeRecords()), this));
  }

  takeRecords(): PerformanceEntry[] {
    return this.#waiting.splice(0);
  }

  disconnect(): void {
    observers.delete(this);
    this.#types = [];
    this.#waiting = [];
  }
}

function publish(entry: PerformanceEntry): PerformanceEntry {
  if (observers.size > 0) for (const notice of observers.values()) notice(entry);
  return entry;
}

//quince:export Performance.prototype.mark attrs=wec
export function mark(name: unknown, options?: object): PerformanceEntry {
  const entry = new PerformanceMark(name, options);
  markTimes.set(entry.name, entry.startTime);
  marks.push(entry);
  return publish(entry);
}

function timeOf(point: unknown): number | undefined {
  if (point === undefined || typeof point === "number") return point === undefined ? point : timestamp(point, "mark");
  const time = markTimes.get(`${point}`);
  if (time === undefined) throw new DOMException(`The "${point}" performance mark has not been set`, "SyntaxError");
  return time;
}

//quince:export Performance.prototype.measure attrs=wec
export function measure(name: unknown, first?: any, last?: unknown): PerformanceEntry {
  validateString(name, "name");
  const { start, end = last, duration, detail } = typeof first === "object" && first !== null ? first : { start: first, end: last, duration: undefined, detail: null };
  if (start !== undefined && end !== undefined && duration !== undefined) {
    throw coded(TypeError, "ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS", "Must not have options.start, options.end, and options.duration specified");
  }
  const to = timeOf(end) ?? (start !== undefined && duration !== undefined ? timeOf(start)! + duration : $sinceStart());
  const from = timeOf(start) ?? (end !== undefined && duration !== undefined ? to - duration : 0);
  const entry = new PerformanceMeasure(permit, name, "measure", from, to - from, copyOf(detail));
  measures.push(entry);
  return publish(entry);
}

//quince:export Performance.prototype.clearMarks attrs=wec
export function clearMarks(name?: unknown): void {
  if (name === undefined) markTimes.clear();
  else markTimes.delete(`${name}`);
  marks = name === undefined ? [] : marks.filter((entry) => entry.name !== `${name}`);
}

//quince:export Performance.prototype.clearMeasures attrs=wec
export function clearMeasures(name?: unknown): void {
  measures = name === undefined ? [] : measures.filter((entry) => entry.name !== `${name}`);
}

//quince:export Performance.prototype.getEntries attrs=wec
export function getEntries(): PerformanceEntry[] {
  return select(marks.concat(measures), undefined, undefined);
}

//quince:export Performance.prototype.getEntriesByName attrs=wec
export function getEntriesByName(name: unknown, type?: string): PerformanceEntry[] {
  return select(marks.concat(measures), `${name}`, type);
}

//quince:export Performance.prototype.getEntriesByType attrs=wec
export function getEntriesByType(type: unknown): PerformanceEntry[] {
  return select(marks.concat(measures), undefined, `${type}`);
}

//quince:export Performance.prototype.timerify attrs=wec
//quince:export %modules%.perf_hooks.timerify attrs=wec
export function timerify(f: unknown): unknown {
  validateFunction(f, "fn");
  function timerified(this: unknown, ...args: unknown[]): unknown {
    const start = $sinceStart();
    const done = (): unknown => publish(new PerformanceEntry(permit, (f as Function).name, "function", start, $sinceStart() - start, args));
    const result: any = new.target ? Reflect.construct(f as Function, args) : $call(f, this, ...args);
    if (!new.target && typeof result?.finally === "function") return result.finally(done);
    done();
    return result;
  }
  return Object.defineProperty(timerified, "name", { value: `timerified ${f.name}` });
}
