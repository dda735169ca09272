// The shortest edit between two lists of lines, by Myers's O(ND) algorithm.

/** 1 for a line that only the first list has, -1 for one that only the second has, and 0 for a common one. */
export type Edit = [side: number, line: string];

/** Under ignoreCommas, lines that differ by a final comma are the same. */
export function difference(a: ArrayLike<string>, b: ArrayLike<string>, ignoreCommas: boolean): Edit[] {
  const same = (x: string, y: string): boolean => x === y || (ignoreCommas && Math.abs(x.length - y.length) === 1 && (`${x},` === y || x === `${y},`));
  // rounds[d][i] is the furthest x that d edits reach on diagonal x - y = 2i - d.
  const rounds: Int32Array[] = [];
  const comesDown = (d: number, i: number): boolean => i === 0 || (i < d && rounds[d - 1][i - 1] < rounds[d - 1][+i]);
  for (let d = 0; ; d++) {
    const reach = new Int32Array(d + 1);
    rounds.push(reach);
    for (let i = 0; i <= d; i++) {
      let x = d === 0 ? 0 : comesDown(d, i) ? rounds[d - 1][i] : rounds[d - 1][i - 1] + 1;
      let y = x - (2 * i - d);
      for (; x < a.length && y < b.length && same(a[+x], b[+y]); x++) y++;
      reach[i] = x;
      if (x < a.length || y < b.length) continue;

      const edits: Edit[] = [];
      for (; d >= 0; d--) {
        const isDown = d === 0 || comesDown(d, i);
        if (!isDown) i--;
        const start = d === 0 ? 0 : rounds[d - 1][i] + (isDown ? 0 : 1);
        for (; x > start; x--, y--) edits.push([0, ignoreCommas && !a[x - 1].endsWith(",") ? b[y - 1] : a[x - 1]]);
        if (d > 0) edits.push(isDown ? [-1, b[--y]] : [1, a[--x]]);
      }
      return edits.reverse();
    }
  }
}
