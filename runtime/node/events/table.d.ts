declare function $tableEntry(table: object, name: PropertyKey): any;
declare function $setTableEntry(table: object, name: PropertyKey, entry: unknown): void;
declare function $deleteTableEntry(table: object, name: PropertyKey): void;
declare function $newTable(): object;
declare function $putOwn(object: object, name: PropertyKey, value: unknown): void;
declare function $putFixed(object: object, name: PropertyKey, value: unknown): void;
