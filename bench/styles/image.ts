// Filters on an image in typed arrays: blending, a blur, edges and a histogram.

const scale: number = process.argv.length > 2 ? Number(process.argv[2]) : 1;

let seed = 1309;
function random(bound: number): number {
  seed = (Math.imul(seed, 1103515245) + 12345) | 0;
  return (seed >>> 8) % bound;
}

class Image {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8ClampedArray;
  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.pixels = new Uint8ClampedArray(width * height);
  }
  at(x: number, y: number): number {
    return this.pixels[Math.min(this.height - 1, Math.max(0, y)) * this.width + Math.min(this.width - 1, Math.max(0, x))];
  }
}

function convolve(source: Image, kernel: Float32Array): Image {
  const result = new Image(source.width, source.height);
  for (let y = 0; y < source.height; y++) {
    for (let x = 0; x < source.width; x++) {
      let sum = 0;
      for (let dy = -1; dy <= 1; dy++) {
        for (let dx = -1; dx <= 1; dx++) sum += source.at(x + dx, y + dy) * kernel[(dy + 1) * 3 + dx + 1];
      }
      result.pixels[y * source.width + x] = sum;
    }
  }
  return result;
}

function blend(into: Image, other: Image, share: number): void {
  for (let i = 0; i < into.pixels.length; i++) into.pixels[i] = into.pixels[i] * (1 - share) + other.pixels[i] * share;
}

function median(image: Image): number {
  const counts = new Uint32Array(256);
  for (const value of image.pixels) counts[value]++;
  for (let value = 0, seen = 0; ; value++) if ((seen += counts[value]) * 2 >= image.pixels.length) return value;
}

const blur = Float32Array.from([1, 2, 1, 2, 4, 2, 1, 2, 1], (w) => w / 16), edges = new Float32Array([0, -1, 0, -1, 4, -1, 0, -1, 0]);
let total = 0;
for (let round = 0; round < 100 * scale; round++) {
  const image = new Image(320 + random(8), 240);
  for (let i = 0; i < image.pixels.length; i++) image.pixels[i] = random(256);
  const soft = convolve(image, blur);
  blend(soft, convolve(soft, edges), 0.25);
  total += median(soft) + soft.at(100, 100);
}
console.log(`total ${total}`);
