// Every operator on every pair of a set of awkward values, through sites that can prove nothing.
const values = [0, -0, 1, -1, 2, 31, 32, 2147483647, -2147483648, 4294967295, 0.5, -1.5, 1e21, NaN, Infinity, "", "0", "1", " 12 ",
  "abc", "abd", "0x10", "€", true, false, null, undefined, {}, { valueOf: () => 3 }, Object("1"), 0n, 1n, -3n, 40n, Symbol.iterator];
const operators = {
  "+": (a, b) => a + b, "-": (a, b) => a - b, "*": (a, b) => a * b, "/": (a, b) => a / b, "%": (a, b) => a % b, "**": (a, b) => a ** b,
  "&": (a, b) => a & b, "|": (a, b) => a | b, "^": (a, b) => a ^ b, "<<": (a, b) => a << b, ">>": (a, b) => a >> b, ">>>": (a, b) => a >>> b,
  "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b,
  "==": (a, b) => a == b, "===": (a, b) => a === b, is: Object.is,
  neg: (a) => -a, plus: (a) => +a, "~": (a) => ~a, "!": (a) => !a, "++": (a) => ++a, "--": (a) => --a, typeof: (a) => typeof a, text: (a) => `${a}`,
};
for (const name in operators) {
  let digest = 0;
  for (const a of values) {
    for (const b of values) {
      let text;
      try {
        const result = operators[name](a, b);
        text = typeof result + (Object.is(result, -0) ? "-0" : result);
      } catch (error) {
        text = error.name;
      }
      for (let i = 0; i < text.length; i++) digest = (digest * 31 + text.charCodeAt(i)) % 1000000007;
    }
  }
  console.log(name + " " + digest);
}
