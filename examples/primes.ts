// Counts the primes below a limit. Every value in the loops is a machine integer; see for yourself with
//
//     quince build examples/primes.ts --emit asm --func countPrimes

function countPrimes(limit: number): number {
  const composite = new Uint8Array(limit);
  let count = 0;
  for (let i = 2; i < limit; i++) {
    if (composite[i]) continue;
    count++;
    for (let multiple = i * i; multiple < limit; multiple += i) composite[multiple] = 1;
  }
  return count;
}

const limit = Number(process.argv[2] ?? 10_000_000) | 0;
console.log(`${countPrimes(limit)} primes below ${limit}`);
