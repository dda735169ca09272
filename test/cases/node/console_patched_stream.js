const write = process.stdout.write;
const seen = [];
process.stdout.write = (text) => seen.push(text);
console.log("constant", 1);
console.group();
console.log({ a: 1 });
console.groupEnd();
process.stdout.write = write;
console.log(seen);
