declare function $displayValue(value: unknown): string;
declare function $makeEnumerable(object: object, key: PropertyKey): void;
declare function $defineWith(object: object, key: PropertyKey, value: unknown, attributes: number): void;
