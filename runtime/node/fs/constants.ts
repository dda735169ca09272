// fs.constants.

import { BLOCK_DEVICE, CHARACTER_DEVICE, DIRECTORY, FIFO, FILE, LINK, SOCKET, TYPE } from "./modes.ts";

export const COPY_EXCLUSIVE = 1;
export const COPY_ONLY_BY_CLONING = 4;

//quince:export %modules%.fs.constants attrs=e
//quince:export %modules%.fs/promises.constants attrs=wec
export const constants: Record<string, number> = Object.setPrototypeOf(
  {
    UV_FS_SYMLINK_DIR: 1, UV_FS_SYMLINK_JUNCTION: 2,
    UV_DIRENT_UNKNOWN: 0, UV_DIRENT_FILE: 1, UV_DIRENT_DIR: 2, UV_DIRENT_LINK: 3,
    UV_DIRENT_FIFO: 4, UV_DIRENT_SOCKET: 5, UV_DIRENT_CHAR: 6, UV_DIRENT_BLOCK: 7,
    S_IFMT: TYPE, S_IFREG: FILE, S_IFDIR: DIRECTORY, S_IFCHR: CHARACTER_DEVICE,
    S_IFBLK: BLOCK_DEVICE, S_IFIFO: FIFO, S_IFLNK: LINK, S_IFSOCK: SOCKET,
    ...$systemConstants("open"),
    UV_FS_O_FILEMAP: 0, UV_FS_O_TEMPORARY: 0, UV_FS_O_SHORT_LIVED: 0, UV_FS_O_SEQUENTIAL: 0, UV_FS_O_RANDOM: 0,
    S_IRWXU: 0o700, S_IRUSR: 0o400, S_IWUSR: 0o200, S_IXUSR: 0o100,
    S_IRWXG: 0o070, S_IRGRP: 0o040, S_IWGRP: 0o020, S_IXGRP: 0o010,
    S_IRWXO: 0o007, S_IROTH: 0o004, S_IWOTH: 0o002, S_IXOTH: 0o001,
    F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1,
    UV_FS_COPYFILE_EXCL: COPY_EXCLUSIVE, COPYFILE_EXCL: COPY_EXCLUSIVE,
    UV_FS_COPYFILE_FICLONE: 2, COPYFILE_FICLONE: 2,
    UV_FS_COPYFILE_FICLONE_FORCE: COPY_ONLY_BY_CLONING, COPYFILE_FICLONE_FORCE: COPY_ONLY_BY_CLONING,
  },
  null,
);

/** The old node:constants, which graceful-fs still loads. */
//quince:lazy %modules%.constants
export function allConstants(): object {
  return Object.freeze({ ...$systemConstants("dlopen"), ...$systemConstants("errno"), ...$systemConstants("signals"), ...constants });
}
