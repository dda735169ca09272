// EventEmitter. Packages read and write _events, so it has Node's form: each name maps to a listener,
// or to an array of several.

import { emitWarning } from "../../process/warnings.ts";
import { coded, showValue } from "../errors.ts";
import { validateBoolean, validateFunction, validateNumber } from "../validate.ts";
import { captures, errorMonitor, keepsShape, rejectionHandler } from "./symbols.ts";

export type EventName = string | symbol;
export type Listener = ((...args: any[]) => unknown) & { listener?: Listener };
type Listeners = Listener[] & { warned?: boolean };

export interface EventEmitter {
  _events: any;
  _eventsCount: number;
  _maxListeners: number | undefined;
  emit(name: EventName, ...args: unknown[]): boolean;
  on(name: EventName, listener: Listener): this;
  once(name: EventName, listener: Listener): this;
  prependListener(name: EventName, listener: Listener): this;
  removeListener(name: EventName, listener: Listener): this;
  removeAllListeners(name?: EventName): this;
  listenerCount(name: EventName): number;
  listeners(name: EventName): Listener[];
  getMaxListeners(): number;
  setMaxListeners(n: number): this;
}

export const EventEmitter: { new (options?: object): EventEmitter; prototype: EventEmitter } = $builtin("%EventEmitter%");

let defaultLimit: number | undefined;
let capturesByDefault: boolean | undefined;
/** Whether any emitter has ever captured rejections. */
let capturing: boolean | undefined;

//quince:alias %modules%.events %EventEmitter%
//quince:alias %EventEmitter%.EventEmitter %EventEmitter% attrs=wec
//quince:constant %EventEmitter%.usingDomains false attrs=wec
//quince:constant %EventEmitter%.prototype._events undefined attrs=wec
//quince:constant %EventEmitter%.prototype._eventsCount 0 attrs=wec
//quince:constant %EventEmitter%.prototype._maxListeners undefined attrs=wec

//quince:constructor %EventEmitter% 1 name="EventEmitter"
export function construct(this: EventEmitter, options?: { captureRejections?: unknown }): EventEmitter | undefined {
  const emitter = new.target ? $newThis(new.target) : this;
  initEmitter(emitter, options);
  return new.target ? emitter : undefined;
}

//quince:method %EventEmitter%.init 1 attrs=wec
export function init(this: EventEmitter, options?: { captureRejections?: unknown }): void {
  initEmitter(this, options);
}

/** What the constructor does to a new object. */
export function initEmitter(emitter: EventEmitter, options?: { captureRejections?: unknown }): void {
  const inherits = emitter._events === undefined || emitter._events === Object.getPrototypeOf(emitter)._events;
  if (inherits) clearTable(emitter);
  emitter._maxListeners ||= undefined;
  const capture = options?.captureRejections;
  if (capture) {
    validateBoolean(capture, "options.captureRejections");
    capturing = true;
  }
  $setTableEntry(emitter, keepsShape, !inherits);
  $setTableEntry(emitter, captures, !!capture || !!capturesByDefault);
}

function clearTable(emitter: EventEmitter): void {
  emitter._events = $newTable();
  emitter._eventsCount = 0;
}

function entryFor(emitter: EventEmitter, name: EventName): Listener | Listeners | undefined {
  const table = emitter._events;
  return table === undefined ? undefined : $readKey(table, name);
}

//quince:getter %EventEmitter%.captureRejections attrs=e
export function captureRejections(): boolean {
  return !!capturesByDefault;
}

//quince:setter %EventEmitter%.captureRejections attrs=e
export function setCaptureRejections(value: unknown): void {
  validateBoolean(value, "EventEmitter.captureRejections");
  capturesByDefault = value;
  capturing ||= value;
}

//quince:getter %EventEmitter%.defaultMaxListeners attrs=e
export function defaultMaxListeners(): number {
  return defaultLimit ?? 10;
}

//quince:setter %EventEmitter%.defaultMaxListeners attrs=e
export function setDefaultMaxListeners(n: unknown): void {
  validateNumber(n, "defaultMaxListeners", 0);
  defaultLimit = n;
}

//quince:method %EventEmitter%.prototype.setMaxListeners 1 attrs=wec
export function setMaxListeners(this: EventEmitter, n: unknown): EventEmitter {
  validateNumber(n, "setMaxListeners", 0);
  this._maxListeners = n;
  return this;
}

