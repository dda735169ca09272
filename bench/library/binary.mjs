// Typed arrays, DataView and text encodings.
import { bytes, integers, opaque, prose, summing, time } from "./timing.mjs";

await time({
  allocate: (n) => () => new Float64Array(n).length,
  elements(n) {
    const a = opaque(new Int32Array(n));
    return () => {
      for (let i = 1; i < a.length; i++) a[i] = a[i - 1] + i;
      return a[n - 1];
    };
  },
  fill(n) {
    const a = new Int32Array(n);
    const b = new Uint8Array(n);
    return () => a.fill(7)[0] + b.fill(1)[0];
  },
  "set and copyWithin"(n) {
    const a = bytes(n);
    const b = bytes(n);
    return () => {
      a.set(b);
      return a.copyWithin(1, 0)[1];
    };
  },
  slice(n) {
    const a = bytes(n);
    return () => a.slice(1).length;
  },
  subarray(n) {
    const a = bytes(n);
    return summing(a, (_, i) => a.subarray(i).length);
  },
  convert(n) {
    const a = integers(n);
    const b = bytes(n);
    return () => new Int32Array(a).length + new Float32Array(b).length;
  },
  sort(n) {
    const a = Float64Array.from(integers(n));
    return () => a.toSorted()[0];
  },
  indexOf(n) {
    const a = new Uint8Array(n);
    return () => a.indexOf(1);
  },
  "map and reduce"(n) {
    const a = bytes(n);
    return () => a.map((x) => x + 1).reduce((sum, x) => sum + x, 0);
  },
  DataView(n) {
    const view = opaque(new DataView(new ArrayBuffer(n * 8)));
    return () => {
      let sum = 0;
      for (let i = 0; i < n; i++) { view.setUint32(i * 8, i); view.setFloat32(i * 8 + 4, i, true); sum += view.getUint16(i * 8 + 2) + view.getUint8(i * 8); }
      return sum;
    };
  },
  base64(n) {
    const a = bytes(n);
    return () => Uint8Array.fromBase64(a.toBase64()).length;
  },
  hex(n) {
    const a = bytes(n);
    return () => Uint8Array.fromHex(a.toHex()).length;
  },
  "atob and btoa"(n) {
    const s = prose(n);
    return () => atob(btoa(s)).length;
  },
  "TextEncoder and TextDecoder"(n) {
    const s = prose(n, "é");
    const encoder = new TextEncoder();
    const decoder = new TextDecoder();
    return () => decoder.decode(encoder.encode(s)).length;
  },
});
