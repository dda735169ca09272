/** Converts a receiver. If `method` is given, the error for undefined and null names it. */
declare function $toObject(value: unknown, method?: string): any;
declare function $lengthOf(object: object): number;
declare function $speciesCreate(object: object, length: number): any;
declare function $defineElement(array: object, index: number, value: unknown): void;
declare function $deleteElements(object: object, start: number, end: number): void;
declare function $requireComparator(compare: unknown): void;
declare function $sortNumbers(values: unknown[], compare: unknown): boolean;
declare function $sortPrimitives(values: unknown[]): boolean;
declare function $iteratorMethod(source: unknown, caller: string): (() => Iterator<any>) | undefined;
declare function $hasPlainIterator(source: unknown): boolean;
