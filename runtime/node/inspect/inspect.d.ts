type Sort =
  | "primitive" | "plain" | "array" | "function" | "fault" | "boxed" | "date" | "regexp" | "a map" | "a set" | "weak map" | "weak set"
  | "promise" | "generator" | "array buffer" | "view" | "arguments" | "namespace" | "proxy" | "typed" | "other";

/** The internal slots that a value has, whatever its prototype says. */
declare function $sortOf(value: unknown): Sort;
declare function $typedName(value: unknown): string | undefined;
declare function $typedCount(array: unknown): number;
declare function $bufferPreview(buffer: unknown, most: number): string | undefined;
declare function $regExpText(regexp: unknown): string;
declare function $unboxed(object: unknown): any;
declare function $proxyTarget(proxy: unknown): any;
declare function $proxyHandler(proxy: unknown): any;
declare function $functionSort(f: unknown): string;
/** Own keys, without those of an array's, typed array's or String object's elements. */
declare function $shownKeys(object: unknown, hidden: boolean): (string | symbol)[];
declare function $presentIndices(array: unknown): number[];
declare function $defineAccessor(object: object, key: PropertyKey, getter: Function, setter: Function): void;
declare function $readFor(holder: unknown, key: PropertyKey, receiver: unknown): any;
declare function $slotFlags(object: unknown, key: PropertyKey): number;
declare function $ownData(object: unknown, key: PropertyKey): any;
declare function $isLanguageClass(name: unknown): boolean;
/** "Map" or "Set" for one of their iterators. */
declare function $iteratedClass(value: unknown): string | undefined;
declare function $yieldsPairs(iterator: unknown): boolean;
/** What a collection holds or its iterator has yet to yield; keys and values alternate if there are both. */
declare function $peekEntries(value: unknown, most: number): unknown[];
declare function $countEntries(value: unknown): number;

declare function $plainJSON(value: unknown): string | undefined;

declare function $quoteText(text: string): string;
declare function $escapeText(text: string): string;
declare function $isBareKey(text: string): boolean;
declare function $indentLines(text: string, spaces: number): string;
declare function $stripControls(text: string): string;
declare function $displayWidth(text: string, skipControls: boolean): number;
