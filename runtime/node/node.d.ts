declare function $codedError(prototype: Error, code: string, message: string): Error & { code: string; [detail: string]: unknown };
declare function $describeType(value: unknown): string;
declare function $showValue(value: unknown, nested: boolean): string;
/** The name, such as "ENOENT", of a negative error number. */
declare function $errorName(errno: number): string;
declare function $errorText(errno: number): string;
/** The negative number of an error's name. */
declare function $errorNumber(name: string): number;
/** The error of a failed system call, as `ENOENT: no such file or directory, open 'path'`. */
declare function $systemError(errno: number, syscall: string, path?: string, destination?: string): Error & { code: string; [detail: string]: unknown };
/** The error of a failed system call, as `kill ESRCH`. */
declare function $briefSystemError(errno: number, syscall: string): Error & { code: string; [detail: string]: unknown };
/** A new object without a prototype that maps the names of a family of the system's constants to their values. */
declare function $systemConstants(family: "errno" | "signals" | "open" | "dlopen"): Record<string, number>;
/** The number of a signal's name, or 0. */
declare function $signalNumber(name: unknown): number;
declare function $signalName(signal: number): string | undefined;
declare function $readKey(object: unknown, key: PropertyKey): any;
declare function $defineKey(object: object, key: PropertyKey, value: unknown): void;
declare function $defineWith(object: object, key: PropertyKey, value: unknown, attributes: number): void;
