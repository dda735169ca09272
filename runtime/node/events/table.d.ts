declare function $setTableEntry(table: object, name: PropertyKey, entry: unknown): void;
declare function $deleteTableEntry(table: object, name: PropertyKey): void;
declare function $newTable(): object;
