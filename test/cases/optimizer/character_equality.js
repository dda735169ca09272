// Two characters are compared by their codes. A read that finds none gives undefined, which equals only itself.
const texts = ["", "ab", "aé€\uffff", "a long enough text to be a cell: €".slice(3), "left half of a rope, " + process.argv.length + " and the right"];
const keys = [0, -0, 1, 2, 3, -1, 0.5, NaN, 30, 2 ** 32, Infinity];
function matches(a, b) {
  let marks = "";
  for (const i of keys) for (const j of keys) marks += a[i] === b[j] ? "=" : a[i] !== b[j] ? "." : "?";
  return marks;
}
for (const a of texts) for (const b of texts) console.log(matches(a, b));
let text = "abc", i = 0;
console.log(text[i] === (text = "xbc", text)[i], text[i++] === text[i++], text[i] === text[i++]);
// A code that is missing is NaN, which equals nothing.
function codeMatches(a, b) {
  let marks = "";
  for (let i = -1; i < 5; i++) for (let j = -1; j < 5; j++) marks += a.charCodeAt(i) === b.charCodeAt(j) ? "=" : ".";
  return marks;
}
for (const a of texts) for (const b of texts) console.log(codeMatches(a, b));
