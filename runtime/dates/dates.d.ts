declare function $setTimeZone(name: string | undefined): void;
