// The Readline of node:readline/promises, which gathers movements of the cursor and sends them together.

import { invalidArgType } from "../errors.ts";
import type { Stream } from "../stream/stream.ts";
import { validateInteger } from "../validate.ts";
import { CLEAR_DOWN, clearingLine, goingTo, movingBy } from "./cursor.ts";

//quince:export %modules%.readline/promises.Readline attrs=wec
export class Readline {
  #stream: Stream;
  #commitsAtOnce: boolean;
  #pending = "";

  constructor(stream: Stream, options?: { autoCommit?: boolean }) {
    if (!stream?.writable) throw invalidArgType("stream", "Writable", stream);
    this.#stream = stream;
    this.#commitsAtOnce = !!options?.autoCommit;
  }

  #add(sequence: string): this {
    if (this.#commitsAtOnce) $nextTick(() => this.#stream.write(sequence));
    else this.#pending += sequence;
    return this;
  }

  cursorTo(x: number, y?: number): this {
    validateInteger(x, "x");
    validateInteger(y ?? 0, "y");
    return this.#add(goingTo(x, y));
  }

  moveCursor(dx: number, dy: number): this {
    validateInteger(dx, "dx");
    validateInteger(dy, "dy");
    return this.#add(movingBy(dx, dy));
  }

  clearLine(direction: number): this {
    validateInteger(direction, "dir", -1, 1);
    return this.#add(clearingLine(direction));
  }

  clearScreenDown(): this {
    return this.#add(CLEAR_DOWN);
  }

  commit(): Promise<unknown> {
    const sequence = this.#pending;
    this.#pending = "";
    return new Promise((resolve) => this.#stream.write(sequence, resolve));
  }

  rollback(): this {
    this.#pending = "";
    return this;
  }
}
