// node:buffer and node:string_decoder.
import { StringDecoder } from "node:string_decoder";
import { bytes, integers, prose, summing, time } from "./timing.mjs";

await time({
  ASCII(n) {
    const s = prose(n);
    return () => Buffer.from(s).toString().length;
  },
  "UTF-8"(n) {
    const s = prose(n, "Ж");
    return () => Buffer.from(s).toString().length + Buffer.byteLength(s);
  },
  base64(n) {
    const b = Buffer.from(bytes(n));
    return () => Buffer.from(b.toString("base64"), "base64").length;
  },
  hex(n) {
    const b = Buffer.from(bytes(n));
    return () => Buffer.from(b.toString("hex"), "hex").length;
  },
  "alloc and concat"(n) {
    const b = Buffer.from(bytes(n));
    return () => Buffer.concat([b, Buffer.alloc(n), b]).length;
  },
  "compare and indexOf"(n) {
    const a = Buffer.from(prose(n));
    const b = Buffer.from(a);
    return () => a.compare(b) + a.equals(b) + a.indexOf("foxes");
  },
  numbers(n) {
    const b = Buffer.alloc(n * 4);
    return summing(integers(n), (x, i) => b.writeUInt32BE(x, i * 4) + b.readUInt16LE(i * 4));
  },
  StringDecoder(n) {
    const b = Buffer.from(prose(n, "Ж"));
    const decoder = new StringDecoder();
    return () => (decoder.write(b.subarray(0, n)) + decoder.end(b.subarray(n))).length;
  },
});
