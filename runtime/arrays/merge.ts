// A stable, adaptive merge sort: Tim Peters's. It finds the runs that are in order already, lengthens
// short ones by binary insertion, and merges neighbours, galloping while one side keeps winning.
//
// Programs can see which pairs are compared, and those with a comparator that is no order, as in
//
//     cards.sort(() => random() - 0.5)
//
// get a result that depends on it. So every threshold, and the order of the operands, is V8's.

import type { List } from "./loops.ts";

export type Comparator = (a: any, b: any) => number;

/** How many wins in a row make galloping worthwhile. */
const streak = 7;

/** Sorts the first `count` elements, at least two, of a list that no program can see. */
export function mergeSort(a: List, count: number, compare: Comparator): void {
  if (count < 64) {
    insert(a, 0, count < 8 ? 1 : runEnd(a, 0, count, compare), count, compare);
    return;
  }
  const shortest = minimumRun(count);
  // Pending run i lies from bounds[i] up to bounds[i + 1].
  const bounds = [0];
  const spare: unknown[] = [];
  let runs = 0;
  let patience = streak;
  for (let start = 0; start < count; ) {
    const sorted = runEnd(a, start, count, compare);
    const end = Math.max(sorted, Math.min(start + shortest, count));
    insert(a, start, sorted, end, compare);
    $defineElement(bounds, ++runs, end);
    start = end;
    for (let i = nextMerge(bounds, runs, false); runs > 1; i = nextMerge(bounds, runs, false)) {
      if (i < 0 && start < count) break;
      if (i < 0) i = nextMerge(bounds, runs, true);
      patience = merge(a, bounds[i] | 0, bounds[i + 1] | 0, bounds[i + 2] | 0, spare, patience, compare);
      bounds[i + 1] = bounds[i + 2];
      bounds[runs - 1] = bounds[runs];
      runs--;
    }
  }
}

/** A length from 32 to 64 that cuts a list into a power of two of runs, or just under. */
function minimumRun(count: number): number {
  let lost = 0;
  for (; count >= 64; count >>= 1) lost |= count & 1;
  return count + lost;
}

/** Which pending run to merge with the next, or -1 while their lengths fall quickly enough. */
function nextMerge(bounds: number[], runs: number, force: boolean): number {
  if (runs < 2) return -1;
  const last = bounds[runs] - bounds[runs - 1];
  const second = bounds[runs - 1] - bounds[runs - 2];
  if (runs > 2) {
    const third = bounds[runs - 2] - bounds[runs - 3];
    if (force || third <= second + last || (runs > 3 && bounds[runs - 3] - bounds[runs - 4] <= third + second)) {
      return third < last ? runs - 3 : runs - 2;
    }
  }
  return force || second <= last ? runs - 2 : -1;
}

/** Finds the end of the run at `start`, and reverses it if it strictly descends. */
function runEnd(a: List, start: number, limit: number, compare: Comparator): number {
  if (start + 1 === limit) return limit;
  const descends = +compare(a[start + 1], a[start]) < 0;
  let end = start + 2;
  while (end < limit && +compare(a[end], a[end - 1]) < 0 === descends) end++;
  if (descends) {
    for (let i = start, j = end - 1; i < j; i++, j--) {
      const value = a[i];
      a[i] = a[j];
      a[j] = value;
    }
  }
  return end;
}

