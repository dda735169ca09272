const types = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float16Array, Float32Array, Float64Array];
const numbers = [0, -1, 1.5, 2.5, 200, -200, 70000, 2 ** 31, -(2 ** 40) - 3, 1e30, NaN, -Infinity];
for (const To of types) {
  const agree = types.every((From) => {
    const from = new From(Array.from({ length: 600 }, (_, i) => numbers[i % numbers.length]));
    const one = new To(1);
    return new To(from).every((x, i) => ((one[0] = from[i]), Object.is(x, one[0])));
  });
  const list = new To(numbers);
  console.log(To.name, agree, list.join(), list.indexOf(200), list.lastIndexOf(0), list.includes(NaN), new To(100).fill(-1.5, 3, 90).lastIndexOf(0, 89));
}

const bytes = Uint8Array.from({ length: 16 }, (_, i) => i + 1);
new Uint16Array(bytes.buffer).set(bytes.subarray(2, 10));
console.log(bytes.toHex(), bytes.subarray(1).toBase64(), Uint8Array.fromBase64(" /+8 =").toBase64({ alphabet: "base64url", omitPadding: true }));
const long = Uint8Array.from({ length: 1000 }, (_, i) => (i * i) >> 2);
for (const alphabet of ["base64", "base64url"]) {
  const encoded = long.toBase64({ alphabet });
  console.log(encoded.slice(-90), Uint8Array.fromBase64(encoded, { alphabet }).toHex() === long.toHex());
}

const buffer = new ArrayBuffer(8, { maxByteLength: 16 });
const tracking = new Int16Array(buffer, 2).fill(-1);
const fixed = new Uint8Array(buffer, 4, 4);
const view = new DataView(buffer, 1);
buffer.resize(6);
console.log(tracking.length, fixed.length, fixed.byteOffset, view.byteLength);
buffer.resize(12);
view.setFloat32(7, 1.5);
console.log(tracking.join(), fixed.join(), view.getUint32(7, true), view.getBigInt64(1));
console.log(tracking.slice({ valueOf: () => (buffer.resize(4), 0) }).join());
console.log(new Uint8Array(buffer.transfer(6)).join(), buffer.detached, tracking.length, tracking[0]);

// A buffer takes the memory of its length, not of its limit, and its views follow it as it grows.
const growing = Array.from({ length: 100 }, () => new ArrayBuffer(3, { maxByteLength: 2 ** 30 }));
const kept = [];
for (let size = 4; size < 200000; size += size >> 2) {
  growing[0].resize(size);
  for (let i = 0; i < 5; i++) new Uint8Array(growing[0], 1).subarray(1)[size - 3]++;
  kept.push(new Uint8Array(growing[0]), new DataView(growing[0], 2, 2));
}
console.log(kept[0].length, kept[0].reduce((a, b) => a + b), kept[1].getUint16(0), kept.at(-2).indexOf(5, 1000));
console.log(BigUint64Array.of(1n, -1n).indexOf(-1n), BigUint64Array.of(1n, -1n).indexOf(2n ** 64n - 1n));
