declare function $printLine(fd: number, line: string): void;
declare function $setConsoleIndentation(spaces: number): void;
declare function $hasColors(fd: number): boolean;
declare function $wantsColors(isTerminal: boolean): boolean;
