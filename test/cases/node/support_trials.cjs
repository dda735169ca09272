// Prints what each function returns or throws.
exports.each = (...trials) => {
  for (const trial of trials) {
    let outcome;
    try {
      outcome = trial();
    } catch (error) {
      outcome = `throws ${error.name} ${error.code} ${JSON.stringify(error.message)}`;
    }
    console.log(`${String(trial).slice(6, 70).split("\n")[0]} ->`.replaceAll("%", "%%"), outcome);
  }
};

// A seeded source of whole numbers below a limit.
exports.seeded = (state) => (limit) => {
  state = (Math.imul(state, 1103515245) + 12345) >>> 0;
  return (state >>> 8) % limit;
};

// A short stand-in for a long text.
exports.digest = (text) => {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) >>> 0;
  return hash.toString(36);
};
