// The global crypto. Of SubtleCrypto there is only digest.

import { illegalConstructor, nativeCoded } from "../errors.ts";
import { promised } from "../fs/deferred.ts";
import { DOMException } from "../web/exception.ts";
import { hash, viewOf } from "./digests.ts";

//quince:object crypto proto=Crypto.prototype attrs=wec
//quince:object %subtle% proto=SubtleCrypto.prototype
//quince:alias Crypto.prototype.subtle %subtle% attrs=ec
//quince:alias %modules%.crypto.subtle %subtle% attrs=e
//quince:alias %modules%.crypto.webcrypto crypto attrs=e
//quince:constant Crypto.prototype.@toStringTag "Crypto"
//quince:constant SubtleCrypto.prototype.@toStringTag "SubtleCrypto"

//quince:constructor Crypto 0
//quince:constructor SubtleCrypto 0
export function construct(): never {
  throw illegalConstructor();
}

//quince:method Crypto.prototype.getRandomValues 1 attrs=wec
//quince:method %modules%.crypto.getRandomValues 1 attrs=e
export function getRandomValues(array: any): unknown {
  if (!ArrayBuffer.isView(array) || !$readKey(array, Symbol.toStringTag).includes("nt")) {
    throw new DOMException("The data argument must be an integer-type TypedArray", "TypeMismatchError");
  }
  if (array.byteLength > 65536) throw new DOMException("The requested length exceeds 65,536 bytes", "QuotaExceededError");
  $fillRandom(array, 0, array.byteLength);
  return array;
}

//quince:method SubtleCrypto.prototype.digest 2 attrs=wec
export function digest(algorithm: any, data: unknown): Promise<ArrayBuffer> {
  return promised(() => {
    const name = `${algorithm?.name ?? algorithm}`.toUpperCase();
    const view = viewOf(data);
    if (!view) {
      const message = "Failed to execute 'digest' on 'SubtleCrypto': 2nd argument is not instance of ArrayBuffer, Buffer, TypedArray, or DataView.";
      throw nativeCoded(TypeError, "ERR_INVALID_ARG_TYPE", message);
    }
    if (!["SHA-1", "SHA-256", "SHA-384", "SHA-512"].includes(name)) throw new DOMException("Unrecognized algorithm name", "NotSupportedError");
    return new Uint8Array(hash(name, view, "buffer") as Uint8Array).buffer;
  }, []);
}
