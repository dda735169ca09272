/** Calls a function with a receiver. */
declare function $call<A extends unknown[], R>(f: (...args: A) => R, receiver: unknown, ...args: A): R;
declare function $call(f: unknown, receiver: unknown, ...args: unknown[]): any;

/** The original built-in at a path, which must be constant. */
declare function $builtin<T = any>(path: string): T;
