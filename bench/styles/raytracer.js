// A ray tracer in the style of old scripts: constructors, prototypes and fresh vectors everywhere.

const scale = process.argv.length > 2 ? Number(process.argv[2]) : 1;

let seed = 1386;
function random(bound) {
  seed = (Math.imul(seed, 1103515245) + 12345) | 0;
  return (seed >>> 8) % bound;
}

function Vector(x, y, z) {
  this.x = x;
  this.y = y;
  this.z = z;
}
Vector.prototype.plus = function (v) { return new Vector(this.x + v.x, this.y + v.y, this.z + v.z); };
Vector.prototype.minus = function (v) { return new Vector(this.x - v.x, this.y - v.y, this.z - v.z); };
Vector.prototype.times = function (k) { return new Vector(this.x * k, this.y * k, this.z * k); };
Vector.prototype.dot = function (v) { return this.x * v.x + this.y * v.y + this.z * v.z; };
Vector.prototype.unit = function () { return this.times(1 / Math.sqrt(this.dot(this))); };

function Sphere(centre, radius, shine) {
  this.centre = centre;
  this.radius = radius;
  this.shine = shine;
}
Sphere.prototype.distance = function (ray) {
  var offset = this.centre.minus(ray.start), along = offset.dot(ray.direction);
  var square = this.radius * this.radius - offset.dot(offset) + along * along;
  return along < 0 || square < 0 ? null : along - Math.sqrt(square);
};
Sphere.prototype.normal = function (point) { return point.minus(this.centre).unit(); };

function Floor(shine) {
  this.shine = shine;
}
Floor.prototype.distance = function (ray) { return ray.direction.y >= 0 ? null : -ray.start.y / ray.direction.y; };
Floor.prototype.normal = function () { return new Vector(0, 1, 0); };

var things = [new Floor(0.3)], light = new Vector(-3, 8, -2);
for (var i = 0; i < 12; i++) things.push(new Sphere(new Vector(random(80) / 10 - 4, 0.5 + random(20) / 10, 4 + random(50) / 10), 0.6, random(8) / 10));

function nearest(ray) {
  var best = null;
  for (var i = 0; i < things.length; i++) {
    var distance = things[i].distance(ray);
    if (distance !== null && distance > 1e-6 && (best === null || distance < best.distance)) best = { thing: things[i], distance: distance };
  }
  return best;
}

function trace(ray, depth) {
  var hit = nearest(ray);
  if (!hit) return 0.1;
  var point = ray.start.plus(ray.direction.times(hit.distance)), normal = hit.thing.normal(point), toLight = light.minus(point).unit();
  var brightness = nearest({ start: point, direction: toLight }) ? 0 : Math.max(0, normal.dot(toLight));
  if (depth === 0) return brightness;
  var reflected = ray.direction.minus(normal.times(2 * normal.dot(ray.direction)));
  return brightness + hit.thing.shine * trace({ start: point, direction: reflected }, depth - 1);
}

var side = Math.ceil(1000 * Math.sqrt(scale)), total = 0;
for (var y = 0; y < side; y++) {
  for (var x = 0; x < side; x++) total += trace({ start: new Vector(0, 1.5, 0), direction: new Vector(x / side - 0.5, 0.4 - y / side, 1).unit() }, 3);
}
console.log("light " + total.toFixed(4));
