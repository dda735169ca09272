// The part of node:os that is about the user and the process.

import { unsupported } from "../errors.ts";
import { validateInt32 } from "../validate.ts";

//quince:method %modules%.os.tmpdir 0 attrs=wec
export function tmpdir(): string {
  const path = process.env.TMPDIR || process.env.TMP || process.env.TEMP || "/tmp";
  return path.length > 1 && path.endsWith("/") ? path.slice(0, -1) : path;
}

//quince:method %modules%.os.userInfo 1 attrs=wec
export function userInfo(): { homedir: string } {
  const uid = process.geteuid();
  // On Linux, a user whom only a directory service knows is not found.
  const { USER, HOME, SHELL } = process.env;
  const account = $account(uid) ?? (USER && HOME && [process.getegid(), USER, HOME, SHELL ?? null]);
  if (!account) throw $systemError($errorNumber("ENOENT"), "uv_os_get_passwd");
  return Object.setPrototypeOf({ uid, gid: account[0], username: account[1], homedir: account[2], shell: account[3] }, null);
}

//quince:method %modules%.os.homedir 0 attrs=wec
export function homedir(): string {
  return process.env.HOME ?? userInfo().homedir;
}

//quince:method %modules%.os.getPriority 1 attrs=wec
export function getPriority(pid: unknown = 0): number {
  validateInt32(pid, "pid");
  return $niceness(pid);
}

//quince:method %modules%.os.setPriority 2 attrs=wec
export function setPriority(pid: unknown, priority?: unknown): void {
  if (priority === undefined) [pid, priority] = [0, pid];
  validateInt32(pid, "pid");
  validateInt32(priority, "priority", -20, 19);
  const result = $setNiceness(pid, priority);
  if (result < 0) throw $briefSystemError(result, "uv_os_setpriority");
}

//quince:method %modules%.os.networkInterfaces 0 attrs=wec
export function networkInterfaces(): never {
  throw unsupported("os.networkInterfaces()");
}

//quince:lazy %modules%.os.constants attrs=e
export function constants(): object {
  const priority = { __proto__: null, PRIORITY_LOW: 19, PRIORITY_BELOW_NORMAL: 10, PRIORITY_NORMAL: 0, PRIORITY_ABOVE_NORMAL: -7, PRIORITY_HIGH: -14, PRIORITY_HIGHEST: -20 };
  return { __proto__: null, UV_UDP_REUSEADDR: 4, dlopen: $systemConstants("dlopen"), errno: $systemConstants("errno"), signals: $systemConstants("signals"), priority };
}
