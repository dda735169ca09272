// Once process is handed on, reflection finds all of it.
const find = (object, ...parts) => typeof object[parts.join("")];
console.log(process.argv.length, find(process, "up", "time"), find(process, "listener", "Count"), process.constructor.name);
