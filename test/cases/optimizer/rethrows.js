// A handler that only throws again is dropped, unless the next one uses what it caught.
function run(fail) {
  let kept = "nothing";
  try {
    try { fail(); } catch (error) { kept = error; throw error; }
  } catch { return kept; }
}
console.log(run(JSON.parse("0") || (() => { throw "thrown"; })), run(() => {}));
function retry(n) {
  let failures = 0;
  for (;;) {
    try { return JSON.parse(n-- > 0 ? "{" : "1") + failures; } catch { failures++; }
  }
}
console.log(retry(3));
