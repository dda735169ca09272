declare function $displayValue(value: unknown): string;
