declare function $displayValue(value: unknown): string;
declare function $makeEnumerable(object: object, key: PropertyKey): void;
