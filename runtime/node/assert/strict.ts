// node:assert/strict.
//quince:module assert/strict AssertionError ok fail equal notEqual deepEqual notDeepEqual deepStrictEqual notDeepStrictEqual strictEqual notStrictEqual partialDeepStrictEqual match doesNotMatch throws rejects doesNotThrow doesNotReject ifError strict

import { strict } from "./assert.ts";

export default strict;
