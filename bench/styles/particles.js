// A game loop: entities of several classes, listeners for events, a grid of buckets and a generator.

const scale = process.argv.length > 2 ? Number(process.argv[2]) : 1;

let seed = 1694;
function random(bound) {
  seed = (Math.imul(seed, 1103515245) + 12345) | 0;
  return (seed >>> 8) % bound;
}

class Events {
  listeners = {};
  on(name, listener) {
    (this.listeners[name] ??= []).push(listener);
  }
  emit(name, ...details) {
    for (const listener of this.listeners[name] ?? []) listener(...details);
  }
}

class Entity {
  constructor() {
    this.position = { x: random(1000), y: random(1000) };
    this.velocity = { x: random(21) / 4 - 2.5, y: random(21) / 4 - 2.5 };
    this.health = 20;
  }
  update() {
    for (const axis of ["x", "y"]) {
      this.position[axis] += this.velocity[axis];
      if (this.position[axis] < 0 || this.position[axis] > 1000) this.velocity[axis] *= -1;
    }
  }
}
class Heavy extends Entity {
  update() {
    this.velocity.y += 0.01;
    super.update();
  }
}
class Fading extends Entity {
  age = 0;
  update() {
    if (++this.age > 200) this.health = 0;
    super.update();
  }
}

function* touching(entities) {
  const buckets = new Map();
  for (const entity of entities) {
    const key = Math.floor(entity.position.x / 25) * 100 + Math.floor(entity.position.y / 25), bucket = buckets.get(key) ?? [];
    for (const other of bucket) {
      if (Math.hypot(entity.position.x - other.position.x, entity.position.y - other.position.y) < 8) yield [entity, other];
    }
    bucket.push(entity);
    buckets.set(key, bucket);
  }
}

const events = new Events(), spawn = () => new [Entity, Heavy, Fading][random(3)]();
let entities = Array.from({ length: 2000 }, spawn), collisions = 0, deaths = 0;
events.on("collision", (a, b) => (a.health--, b.health--));
events.on("collision", () => collisions++);
events.on("death", () => deaths++);
for (let frame = 0; frame < 1000 * scale; frame++) {
  for (const entity of entities) entity.update();
  for (const [a, b] of touching(entities)) events.emit("collision", a, b);
  entities = entities.map((entity) => (entity.health > 0 ? entity : (events.emit("death", entity), spawn())));
}
console.log(`collisions ${collisions} deaths ${deaths}`);
