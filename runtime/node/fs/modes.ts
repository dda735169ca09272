// The bits of a file's mode, which are the same on every system, and the fields of $statField.

export const TYPE = 0o170000;
export const FIFO = 0o010000;
export const CHARACTER_DEVICE = 0o020000;
export const DIRECTORY = 0o040000;
export const BLOCK_DEVICE = 0o060000;
export const FILE = 0o100000;
export const LINK = 0o120000;
export const SOCKET = 0o140000;

export const DEVICE = 0;
export const INODE = 7;
export const SIZE = 8;
/** Each time is followed by its nanoseconds. */
export const ACCESSED = 10;
export const MODIFIED = 12;
export const CHANGED = 14;
export const BORN = 16;

/** These take the result of $statFile, and are false for an error. */
export function isFile(mode: number): boolean {
  return mode > 0 && (mode & TYPE) === FILE;
}

export function isDirectory(mode: number): boolean {
  return mode > 0 && (mode & TYPE) === DIRECTORY;
}

export function isLink(mode: number): boolean {
  return mode > 0 && (mode & TYPE) === LINK;
}

/** What tells the file of the last $statFile from every other. */
export function identity(): string {
  return `${$bigStatField(DEVICE)}:${$bigStatField(INODE)}`;
}
