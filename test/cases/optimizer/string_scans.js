// Loops that read a string throughout find its characters once, whatever form it has.
function codes(s) {
  let hash = 0;
  for (let i = 0; i < s.length; i++) hash = (hash * 31 + s.charCodeAt(i)) | 0;
  return hash;
}
function beyond(s) {
  const seen = [];
  for (let i = -1; i <= s.length; i++) seen.push([s.charCodeAt(i), s.codePointAt(i), s.charAt(i), s[i]]);
  return seen.slice(0, 3).concat(seen.slice(-3));
}
function reversed(s) {
  let out = "";
  for (let i = 0; i < s.length; i++) out = s[i] + out;
  return out;
}
function same(a, b) {
  let n = 0;
  for (let i = 0; i < a.length; i++) for (let j = 0; j < b.length; j++) if (a[i] === b[j]) n++;
  return n;
}
function replaced(s, other) {
  let sum = 0;
  for (let i = 0; i < s.length; i++) {
    sum += s.charCodeAt(i);
    if (i === 2) s = other;
  }
  return sum;
}
function appended(s) {
  let longer = s, sum = 0;
  for (let i = 0; i < s.length; i++) {
    longer += i % 7 === 6 ? "€" : "x";
    sum += s.charCodeAt(i) + longer.charCodeAt(i + 1);
  }
  return sum;
}
function grown(piece, count) {
  let s = "";
  for (let i = 0; i < count; i++) s += piece + i;
  return s;
}

const forms = () => [
  "", "a", "abcde", "é€", "plain Latin-1 téxt", "wide € text \u{1F600}", "\u{1F600}\u{1F601}",
  grown("ab", 40), grown("€", 40), grown("x", 90) + grown("y", 90), grown("x", 90) + grown("€", 90),
  grown("slice", 60).slice(17, 300), grown("€lice", 60).slice(17, 300), grown("k", 9).substring(1, 9),
];
for (const s of forms()) console.log(codes(s), codes(reversed(s)));
for (const s of forms()) console.log(JSON.stringify(beyond(s)));
console.log(forms().map((s) => same(s, forms()[s.length % 14])).join());
console.log(forms().map((s) => replaced(s, "other € string")).join());
console.log(forms().map(appended).join());

// Pieces of every small size are joined a word at a time.
const letters = "abcdefghijklmnopqrstuvwxyzé";
let joined = 0;
for (let a = 0; a < 20; a++) {
  for (let b = 0; b < 20; b++) {
    const text = letters.slice(0, a) + letters.slice(27 - b);
    joined = (joined * 7 + codes(text) + codes(`${text}€`) + text.length) | 0;
  }
}
console.log(joined);

function counter(text) {
  return (wanted) => {
    let n = 0;
    for (let i = 0; i < text.length; i++) if (text.charCodeAt(i) === wanted || text[i] === "€") n++;
    return n;
  };
}
console.log(forms().map(counter).map((count) => count(120) + count(97)).join());
const lookalike = { length: 3, 0: "€", charCodeAt: () => 120 };
console.log(JSON.parse('["xx€", "a long text with an x", ""]').concat([lookalike]).map((text) => counter(text)(120)).join());
