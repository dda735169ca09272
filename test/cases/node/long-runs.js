// Inputs of every length round the blocks that vector code takes, with a troublesome character at every position.
const { createHash, createHmac } = require("node:crypto");

let seed = 1;
const random = (bound) => (seed = (Math.imul(seed, 1103515245) + 12345) >>> 1) % bound;
const randomBytes = (length) => Buffer.from(Array.from({ length }, () => random(65521)));

function summary(name, produce) {
  let sum = 0;
  produce((result) => {
    for (const c of `${result};`) sum = (Math.imul(sum, 31) + c.codePointAt(0)) | 0;
  });
  console.log(name, sum);
}

function attempt(f) {
  try {
    return f();
  } catch (error) {
    return error.name;
  }
}

for (const algorithm of ["sha1", "sha224", "sha256"]) {
  summary(algorithm, (note) => {
    for (let length = 0; length < 400; length += 7) {
      const bytes = randomBytes(length);
      note(createHash(algorithm).update(bytes.subarray(0, 3)).update(bytes.subarray(3)).digest("hex"));
      note(createHmac(algorithm, bytes).update(bytes).digest("hex"));
    }
  });
}

for (const encoding of ["base64", "base64url"]) {
  summary(encoding, (note) => {
    for (let length = 0; length < 80; length++) {
      const text = randomBytes(length).toString(encoding);
      const room = Buffer.alloc(40, 1);
      note([text, Buffer.from(text, encoding).join(), room.write(text, encoding), room.join()]);
    }
    const text = randomBytes(48).toString(encoding);
    for (let code = 0; code < 256; code++) {
      const at = random(text.length);
      const spoilt = text.slice(0, at) + String.fromCharCode(code) + text.slice(at + 1);
      const room = new Uint8Array(60).fill(1);
      note(attempt(() => Uint8Array.fromBase64(spoilt, { alphabet: encoding })));
      note([attempt(() => room.setFromBase64(spoilt, { alphabet: encoding }).written), room]);
      note([attempt(() => atob(spoilt)), code === 61 || Buffer.from(spoilt, encoding).join()]);
    }
  });
}

for (const [odd, start] of [["é", ""], ["é", "Ж"], ["Ж", ""], ["€", ""], ["😀", ""], ["\ud800", ""], ['"', ""], ["\n", ""], ["\x7f", ""]]) {
  summary(JSON.stringify(start + odd), (note) => {
    for (let before = 0; before < 36; before++) {
      for (const after of [0, 1, 7, 15, 16, 17, 33]) {
        const text = `${start}${"a".repeat(before)}${odd}${"b".repeat(after)}${odd.repeat(random(9))}`;
        const room = Buffer.alloc(before + random(40), 1);
        note([Buffer.byteLength(text), Buffer.from(text).join(), Buffer.from(text).toString(), room.write(text), room.join(), JSON.stringify(text)]);
      }
    }
  });
}
