// Literals become machine code, and other expressions are interpreted. Both must give what Node does.
const patterns = [
  /[\w.]+@\w+/g, /ab|abc|b/g, /(a|ab)(c|bcd)?/g, /^(?:a+|b)*$/gm, /\b\w{2,3}\b/g, /\B./gs, /(a*)*b/g, /(?:(a)|b)+/g, /a.*?c/g, /a.+c/gs,
  /(?=(a+))a*b\1/g, /(?<!a)b(?!c)/g, /(?<=a|bc)./g, /(\w)\1/g, /[^a@]+/g, /\s*$/g, /abcabcabc/g, /€|é/gi, /(?:ab){2,}?/g, /a{5,}|c{2}/g,
  /(a?){3}b/g, /\r?\n/g, /[a€]+\W/gy, /\p{L}+/gu, /(?:a|(b))*?@/g, /(b)?c\1/gi,
];

let seed = 7;
const random = (n) => (seed = (Math.imul(seed, 1103515245) + 12345) >>> 0, (seed >>> 8) % n);
const subjects = [];
for (let i = 0; i < 60; i++) {
  const pieces = ["a", "a", "aa", "b", "b", "c", "abc", "abcabc", "@", " ", "\n", "É", i % 3 ? "d" : "€"];
  subjects.push(Array.from({ length: random(i < 40 ? 8 : 30) }, () => pieces[random(pieces.length)]).join(""));
}

function digest(pattern) {
  let hash = 0;
  for (const subject of subjects) {
    for (const c of subject.replace(pattern, (...found) => `<${found.slice(0, -1).map(String)}>`)) hash = (Math.imul(hash, 31) + c.charCodeAt(0)) | 0;
  }
  return hash;
}

for (const pattern of patterns) console.log(String(pattern), digest(pattern), digest(new RegExp(pattern.source, pattern.flags)));
