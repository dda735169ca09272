// A tree-walking interpreter over a union of node types, with environments in maps.

const scale: number = process.argv.length > 2 ? Number(process.argv[2]) : 1;

let seed = 1001;
function random(bound: number): number {
  seed = (Math.imul(seed, 1103515245) + 12345) | 0;
  return (seed >>> 8) % bound;
}

type Expr =
  | { kind: "number"; value: number }
  | { kind: "name"; name: string }
  | { kind: "binary"; op: string; left: Expr; right: Expr }
  | { kind: "if"; test: Expr; then: Expr; otherwise: Expr }
  | { kind: "let"; name: string; value: Expr; body: Expr };

class Environment {
  private values = new Map<string, number>();
  private parent: Environment | null;
  constructor(parent: Environment | null) {
    this.parent = parent;
  }
  define(name: string, value: number): this {
    this.values.set(name, value);
    return this;
  }
  find(name: string): number {
    return this.values.get(name) ?? this.parent?.find(name) ?? 0;
  }
}

const names = ["alpha", "beta", "gamma", "delta"];
function generate(depth: number): Expr {
  if (depth === 0) return random(2) ? { kind: "number", value: random(100) } : { kind: "name", name: names[random(4)] };
  const choice = random(12);
  if (choice === 0) return { kind: "let", name: names[random(4)], value: generate(depth - 1), body: generate(depth - 1) };
  if (choice < 3) return { kind: "if", test: generate(depth - 1), then: generate(depth - 1), otherwise: generate(depth - 1) };
  return { kind: "binary", op: ["+", "-", "*", "<"][random(4)], left: generate(depth - 1), right: generate(depth - 1) };
}

function evaluate(e: Expr, env: Environment): number {
  switch (e.kind) {
    case "number":
      return e.value;
    case "name":
      return env.find(e.name);
    case "if":
      return evaluate(e.test, env) > 0 ? evaluate(e.then, env) : evaluate(e.otherwise, env);
    case "let":
      return evaluate(e.body, new Environment(env).define(e.name, evaluate(e.value, env)));
    case "binary": {
      const a = evaluate(e.left, env), b = evaluate(e.right, env);
      return e.op === "+" ? a + b : e.op === "-" ? a - b : e.op === "*" ? (a * b) % 1009 : a < b ? 1 : 0;
    }
  }
}

const programs = Array.from({ length: 20 }, () => generate(8));
let total = 0;
for (let round = 0; round < 2500 * scale; round++) {
  const globals = new Environment(null).define("alpha", round).define("beta", 3).define("gamma", round % 7);
  for (const program of programs) total += evaluate(program, globals);
}
console.log(`total ${total}`);
