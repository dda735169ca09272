const names: string[] = ["Ada", "Grace"];
const greet = (name: string): string => `Hello, ${name}`;
console.log(names.map(greet).join("\n"));
