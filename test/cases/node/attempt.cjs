// Prints what a function returns, or the parts of its error that Node documents.
module.exports = function attempt(f, clean = (text) => text) {
  try {
    console.log(clean(require("node:util").inspect(f(), { breakLength: 200 })));
  } catch (error) {
    console.log(clean(`${error.name} ${error.code} ${error.syscall} ${error.message}`));
  }
};
