// Long chains of comparisons, which become jump tables, on each form that a value may have.
const hide = (x) => ((globalThis.hidden = [x]), globalThis.hidden[0]);
function any(x, n = 0) {
  switch (x) {
    case 0: return "zero"; case 1: case 2: case 3: return "few"; case 4: n = 40; case 5: n++; break; case 2: return "again";
    case 6: n = 6; break; case 7: n = 7; break; case -1: return "minus"; case 1000: return "far";
    case 2147483647: return "top"; case -2147483648: return "bottom"; default: n = -5;
  }
  return n;
}
const doubles = Float64Array.of(0, -0, 1, 2, 2.5, 4, 5, 6, 7, 8, -1, -2, 1000, 2147483647, 2147483648, -2147483648, -2147483649, 4294967296, 4294967297, NaN, Infinity);
const others = ["1", true, null, undefined, 1n, [1], Symbol.iterator];
console.log([...doubles, ...Int32Array.from(doubles), ...others].map((x) => hide(any)(x)).join());

const ofDouble = (x) => (x === 0 ? "a" : x === 1 ? "b" : x === 2 ? "c" : x === 4 ? "d" : x === 5 ? "e" : x === 2147483647 ? "f" : x === -2147483648 ? "g" : x === 2.5 ? "h" : "-");
const ofWord = (x) => (x === 0 ? "a" : x === 1 ? "b" : x === 4294967295 ? "c" : x === 4 ? "d" : x === 2147483648 ? "e" : x === 2147483647 ? "f" : x === 4294967294 ? "g" : "-");
let text = "";
for (let i = 0; i < doubles.length; i++) text += ofDouble(doubles[i]) + ofWord(doubles[i] >>> 0);
console.log(text);

function ofText(c) {
  switch (c) {
    case "a": case "e": case "i": case "o": case "u": return 1; case "b": return 2; case "c": return 3; case "d": return 4; case "": return 5; case "ab": return 6; case "\xff": return 7;
    default: return 0;
  }
}
console.log([..."abcdefu\xff\u0161", "", "ab", "abc", "a\0", "\u0161a".slice(1), 97, undefined].map((c) => hide(ofText)(c)).join(""));

// A scanner's position is guessed to be an integer, and its codes are boxed on each path.
function scanner(source, at) {
  const unit = () => source.charCodeAt(at), point = () => source.codePointAt(at);
  return hide(() => { const found = []; for (let n = 0; n < 7; n++, at++) found.push(unit(), point(), unit() === 97, point() === 0x1f600); return found.join(" "); });
}
for (const at of [0, -1, 0.5, "1", undefined, 2147483645]) console.log(scanner("a\u{1f600}\ud83db\ud83d", at)());
