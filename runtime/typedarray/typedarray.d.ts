/** Validates the receiver of a method, and returns its length. */
declare function $typedLength(array: unknown, method: string): number;
declare function $typedSpeciesCreate(array: unknown, length: number, method: string): any;
declare function $typedCreate(constructor: unknown, length: number): any;
declare function $typedClone(array: unknown): any;
declare function $typedSort(array: unknown): void;
declare function $typedAssign(array: unknown, list: unknown, length: number): void;
declare function $typedListOf(constructor: unknown, source: unknown, f: unknown): any;
