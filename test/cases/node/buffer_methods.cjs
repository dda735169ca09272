const buffer = require("buffer");
const { StringDecoder } = require("node:string_decoder");
const { each, seeded, digest } = require("./support_trials.cjs");
const abc = () => Buffer.from("abcabc");
each(
  () => Buffer.from([1, 256, -1, "2", 1.9]), () => Buffer.from(new Uint16Array([258])), () => Buffer.from({ length: 2, 0: 1 }), () => Buffer.from(abc().toJSON()),
  () => Buffer.from(Object("é")), () => Buffer.from({ [Symbol.toPrimitive]: () => "ff" }, "hex"), () => Buffer.from(new Uint8Array([1, 2, 3]).buffer, 1, 1),
  () => Buffer.from(1), () => Buffer.from(null), () => Buffer.from("a", "x"), () => Buffer.from(new ArrayBuffer(2), 3), () => Buffer.from(new ArrayBuffer(2), 1, 3),
  () => Buffer.of(1, 2), () => Buffer.copyBytesFrom(new Uint16Array([1, 2, 3]), 1, 1), () => Buffer.alloc(5, "ab"), () => Buffer.alloc(3, "aGk=", "base64"), () => Buffer.alloc(2, 257),
  () => Buffer.alloc(-1), () => Buffer.alloc("a"), () => Buffer.alloc(1.5), () => Buffer.alloc(NaN), () => Buffer.allocUnsafe(3).length,
  () => Buffer.concat([abc(), new Uint8Array(1)]), () => Buffer.concat([abc()], 2), () => Buffer.concat([abc()], 8), () => Buffer.concat([1]), () => Buffer.concat("a"),
  () => ["utf8", "ucs2", "latin1", "hex", "base64", "x"].map((e) => Buffer.byteLength("é😀ab==", e)), () => Buffer.byteLength(1), () => Buffer.byteLength(new ArrayBuffer(3)),
  () => ["UTF-8", "binary", "", "utf", 1].map(Buffer.isEncoding), () => [Buffer.isBuffer(abc()), Buffer.isBuffer(new Uint8Array()), abc() instanceof Uint8Array, abc().constructor.name],
  () => abc().toString("x"), () => abc().toString(null), () => [abc().toString(undefined, -1, 2), abc().toString("hex", 1.5, "3"), abc().toString("utf8", 9), `${abc()}`, JSON.stringify(abc())],
  () => { const b = abc(); b.slice(1, -1).subarray(1).fill(0); return b; }, () => abc().subarray(2).byteOffset - abc().subarray(2).parent.byteLength < 0, () => [abc().map((x) => x + 1), abc().filter((x) => x > 98), abc().reverse()],
  () => { const b = abc(); return [b.copy(b, 1, 0, 4), b, b.copy(b, 9), b.copy(b, 4, 1)]; }, () => abc().copy(1), () => abc().copy(abc(), -1), () => abc().copy(abc(), 0, 7), () => abc().copy(abc(), 0, 0, -1),
  () => [abc().compare(Buffer.from("b")), abc().compare(abc(), 3, 6, 0, 3), abc().compare(abc(), 1, 1), Buffer.compare(abc(), Buffer.from("abc")), abc().equals(abc())],
  () => abc().compare(abc(), 0, 9), () => abc().equals("a"), () => Buffer.compare(abc(), 1),
  () => [abc().indexOf("c"), abc().indexOf("ca", -4), abc().indexOf(355), abc().indexOf("", 9), abc().indexOf("63", "hex"), abc().lastIndexOf("ab"), abc().lastIndexOf("a", -9), abc().includes("cb"), abc().indexOf("c", 3, 5)],
  () => Buffer.from("\u6100\u0062a", "ucs2").indexOf("a", 0, "ucs2"), () => abc().indexOf({}),
  () => [abc().fill("é", 1, 4), abc().fill(""), abc().fill(true), abc().fill(Buffer.of(1, 2), 1), abc().fill("0102", "hex")], () => abc().fill("zz", "hex"), () => abc().fill(Buffer.alloc(0)), () => abc().fill("a", 0, 9), () => abc().fill("a", -1),
  () => { const b = abc(); return [b.write("😀😀"), b.write("x", 5), b.write("ff", "hex"), b.write("yyy", 1, 2, "ucs2"), b.write("z", 3, "latin1"), b]; }, () => abc().write("a", 7), () => abc().write(1), () => abc().write("a", 0, 1, "x"),
  () => [Buffer.from("0123456789").swap16(), Buffer.from("0123456789ab").swap32(), Buffer.from("01234567").swap64()].join(), () => abc().swap32(), () => [abc().hexSlice(1, 2), abc().utf8Write("é", 5), abc().latin1Slice()],
  () => abc().readDoubleLE(), () => abc().readInt32LE(3), () => abc().readInt8(0.5), () => abc().readInt8("0"), () => abc().readIntLE(0, 7), () => abc().readIntLE(undefined, 1), () => abc().readUintBE(0),
  () => abc().writeInt8(200), () => abc().writeUInt32LE(-1), () => abc().writeIntLE(2 ** 47, 0, 6), () => abc().writeUIntLE(2 ** 47, 0, 5), () => [abc().writeUInt8(NaN), abc().writeUInt8("7", 1), abc().writeInt16BE(-1.5)],
  () => Buffer.alloc(8).writeBigInt64LE(2n ** 63n), () => Buffer.alloc(8).writeBigUInt64LE(-1n), () => Buffer.alloc(8).writeBigUInt64LE(1),
  () => ["YQ==YQ==", "Y Q*=\nYWJj", "=YWJj", "YWJjY", "-_+/", "YW\u014aj"].map((s) => Buffer.from(s, "base64")), () => ["6", "616g61", "AbCd", "6\u0131"].map((s) => Buffer.from(s, "hex")),
  () => [atob(" YW\nJj "), atob("/w"), btoa("é"), btoa(1)], () => atob("a"), () => atob("*"), () => atob("YQ="), () => atob(), () => btoa("Ā"),
  () => [buffer.isUtf8(Buffer.from("é\ufffd")), buffer.isUtf8(Buffer.of(0xed, 0xa0, 0x80)), buffer.isAscii(abc()), buffer.transcode(Buffer.from("é€"), "utf8", "latin1"), buffer.constants],
  () => [new TextEncoder().encode("é\ud800"), new TextEncoder().encodeInto("a😀", new Uint8Array(4)), new TextEncoder(), new TextDecoder("latin1")], () => new TextDecoder("x"), () => new TextDecoder().decode(1),
  () => [new TextDecoder().decode(Buffer.from("\ufeffa")), new TextDecoder("utf8", { ignoreBOM: true }).decode(Buffer.from("\ufeffa")).length, new TextDecoder().decode()], () => new TextDecoder("utf8", { fatal: true }).decode(Buffer.of(255)),
  () => { const d = new StringDecoder(); return [d.write(Buffer.of(0xe2, 0x82)), d.lastNeed, d.lastTotal, d.end(), d.encoding]; }, () => new StringDecoder("x"), () => new StringDecoder().write(1),
);

