function read() { return `${arguments.length} ${arguments[0]} ${arguments[1]} ${arguments[-0]} ${arguments[0.5]} ${arguments[7]}`; }
console.log(read("a", "b"), read());
function keyed(key) { return arguments[key]; }
console.log(keyed("length", 2), keyed("callee") === keyed, keyed("push"), keyed("1", "one"), keyed(-1));
Array.prototype[7] = "array";
Object.prototype[-1] = "object";
console.log(read(), keyed(-1));
delete Array.prototype[7];

function assigned(a, b) { a = 2; b = 3; return `${arguments[0]} ${arguments[1]}`; }
function written(a) { arguments[0] = 5; return a; }
function called(a) { arguments[1](); return a; }
function later(a) { (() => { a = "inner"; })(); return arguments[0]; }
function twice(a, a) { a = 9; return `${arguments[0]} ${arguments[1]}`; }
function redeclared(a) { function a() {} return typeof arguments[0]; }
function strict(a) { "use strict"; a = 2; return arguments[0]; }
function withRest(a, ...rest) { rest[0] = 0; return `${arguments[1]} ${rest.length}`; }
console.log(assigned(1), written(1), called(1, function () { this[0] = "through this"; }), later(1));
console.log(twice(1, 2), redeclared(1), strict(1), withRest(1, 2, 3));
