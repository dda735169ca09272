function attempt(f) {
  try {
    return f();
  } catch {
    return "failed";
  } finally {
    console.log("done");
  }
}
console.log(attempt(null));
