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

// A loop's twin leaves with the result of an operation that has a handler.
function first(attempts) {
  const errors = [];
  for (const attempt of attempts) try { return attempt(); } catch (error) { errors.push(error); }
  return errors.length;
}
const hidden = (x) => new WeakRef(x).deref(), fails = () => { throw 1; };
const holey = [fails];
holey[2] = () => "third";
for (const attempts of [[fails, () => "second"], holey, new Set([fails])]) console.log(first(hidden(attempts)));
