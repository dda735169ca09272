// TextEncoder.

import { invalidArgType } from "../errors.ts";
import { custom } from "../inspect/symbol.ts";
import { validateString } from "../validate.ts";
import { publish } from "./interfaces.ts";

//quince:export TextEncoder
//quince:export %modules%.util.TextEncoder attrs=wec
export class TextEncoder {
  get encoding(): string {
    return "utf-8";
  }

  encode(input: unknown = ""): Uint8Array {
    return $encodeUTF8(`${input}`);
  }

  encodeInto(source: string, destination: Uint8Array): { read: number; written: number } {
    validateString(source, "src");
    if (!$isUint8Array(destination)) throw invalidArgType("dest", "Uint8Array", destination);
    return $encodeInto(source, destination);
  }

  [custom](depth: number): object {
    return depth < 0 ? this : { encoding: this.encoding };
  }
}

publish(TextEncoder, "TextEncoder");
