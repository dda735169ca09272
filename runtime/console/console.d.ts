declare function $printLine(fd: number, line: string): void;
declare function $setConsoleIndentation(spaces: number): void;
/** Makes the console ask the inspector about primitives too. */
declare function $distrustDefaults(): void;
/** Writes to standard output only if that is a terminal that takes control sequences. */
declare function $controlTerminal(sequence: string): void;
declare function $consoleWarning(message: string): void;
declare function $hasColors(fd: number): boolean;
declare function $wantsColors(isTerminal: boolean): boolean;
