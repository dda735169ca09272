console.log("before");
const error = new TypeError("outer", { cause: new Error("inner") });
error.code = "E_MINE";
error.list = [1, "a"];
throw error;
