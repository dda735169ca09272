// The process as an EventEmitter. It gets its own listeners, and the event loop gets to know of it, only
// when a program first deals with listeners.

import { coded } from "../node/errors.ts";
import { addListenerTo, type EventEmitter, type EventName, type Listener } from "../node/events/emitter.ts";
import { validateFunction } from "../node/validate.ts";
import { receiveSignal, stopReceiving } from "./signals.ts";
import { printWarning } from "./warnings.ts";

//quince:constructor %Process% 0 name="process" proto=%EventEmitter%.prototype
export function construct(): object {
  return { __proto__: $builtin("%Process%.prototype") }; // Object.create would make every program reflect
}

let prepared: boolean | undefined;
let exiting: boolean | undefined;
let signalReceivers: Map<EventName, () => void> | undefined;
let capture: ((error: unknown) => void) | undefined;

export function prepareListeners(): void {
  if (prepared) return;
  prepared = true;
  addListenerTo(process, "warning", printWarning, false);
  addListenerTo(process, "removeListener", stopSignal, false);
  addListenerTo(process, "newListener", startSignal, false);
  $setProcessHook(announce);
  $setExitHook(announceExit);
}

function startSignal(name: EventName): void {
  const signal = $signalNumber(name);
  if (signal === 0 || signalReceivers?.has(name)) return;
  const receive = (): void => void process.emit(name, name, signal);
  receiveSignal(signal, receive);
  (signalReceivers ??= new Map()).set(name, receive);
}

function stopSignal(name: EventName): void {
  const receive = signalReceivers?.get(name);
  if (receive === undefined || process.listenerCount(name) > 0) return;
  signalReceivers!.delete(name);
  stopReceiving($signalNumber(name), receive);
}

function announce(event: string, a: unknown, b: unknown): boolean {
  switch (event) {
    case "beforeExit":
      return process.emit(event, process.exitCode ?? 0);
    case "rejectionHandled":
      return process.emit(event, a);
    case "uncaughtException":
      process.emit("uncaughtExceptionMonitor", a, b);
      if (capture) capture(a);
      return capture !== undefined || process.emit(event, a, b);
    default:
      return process.emit(event, a, b);
  }
}

function announceExit(called: boolean): void {
  if (!exiting) {
    exiting = process._exiting = true;
    process.emit("exit", process.exitCode ?? 0);
  }
  if (called) process.reallyExit(process.exitCode ?? 0);
}

//quince:method %Process%.prototype.addListener 2
//quince:alias %Process%.prototype.on %Process%.prototype.addListener
export function addListener(this: EventEmitter, name: EventName, listener: Listener): EventEmitter {
  prepareListeners();
  return addListenerTo(this, name, listener, false);
}

//quince:method %Process%.prototype.prependListener 2
export function prependListener(this: EventEmitter, name: EventName, listener: Listener): EventEmitter {
  prepareListeners();
  return addListenerTo(this, name, listener, true);
}

//quince:method %Process%.prototype.listeners 1
export function listeners(this: EventEmitter, name: EventName): Listener[] {
  prepareListeners();
  return $call($builtin("%EventEmitter%.prototype.listeners"), this, name) as Listener[];
}

//quince:method %Process%.prototype.removeAllListeners 1
export function removeAllListeners(this: EventEmitter, ...names: EventName[]): EventEmitter {
  prepareListeners();
  return $call($builtin("%EventEmitter%.prototype.removeAllListeners"), this, ...names) as EventEmitter;
}

//quince:method process.setUncaughtExceptionCaptureCallback 1 attrs=wec
export function setCaptureCallback(callback: unknown): void {
  if (callback !== null) validateFunction(callback, "fn");
  if (callback !== null && capture) {
    const message = "`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active";
    throw coded(Error, "ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET", message);
  }
  prepareListeners();
  capture = callback ?? undefined;
}

//quince:method process.hasUncaughtExceptionCaptureCallback 0 attrs=wec
export function hasCaptureCallback(): boolean {
  return capture !== undefined;
}
