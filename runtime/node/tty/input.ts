import { Socket } from "../stream/socket.ts";
import { validateTerminal } from "./output.ts";

//quince:export %modules%.tty.ReadStream attrs=wec
export class ReadStream extends Socket {
  isRaw = false;
  isTTY = true;

  constructor(fd: number) {
    validateTerminal(fd);
    super(fd, { writable: false, readableHighWaterMark: 0 }, false);
  }

  setRawMode(raw: unknown): this {
    const result = $setRawMode(this.fd, !!raw);
    if (result < 0) this.emit("error", $briefSystemError(result, "setRawMode"));
    else this.isRaw = !!raw;
    return this;
  }
}