//quince:method %EventEmitter%.prototype.getMaxListeners 0 attrs=wec
export function getMaxListeners(this: EventEmitter): number {
  return this._maxListeners ?? defaultMaxListeners();
}

//quince:method %EventEmitter%.prototype.emit 1 attrs=wec
export function emit(this: EventEmitter, name: EventName, ...args: unknown[]): boolean {
  if (name === "error" && entryFor(this, errorMonitor) !== undefined) this.emit(errorMonitor, ...args);
  const entry = entryFor(this, name);
  if (entry === undefined) {
    if (name === "error") throw unhandled(args[0]);
    return false;
  }
  if (typeof entry === "function") {
    const result = $call(entry, this, ...args);
    if (capturing) catchRejection(this, result, name, args);
    return true;
  }
  // Only push changes an array of listeners in place, so those that were there at the start stay put.
  for (let i = 0, count = entry.length; i < count; i++) {
    const result = $call(entry[i], this, ...args);
    if (capturing) catchRejection(this, result, name, args);
  }
  return true;
}

function unhandled(value: unknown): unknown {
  if (value instanceof Error) return value;
  const error = coded(Error, "ERR_UNHANDLED_ERROR", `Unhandled error. (${showValue(value)})`);
  error.context = value;
  return error;
}

function catchRejection(emitter: EventEmitter, result: any, name: EventName, args: unknown[]): void {
  if (result === undefined || result === null || !($readKey(emitter, captures) ?? capturesByDefault)) return;
  try {
    const then = result.then;
    if (typeof then === "function") $call(then, result, undefined, (reason: unknown) => $nextTick(() => reportRejection(emitter, reason, name, args)));
  } catch (error) {
    emitter.emit("error", error);
  }
}

function reportRejection(emitter: EventEmitter, reason: unknown, name: EventName, args: unknown[]): void {
  const handler = $readKey(emitter, rejectionHandler);
  if (typeof handler === "function") {
    $call(handler, emitter, reason, name, ...args);
    return;
  }
  const captured = $readKey(emitter, captures);
  $setTableEntry(emitter, captures, false);
  try {
    emitter.emit("error", reason);
  } finally {
    $setTableEntry(emitter, captures, captured);
  }
}

export function addListenerTo<T extends EventEmitter>(emitter: T, name: EventName, listener: Listener, first: boolean): T {
  validateFunction(listener, "listener");
  if (emitter._events === undefined) clearTable(emitter);
  else if (emitter._events.newListener !== undefined) emitter.emit("newListener", name, listener.listener ?? listener);
  const entry = entryFor(emitter, name);
  if (entry === undefined) {
    $setTableEntry(emitter._events, name, listener);
    emitter._eventsCount++;
    return emitter;
  }
  let list: Listeners = typeof entry === "function" ? [entry] : entry;
  if (first) list = inheritWarned([listener, ...list], list);
  else list.push(listener);
  if (list !== entry) $setTableEntry(emitter._events, name, list);
  const limit = emitter._maxListeners ?? defaultMaxListeners();
  if (limit > 0 && list.length > limit && !list.warned) warnOfLeak(emitter, name, list, limit);
  return emitter;
}

function inheritWarned(list: Listeners, from: Listeners): Listeners {
  if (from.warned) list.warned = true;
  return list;
}

function warnOfLeak(emitter: EventEmitter, type: EventName, list: Listeners, limit: number): void {
  list.warned = true;
  const warning: any = new Error(
    `Possible EventEmitter memory leak detected. ${list.length} ${String(type)} listeners added to [${emitter.constructor?.name}]. ` +
      `MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`,
  );
  warning.name = "MaxListenersExceededWarning";
  warning.emitter = emitter;
  warning.type = type;
  warning.count = list.length;
  emitWarning(warning);
}

//quince:method %EventEmitter%.prototype.addListener 2 attrs=wec
//quince:alias %EventEmitter%.prototype.on %EventEmitter%.prototype.addListener attrs=wec
export function addListener(this: EventEmitter, name: EventName, listener: Listener): EventEmitter {
  return addListenerTo(this, name, listener, false);
}

//quince:method %EventEmitter%.prototype.prependListener 2 attrs=wec
export function prependListener(this: EventEmitter, name: EventName, listener: Listener): EventEmitter {
  return addListenerTo(this, name, listener, true);
}

