/** Milliseconds since some fixed time. */
declare function $loopTime(): number;
/** Has the loop call `run` once the time is `due`. With `holds` that keeps the program alive. */
declare function $scheduleTimers(run: (() => void) | undefined, due: number, holds: boolean): void;
declare function $scheduleImmediates(run: (() => void) | undefined, holds: boolean): void;
/** Calls back in the next poll phase. */
declare function $later(callback: () => void): void;
/** Calls back in each turn in which a descriptor is ready, has hung up or is in error. */
declare function $watch(fd: number, writable: boolean, callback: () => void, holds: boolean): void;
declare function $unwatch(fd: number, writable: boolean): void;