const below = seeded(2);
const bytes = (size, choices) => Buffer.from(Array.from({ length: size }, () => (choices ? choices[below(choices.length)] : below(256))));
const awkward = [0x41, 0, 0xc3, 0xa9, 0xe2, 0x82, 0xac, 0xf0, 0x9f, 0x98, 0x80, 0xd8, 0xdc, 0xed, 0xff];
const report = (name, make) => console.log(name, process.argv[2] ? Array.from({ length: 200 }, () => JSON.stringify(make())).join("\n") : digest(JSON.stringify(Array.from({ length: 200 }, make))));
for (const encoding of ["utf8", "utf16le", "latin1", "ascii", "base64", "base64url", "hex"]) {
  report(encoding, () => {
    const text = bytes(below(40), below(2) ? awkward : undefined).toString(encoding);
    const room = Buffer.alloc(below(30));
    return [text, Buffer.from(text, encoding).toString("hex"), Buffer.byteLength(text, encoding), room.write(text, encoding), room.toString("hex")];
  });
  report(`${encoding} in pieces`, () => {
    const decoder = new StringDecoder(encoding);
    return Array.from({ length: 6 }, () => decoder.write(bytes(below(4), awkward))).join("") + decoder.end();
  });
}
for (const label of ["utf-8", "utf-16le", "utf-16be", "windows-1252"]) {
  report(label, () => {
    const decoder = new TextDecoder(label);
    return Array.from({ length: 6 }, () => decoder.decode(bytes(below(4), awkward), { stream: true })).join("") + decoder.decode();
  });
}
report("search", () => {
  const [whole, part, from] = [bytes(below(60), [1, 2]), bytes(1 + below(5), [1, 2]), below(70) - 20];
  return [whole.indexOf(part, from), whole.lastIndexOf(part, from), whole.indexOf(part[0], from)];
});
for (const name of Object.keys(Buffer.prototype).filter((key) => key.startsWith("read")).sort()) {
  const [source, target, offset, size] = [bytes(12), Buffer.alloc(12), below(4), 1 + below(6)];
  const value = source[name](offset, size);
  console.log(name, value, target[name.replace("read", "write")](value, offset, size), target.toString("hex"));
}