function firingOnce(emitter: EventEmitter, name: EventName, listener: Listener): Listener {
  validateFunction(listener, "listener");
  let fired = false;
  const onceWrapper: Listener = (...args) => {
    if (fired) return undefined;
    emitter.removeListener(name, onceWrapper);
    fired = true;
    return $call(listener, emitter, ...args);
  };
  onceWrapper.listener = listener;
  return onceWrapper;
}

//quince:method %EventEmitter%.prototype.once 2 attrs=wec
export function once(this: EventEmitter, name: EventName, listener: Listener): EventEmitter {
  this.on(name, firingOnce(this, name, listener));
  return this;
}

//quince:method %EventEmitter%.prototype.prependOnceListener 2 attrs=wec
export function prependOnceListener(this: EventEmitter, name: EventName, listener: Listener): EventEmitter {
  this.prependListener(name, firingOnce(this, name, listener));
  return this;
}

function dropEntry(emitter: EventEmitter, name: EventName): void {
  if (--emitter._eventsCount === 0 && !$readKey(emitter, keepsShape)) emitter._events = $newTable();
  else $deleteTableEntry(emitter._events, name);
}

export function removeListenerFrom<T extends EventEmitter>(emitter: T, name: EventName, listener: Listener): T {
  validateFunction(listener, "listener");
  const entry = entryFor(emitter, name);
  if (entry === undefined) return emitter;
  if (typeof entry === "function") {
    if (entry !== listener && entry.listener !== listener) return emitter;
    dropEntry(emitter, name);
  } else {
    let at = +entry.length - 1;
    while (at >= 0 && entry[at] !== listener && entry[at].listener !== listener) at--;
    if (at < 0) return emitter;
    $setTableEntry(emitter._events, name, entry.length === 2 ? entry[at === 0 ? 1 : 0] : inheritWarned(entry.toSpliced(at, 1), entry));
  }
  if (emitter._events.removeListener !== undefined) emitter.emit("removeListener", name, listener.listener ?? listener);
  return emitter;
}

//quince:method %EventEmitter%.prototype.removeListener 2 attrs=wec
//quince:alias %EventEmitter%.prototype.off %EventEmitter%.prototype.removeListener attrs=wec
export function removeListener(this: EventEmitter, name: EventName, listener: Listener): EventEmitter {
  return removeListenerFrom(this, name, listener);
}

//quince:method %EventEmitter%.prototype.removeAllListeners 1 attrs=wec
export function removeAllListeners(this: EventEmitter, ...names: EventName[]): EventEmitter {
  if (this._events === undefined) return this;
  const observed = this._events.removeListener !== undefined;
  if (names.length === 0) {
    if (observed) {
      for (const name of Reflect.ownKeys(this._events)) if (name !== "removeListener") this.removeAllListeners(name);
      this.removeAllListeners("removeListener");
    }
    clearTable(this);
  } else if (observed) {
    const list = listenersOf(this, names[0]);
    for (let i = +list.length - 1; i >= 0; i--) this.removeListener(names[0], list[i]);
  } else if (entryFor(this, names[0]) !== undefined) {
    dropEntry(this, names[0]);
  }
  return this;
}

function listenersOf(emitter: EventEmitter, name: EventName): Listener[] {
  const entry = entryFor(emitter, name);
  return entry === undefined ? [] : typeof entry === "function" ? [entry] : entry.slice();
}

//quince:method %EventEmitter%.prototype.listeners 1 attrs=wec
export function listeners(this: EventEmitter, name: EventName): Listener[] {
  return listenersOf(this, name).map((listener) => listener.listener ?? listener);
}

//quince:method %EventEmitter%.prototype.rawListeners 1 attrs=wec
export function rawListeners(this: EventEmitter, name: EventName): Listener[] {
  return listenersOf(this, name);
}

//quince:method %EventEmitter%.prototype.listenerCount 2 attrs=wec
export function listenerCount(this: EventEmitter, name: EventName, wanted?: Listener): number {
  const entry = entryFor(this, name);
  if (entry === undefined) return 0;
  if (wanted === undefined || wanted === null) return typeof entry === "function" ? 1 : entry.length;
  return listenersOf(this, name).filter((listener) => listener === wanted || listener.listener === wanted).length;
}

//quince:method %EventEmitter%.prototype.eventNames 0 attrs=wec
export function eventNames(this: EventEmitter): EventName[] {
  return this._eventsCount > 0 ? Reflect.ownKeys(this._events) : [];
}
