// The global performance. Its clock links nothing else; marks and measures are in timeline.ts.

import { illegalConstructor } from "../errors.ts";

//quince:object %modules%.perf_hooks
//quince:object performance proto=Performance.prototype attrs=wec
//quince:alias %modules%.perf_hooks.performance performance attrs=wec
//quince:alias %modules%.perf_hooks.Performance Performance attrs=wec
//quince:constant Performance.prototype.@toStringTag "Performance"

//quince:constructor Performance 0
export function construct(): never {
  throw illegalConstructor();
}

//quince:method Performance.prototype.now 0 attrs=wec
export function now(): number {
  return $sinceStart();
}

let origin: number | undefined;

//quince:getter Performance.prototype.timeOrigin attrs=ec
export function timeOrigin(): number {
  return (origin ??= $startTime());
}

//quince:method Performance.prototype.toJSON 0 attrs=wec
export function toJSON(): object {
  return { timeOrigin: timeOrigin() };
}
