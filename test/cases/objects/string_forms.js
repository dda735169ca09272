// Strings built by appending, prepending, doubling and slicing keep their characters, whatever form
// they take and however their older versions are used afterwards.
let seed = 7;
function random(n) {
  seed = (seed * 1103 + 12345) % 1000003;
  return seed % n;
}
function hash(s) {
  let h = s.length;
  for (let i = 0; i < s.length; i++) h = (h * 31 + s.charCodeAt(i)) % 1000000007;
  return h;
}
const pieces = ["", "a", "é", "\0", "abcde", "abcdef", "0123456789".repeat(3), "x".repeat(300), "€", "😀 wide text"];
for (let round = 0; round < 12; round++) {
  const pool = ["", "", "", ""], table = {};
  let digest = 0;
  for (let step = 0; step < 1500; step++) {
    const i = random(4), s = pool[i], other = pool[random(4)], piece = pieces[random(round % 2 ? 10 : 8)];
    switch (random(16)) {
      case 0: pool[i] = piece + s; break;
      case 1: pool[i] = s.length + other.length < 5000 ? s + other : piece; break;
      case 2: pool[i] = other.slice(random(8), random(4) ? other.length : random(30)); break;
      case 3: pool[random(4)] = `${s}${step}${piece}`; break;
      case 4: digest = (digest + hash(s)) % 1000000007; break;
      case 5: digest += (s < other) + 2 * (s === other) + 4 * (s + piece === other + piece); break;
      case 6: digest += table[s.slice(-9)] = (table[s.slice(-9)] ?? 0) + 1; break;
      case 7: digest += table[s] = (table[s] ?? 0) + 1; break;
      default: pool[i] += piece;
    }
  }
  console.log(digest + " " + hash(pool[0]) + " " + hash(pool[3]) + " " + Object.keys(table).length);
}
try {
  for (let s = "0123456789"; ;) s += s;
} catch (error) {
  console.log(error.name + ": " + error.message);
}
