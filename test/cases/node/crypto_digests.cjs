const crypto = require("crypto");
const attempt = require("./attempt.cjs");
for (const name of ["md5", "sha1", "sha224", "SHA256", "sha-384", "RSA-SHA512"]) {
  const hash = crypto.createHash(name).update("h€").update("00ff", "hex");
  console.log(hash.copy().update(new DataView(new ArrayBuffer(200))).digest("hex"), hash.digest("base64url"));
  console.log(crypto.createHmac(name, "key").update("text").digest("hex"), crypto.createHmac(name, Buffer.alloc(200, 1)).digest("base64"));
}
const spread = new Set(Array.from({ length: 500 }, () => crypto.randomInt(-2, 3)));
for (const step of [
  () => crypto.hash("sha1", "abc"), () => crypto.pbkdf2Sync("secret", "salt", 10, 40, "sha256").toString("hex"),
  () => crypto.createHash("nope"), () => crypto.createHmac("nope", "k"), () => crypto.createHash("md5").update(1),
  () => { const hash = crypto.createHash("md5"); hash.digest(); hash.digest(); },
  () => [crypto.timingSafeEqual(Buffer.from("ab"), Buffer.from("ab")), crypto.timingSafeEqual(Buffer.from("ab"), Buffer.from("ac"))],
  () => crypto.timingSafeEqual(Buffer.from("a"), Buffer.from("ab")), () => [...spread].sort(), () => crypto.randomInt(3, 3), () => crypto.randomInt(1.5), () => crypto.randomBytes(-1),
  () => [crypto.randomBytes(5000).length, crypto.randomBytes(16).equals(crypto.randomBytes(16)), crypto.randomFillSync(new Uint32Array(4), 1, 2).map((n) => n > 0)],
  () => /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(globalThis.crypto.randomUUID()),
  () => globalThis.crypto.getRandomValues(new Float32Array(1)), () => globalThis.crypto.getRandomValues(new Uint8Array(65537)),
]) attempt(step);
require("stream").Readable.from(["a", "b"]).pipe(crypto.createHash("md5")).setEncoding("hex").on("data", async (sum) => {
  console.log(sum, await crypto.subtle.digest("SHA-1", new Uint8Array(1)));
});
