/** A line, counted from 1, of a file, or "" if there is none. */
declare function $sourceLine(path: string, line: number): string;
