declare function $printLine(fd: number, line: string): void;
declare function $setConsoleIndentation(spaces: number): void;
/** Makes the console ask the inspector about primitives too. */
declare function $distrustDefaults(): void;
declare function $hasColors(fd: number): boolean;
declare function $wantsColors(isTerminal: boolean): boolean;
