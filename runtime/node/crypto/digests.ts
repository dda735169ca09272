// Digests that need no stream.

import type { Buffer } from "../buffer/buffer.ts";
import { coded, invalidArgType, nativeCoded } from "../errors.ts";
import { callBack } from "../fs/deferred.ts";
import { validateFunction, validateInt32, validateString } from "../validate.ts";

//quince:object %modules%.crypto

/** In the order of digest.Algorithm. */
//quince:method %modules%.crypto.getHashes 0 attrs=wec
export function getHashes(): string[] {
  return ["md5", "sha1", "sha224", "sha256", "sha384", "sha512"];
}

/** The number of an algorithm under any of OpenSSL's names for it, or -1. */
export function algorithmOf(name: string): number {
  const exact = getHashes().indexOf(name);
  return exact >= 0 ? exact : getHashes().indexOf(name.toLowerCase().replace("rsa-", "").replace("sha2-", "sha").replace("sha-", "sha"));
}

export function invalidDigest(name: string): Error {
  return nativeCoded(TypeError, "ERR_CRYPTO_INVALID_DIGEST", `Invalid digest: ${name}`);
}

export function viewOf(value: unknown): ArrayBufferView | undefined {
  return ArrayBuffer.isView(value) ? value : value instanceof ArrayBuffer ? new Uint8Array(value) : undefined;
}

/** Text in an encoding that is not known counts as UTF-8. */
export function inputOf(data: unknown, encoding: unknown, name: string): string | ArrayBufferView {
  if (typeof data === "string") return typeof encoding === "string" && $encodingOf(encoding) > 0 ? $encodeText(data, $encodingOf(encoding)) : data;
  if (!ArrayBuffer.isView(data)) throw invalidArgType(name, ["string", "Buffer", "TypedArray", "DataView"], data);
  return data;
}

export function outputOf(sum: Buffer, encoding: unknown): string | Buffer {
  const number = typeof encoding === "string" ? $encodingOf(encoding) : -1;
  return number < 0 ? sum : $decodeBytes(sum, 0, sum.length, number);
}

export function secretOf(value: unknown, name: string): string | ArrayBufferView {
  const secret = typeof value === "string" ? value : viewOf(value);
  if (secret === undefined) throw invalidArgType(name, ["string", "ArrayBuffer", "Buffer", "TypedArray", "DataView"], value);
  return secret;
}

//quince:method %modules%.crypto.hash 3 attrs=wec
export function hash(name: unknown, data: unknown, options: any = "hex"): string | Buffer {
  validateString(name, "algorithm");
  const input = inputOf(data, undefined, "input");
  if (algorithmOf(name) < 0) throw nativeCoded(Error, "ERR_OSSL_EVP_UNSUPPORTED", `Digest method ${name} is not supported`);
  const state = $newHash(algorithmOf(name));
  $updateHash(state, input);
  return outputOf($hashSum(state), typeof options === "object" ? (options.outputEncoding ?? "hex") : options);
}

//quince:method %modules%.crypto.pbkdf2Sync 5 attrs=wec
export function pbkdf2Sync(password: unknown, salt: unknown, rounds: unknown, length: unknown, name: unknown): Buffer {
  validateString(name, "digest");
  const key = secretOf(password, "password");
  const seasoning = secretOf(salt, "salt");
  validateInt32(rounds, "iterations", 1);
  validateInt32(length, "keylen", 0);
  if (algorithmOf(name) < 0) throw invalidDigest(name);
  return $stretchKey($newHash(algorithmOf(name), key), seasoning, rounds, length);
}

//quince:method %modules%.crypto.pbkdf2 6 attrs=wec
export function pbkdf2(password: unknown, salt: unknown, rounds: unknown, length: unknown, name: unknown, callback: unknown): void {
  validateString(typeof name === "function" ? undefined : name, "digest");
  validateFunction(callback, "callback");
  callBack(() => pbkdf2Sync(password, salt, rounds, length, name), callback);
}

function comparable(value: unknown, name: string): ArrayBufferView {
  const view = viewOf(value);
  if (!view) throw nativeCoded(TypeError, "ERR_INVALID_ARG_TYPE", `The "${name}" argument must be an instance of ArrayBuffer, Buffer, TypedArray, or DataView.`);
  return view;
}

//quince:method %modules%.crypto.timingSafeEqual 0 attrs=wec
export function timingSafeEqual(first: unknown, second: unknown): boolean {
  const a = comparable(first, "buf1");
  const b = comparable(second, "buf2");
  if (a.byteLength !== b.byteLength) throw nativeCoded(RangeError, "ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH", "Input buffers must have the same byte length");
  return $sameBytes(a, b);
}

export function alreadyDigested(): Error {
  return coded(Error, "ERR_CRYPTO_HASH_FINALIZED", "Digest already called");
}
