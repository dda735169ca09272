console.log(process.exitCode);
for (const code of ["text", 1.5, {}]) {
  try {
    process.exitCode = code;
  } catch (e) {
    console.log(e.name);
  }
}
process.exitCode = "3";
console.log(process.exitCode);
for (let i = 0; i < 40; i++) console.log(i);
try {
  process.exit();
} finally {
  console.log("not reached");
}
