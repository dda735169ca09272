// util.types: tests of a value's internal slots.
//quince:module util/types isArgumentsObject isArrayBuffer isAsyncFunction isBigIntObject isBooleanObject isDate isExternal isGeneratorFunction isGeneratorObject isMap isMapIterator isModuleNamespaceObject isNativeError isNumberObject isPromise isProxy isRegExp isSet isSetIterator isSharedArrayBuffer isStringObject isSymbolObject isWeakMap isWeakSet isAnyArrayBuffer isBoxedPrimitive isArrayBufferView isDataView isTypedArray isUint8Array isUint8ClampedArray isUint16Array isUint32Array isInt8Array isInt16Array isInt32Array isFloat16Array isFloat32Array isFloat64Array isBigInt64Array isBigUint64Array isKeyObject isCryptoKey

const hasSort = (sort: Sort) => (value: unknown): boolean => $sortOf(value) === sort;
const boxes = (type: string) => (value: unknown): boolean => $sortOf(value) === "boxed" && typeof $unboxed(value) === type;
const isTyped = (name: string) => (value: unknown): boolean => $typedName(value) === name;
const isFunctionOf = (word: string) => (value: unknown): boolean => $sortOf(value) === "function" && $functionSort(value).includes(word);

/** For the kinds of object that no compiled program can have. */
const isAbsent = (_value: unknown): boolean => false;

//quince:export %modules%.util.types attrs=wec
const types = {
  isArgumentsObject: hasSort("arguments"),
  isArrayBuffer: hasSort("array buffer"),
  isAsyncFunction: isFunctionOf("Async"),
  isBigIntObject: boxes("bigint"),
  isBooleanObject: boxes("boolean"),
  isDate: hasSort("date"),
  isExternal: isAbsent,
  isGeneratorFunction: isFunctionOf("Generator"),
  isGeneratorObject: hasSort("generator"),
  isMap: hasSort("a map"),
  isMapIterator: (value: unknown): boolean => $iteratedClass(value) === "Map",
  isModuleNamespaceObject: hasSort("namespace"),
  isNativeError: hasSort("fault"),
  isNumberObject: boxes("number"),
  isPromise: hasSort("promise"),
  isProxy: hasSort("proxy"),
  isRegExp: hasSort("regexp"),
  isSet: hasSort("a set"),
  isSetIterator: (value: unknown): boolean => $iteratedClass(value) === "Set",
  isSharedArrayBuffer: isAbsent,
  isStringObject: boxes("string"),
  isSymbolObject: boxes("symbol"),
  isWeakMap: hasSort("weak map"),
  isWeakSet: hasSort("weak set"),
  isAnyArrayBuffer: hasSort("array buffer"),
  isBoxedPrimitive: hasSort("boxed"),
  isArrayBufferView: ArrayBuffer.isView,
  isDataView: hasSort("view"),
  isTypedArray: hasSort("typed"),
  isUint8Array: isTyped("Uint8Array"),
  isUint8ClampedArray: isTyped("Uint8ClampedArray"),
  isUint16Array: isTyped("Uint16Array"),
  isUint32Array: isTyped("Uint32Array"),
  isInt8Array: isTyped("Int8Array"),
  isInt16Array: isTyped("Int16Array"),
  isInt32Array: isTyped("Int32Array"),
  isFloat16Array: isTyped("Float16Array"),
  isFloat32Array: isTyped("Float32Array"),
  isFloat64Array: isTyped("Float64Array"),
  isBigInt64Array: isTyped("BigInt64Array"),
  isBigUint64Array: isTyped("BigUint64Array"),
  isKeyObject: isAbsent,
  isCryptoKey: isAbsent,
};

export default types;
