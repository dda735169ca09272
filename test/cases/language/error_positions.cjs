// The line and column of the innermost frame.
function place(f) {
  try { f(); } catch (e) {
    let numbers = "", line = 0;
    for (let i = 0, s = e.stack; i < s.length && line < 2; i++) {
      if (s[i] === "\n") line++;
      else if (s[i] === "/") numbers = "";
      else if (s[i] !== ")") numbers += s[i];
    }
    console.log(numbers);
  }
}
let u, o = { a: 1 }, big = 1n, symbol = Symbol(), frozen = Object.freeze({ a: 1 });
place(() => { return 0, u.name; });
place(() => { return 0, u[1]; });
place(() => { 0, u.name = 1; });
place(() => { 0, u[o.a] = 1; });
place(() => { 0, u.name += 1; });
place(() => { 0, u.name++; });
place(() => { return 0, o.a.b.c; });
place(() => { return 0, o.missing(1); });
place(() => { return 0, u(); });
place(() => { return 0, o["x"](); });
place(() => { return 0, new u(); });
place(() => { return [missing]; });
place(() => { return [big + 1]; });
place(() => { return [+big]; });
place(() => { return [symbol < 1]; });
place(() => { return [1 in u]; });
place(() => { return [o instanceof u]; });
place(() => { return [`a${symbol}`]; });
place(() => { return [dead]; let dead; });
place(() => { const c = 1; return [c = 2]; });
place(() => { "use strict"; return [frozen.a = 2]; });
place(() => { "use strict"; return [delete frozen.a]; });
place(() => { "use strict"; return [missing = 2]; });
place(() => { let { a } = u; });
place(() => { let [a] = u; });
place(() => { for (const x of u); });
place(() => { return [1, ...u]; });
place(() => { throw new Error("thrown"); });
place(() => { return [u`x`]; });
place(() => { class A extends u {} });
place(() => { class A { #p; static f() { return [o.#p]; } } A.f(); });