/** Inserts the elements from `sorted` up to `end` among those before them. */
function insert(a: List, start: number, sorted: number, end: number, compare: Comparator): void {
  for (; sorted < end; sorted++) {
    const value = a[sorted];
    let low = start;
    let high = sorted;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (+compare(value, a[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    for (let i = sorted; i > low; i--) a[i] = a[i - 1];
    a[low] = value;
  }
}

/** Whether an element belongs before `key`, which goes after its equals or before them. */
function precedes(value: unknown, key: unknown, afterEquals: boolean, compare: Comparator): boolean {
  return afterEquals ? !(+compare(key, value) < 0) : +compare(value, key) < 0;
}

/** Where `key` belongs in a sorted range, searching outward from `hint` in growing steps. */
function gallop(a: List, start: number, end: number, hint: number, key: unknown, afterEquals: boolean, compare: Comparator): number {
  let low = start;
  let high = end;
  if (precedes(a[hint], key, afterEquals, compare)) {
    low = hint + 1;
    let step = 1;
    for (; hint + step < end && precedes(a[hint + step], key, afterEquals, compare); step += step + 1) low = hint + step + 1;
    high = Math.min(hint + step, end);
  } else {
    high = hint;
    let step = 1;
    for (; hint - step >= start && !precedes(a[hint - step], key, afterEquals, compare); step += step + 1) high = hint - step;
    low = Math.max(hint - step + 1, start);
  }
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (precedes(a[middle], key, afterEquals, compare)) low = middle + 1;
    else high = middle;
  }
  return high;
}

/** Merges two neighbouring runs. `patience`, which it returns anew, is how many wins in a row start a gallop. */
function merge(a: List, start: number, middle: number, end: number, spare: unknown[], patience: number, compare: Comparator): number {
  start = gallop(a, start, middle, start, a[middle], true, compare);
  if (start === middle) return patience;
  end = gallop(a, middle, end, end - 1, a[middle - 1], false, compare);
  if (end === middle) return patience;
  return middle - start <= end - middle
    ? mergeUpward(a, start, middle, end, spare, patience, compare)
    : mergeDownward(a, start, middle, end, spare, patience, compare);
}

/** Moves the left run aside. The right run's first element is the least, and the left run's last the greatest. */
function mergeUpward(a: List, to: number, right: number, end: number, spare: unknown[], patience: number, compare: Comparator): number {
  const last = right - to - 1;
  for (let i = 0; i <= last; i++) $defineElement(spare, i, a[to + i]);
  let left = 0;
  a[to++] = a[right++];
  merging: while (right < end && left < last) {
    let leftWins = 0;
    let rightWins = 0;
    do {
      const x = spare[left];
      const y = a[right];
      if (+compare(y, x) < 0) {
        a[to++] = y;
        if (++right === end) break merging;
        rightWins++;
        leftWins = 0;
      } else {
        a[to++] = x;
        if (++left === last) break merging;
        leftWins++;
        rightWins = 0;
      }
    } while (leftWins + rightWins < patience);
    patience++;
    do {
      patience = Math.max(1, patience - 1);
      leftWins = gallop(spare, left, last + 1, left, a[right], true, compare) - left;
      for (let n = leftWins; n > 0; n--) a[to++] = spare[left++];
      if (left >= last) break merging;
      a[to++] = a[right++];
      if (right === end) break merging;
      rightWins = gallop(a, right, end, right, spare[left], false, compare) - right;
      for (let n = rightWins; n > 0; n--) a[to++] = a[right++];
      if (right === end) break merging;
      a[to++] = spare[left++];
      if (left === last) break merging;
    } while (leftWins >= streak || rightWins >= streak);
    patience++;
  }
  while (right < end) a[to++] = a[right++];
  while (left <= last) a[to++] = spare[left++];
  return patience;
}

/** The mirror image of mergeUpward, which moves the right run aside. Its cursors are one past what they take. */
function mergeDownward(a: List, start: number, left: number, to: number, spare: unknown[], patience: number, compare: Comparator): number {
  let right = to - left;
  for (let i = 0; i < right; i++) $defineElement(spare, i, a[left + i]);
  a[--to] = a[--left];
  merging: while (left > start && right > 1) {
    let leftWins = 0;
    let rightWins = 0;
    do {
      const x = a[left - 1];
      const y = spare[right - 1];
      if (+compare(y, x) < 0) {
        a[--to] = x;
        if (--left === start) break merging;
        leftWins++;
        rightWins = 0;
      } else {
        a[--to] = y;
        if (--right === 1) break merging;
        rightWins++;
        leftWins = 0;
      }
    } while (leftWins + rightWins < patience);
    patience++;
    do {
      patience = Math.max(1, patience - 1);
      leftWins = left - gallop(a, start, left, left - 1, spare[right - 1], true, compare);
      for (let n = leftWins; n > 0; n--) a[--to] = a[--left];
      if (left === start) break merging;
      a[--to] = spare[--right];
      if (right === 1) break merging;
      rightWins = right - gallop(spare, 0, right, right - 1, a[left - 1], false, compare);
      for (let n = rightWins; n > 0; n--) a[--to] = spare[--right];
      if (right <= 1) break merging;
      a[--to] = a[--left];
      if (left === start) break merging;
    } while (leftWins >= streak || rightWins >= streak);
    patience++;
  }
  while (left > start) a[--to] = a[--left];
  while (right > 0) a[--to] = spare[--right];
  return patience;
}
