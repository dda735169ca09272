console.log();
console.log(1);
console.log(-0, 2n, Symbol("three"), null);
console.log(1, 2, 3, 4, 5);
const log = [console.log][process.argv.length - 2];
log("é", "ünï", "€", "\u{1F600}", "\ud800", undefined, true, 1.5);
let rope = "a rope that is longer than the shortest: ";
for (let i = 0; i < 3; i++) rope = i + rope + i;
log(rope);
