const none = {};
const one = { f: () => 1 };
const attempts = [
  () => { for (const x of none.f()); },
  () => { for (const x of one.f()); },
  () => { for (const x of one.f(none.g())); },
  () => { for (const x of new Object()); },
  () => { for (const [a] of [7]); },
  () => { for (const { a } of [null]); },
  () => { const [a] = none.f(); },
  () => [...none.f()],
  () => [1, ...one.f()],
  () => Math.max(1, ...none.f()),
];
for (const attempt of attempts) {
  try {
    attempt();
  } catch (e) {
    console.log(e.message);
  }
}
