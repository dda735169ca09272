const show = (...values) => console.log(JSON.stringify(values));
const attempt = (f) => { try { show(f()); } catch (e) { console.log(`${e.name}: ${e.message}`); } };

// Searching agrees with a plain loop at every length and alignment, in both widths.
let seed = 1, searches = 0, wrong = 0;
const random = (n) => (seed = (Math.imul(seed, 1103515245) + 12345) >>> 0, (seed >>> 8) % n);
const word = (letters, n) => Array.from({ length: n }, () => letters[random(letters.length)]).join("");
for (const letters of ["ab", "abcdefghijklmnop\0", "a\u0161\u6100\0"]) {
  for (let n = 0; n < 90; n++) {
    const s = word(letters, n + 3).slice(random(4)), needle = word(letters, random(4)), from = random(s.length + 1);
    const places = [];
    for (let i = 0; i + needle.length <= s.length; i++) if (s.substr(i, needle.length) === needle) places.push(i);
    if (s.indexOf(needle, from) !== (places.find((i) => i >= from) ?? -1)) wrong++;
    if (s.lastIndexOf(needle, from) !== (places.findLast((i) => i <= from) ?? -1)) wrong++;
    if (s.startsWith(needle, from) !== places.includes(from) || s.split(needle).join(needle) !== s) wrong++;
    searches += places.length;
  }
}
show(searches, wrong);
const hard = "a".repeat(3000) + "b" + "a".repeat(3000);
show(("a".repeat(200000) + hard).indexOf(hard), "a".repeat(200000).includes(hard));

show("ab".repeat(0), "ab".repeat(2), "€b".repeat(2), "abc".repeat(5000).slice(-4), "x".padStart(6, "abc"), "x".padEnd(3), "x".padEnd(9, ""));
show("Hello, World@[`{".toUpperCase(), "Hello, World@[`{".toLowerCase(), "aZ".toUpperCase(), "straße ÿ".toUpperCase(), "ΟΔΟΣ İ".toLowerCase());
show(" \n a b\u00a0\ufeff".trim(), " a ".trimStart(), " a ".trimEnd(), "a\ud800b".toWellFormed(), "😀".isWellFormed(), [..."a😀\ud800"]);
show("a,b,,c".split(",", 3), "abc".split(""), "".split(""), "".split(","), "ab".split(), "a--b".split("--"));
show("abab".replace("b", "[$&$`$'$$$1]"), "abab".replaceAll("b", (m, at) => m + at), "ab".replaceAll("", "-"), "x".link('"'));
show("é".normalize("NFD").length, "ﬁ".normalize("NFKC"), String.raw`a${1}\n`, String.fromCodePoint(0x1f600, 97), String(Symbol("s")));

const names = ["b", "a", "A", "á", "Á", "B", "ab", "a b", "a-b", "a_b", "a1", "a10", "a2", "æ", "af", "ß", "ss", "st", "ø", "o", "p", "Ł", "l", "é", "e", "z", "", "й", "и", "к", "α", "$", "中"];
for (const options of [undefined, { numeric: true }, { sensitivity: "base" }, { sensitivity: "case" }, { caseFirst: "upper" }, { ignorePunctuation: true }]) {
  console.log(names.toSorted((a, b) => a.localeCompare(b, "en-US", options)).join("|"));
}

attempt(() => "a".repeat(-1));
attempt(() => "a".padStart(2 ** 30));
attempt(() => "a".includes(/a/));
attempt(() => "a".replaceAll(/a/, ""));
attempt(() => "".trimStart.call(null));
attempt(() => "a".localeCompare("b", "_"));

show(encodeURIComponent("a é/😀~"), encodeURI("a é/?#"), decodeURI("%2f%41%C3%a9"), decodeURIComponent("%2f%F0%9F%98%80"), escape("a é€@"), unescape("%u20AC%e9%u1%"));
for (const bad of ["%", "%C0%80", "%ED%A0%80", "%E2%82", "%80", "%C3A9"]) attempt(() => decodeURIComponent(bad));
attempt(() => encodeURI("\ud800"));
