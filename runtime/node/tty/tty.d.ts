declare function $isTerminal(fd: number): boolean;
declare function $windowSize(fd: number, rows: boolean): number;
declare function $setRawMode(fd: number, raw: boolean): number;
