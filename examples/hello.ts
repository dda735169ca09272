const who: string = process.argv[2] ?? "world";
console.log(`hello, ${who}`);
