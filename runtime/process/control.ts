// The process's signals, mask and use of resources.

import { coded, invalidArgType, invalidArgValue } from "../node/errors.ts";
import { modeOf } from "../node/fs/arguments.ts";
import { validateObject, validateString } from "../node/validate.ts";

/** The number of a signal that is given by name or number. */
export function signalOf(signal: unknown): number {
  const number = typeof signal === "number" ? $signalName(signal) && signal : $signalNumber(typeof signal === "string" && signal.toUpperCase());
  if (!number) throw coded(TypeError, "ERR_UNKNOWN_SIGNAL", `Unknown signal: ${signal}`);
  return number;
}

//quince:method process.kill 2 attrs=wec
export function kill(pid: number, signal?: string | number): boolean {
  if (pid != (pid | 0)) throw invalidArgType("pid", "number", pid);
  const result = $sendSignal(pid | 0, Number.isInteger(signal) ? (signal as number) : signalOf(signal || "SIGTERM"));
  if (result < 0) throw $briefSystemError(result, "kill");
  return true;
}

//quince:method process.abort 0 attrs=wec
export function abort(): void {
  const signal = $signalNumber("SIGABRT");
  $uncatchSignal(signal);
  $sendSignal(process.pid, signal);
}

//quince:method process.umask 1 attrs=wec
export function umask(mask?: number | string): number {
  const previous = $swapMask(mask === undefined ? 0 : modeOf(mask, "mask"));
  if (mask === undefined) $swapMask(previous);
  return previous;
}

interface ProcessorTime {
  user: number;
  system: number;
}

function earlierTime(value: unknown, name: string): number {
  if (typeof value !== "number") throw invalidArgType(`prevValue.${name}`, "number", value);
  if (!(value >= 0 && value <= Number.MAX_SAFE_INTEGER)) throw invalidArgValue(`prevValue.${name}`, value, "is invalid", RangeError);
  return value;
}

//quince:method process.cpuUsage 1 attrs=wec
//quince:method process.threadCpuUsage 1 attrs=wec
export function cpuUsage(previous?: ProcessorTime): ProcessorTime {
  const now = { user: $usageCounter(0), system: $usageCounter(1) };
  if (!previous) return now;
  validateObject(previous, "prevValue");
  return { user: now.user - earlierTime(previous.user, "user"), system: now.system - earlierTime(previous.system, "system") };
}

//quince:method process.resourceUsage 0 attrs=wec
export function resourceUsage(): object {
  const usage = {};
  const names =
    "userCPUTime systemCPUTime maxRSS sharedMemorySize unsharedDataSize unsharedStackSize minorPageFault majorPageFault swappedOut " +
    "fsRead fsWrite ipcSent ipcReceived signalsCount voluntaryContextSwitches involuntaryContextSwitches";
  names.split(" ").forEach((name, i) => $setTableEntry(usage, name, $usageCounter(i)));
  return usage;
}

//quince:method process.getBuiltinModule 1 attrs=wec named
export function getBuiltinModule(id: string): unknown {
  validateString(id, "id");
  const name = id.startsWith("node:") ? id.slice("node:".length) : id;
  const modules = $builtin("%modules%");
  return Object.hasOwn(modules, name) ? modules[name] : undefined;
}
