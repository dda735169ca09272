class Mine extends Error {}
const error = new Mine("outer", { cause: new Map([[1, { deep: [[2]] }]]) });
console.log(error.cause);
throw error;
