declare function $spawn(files: string[], args: string[], environment: string[], directory: unknown, descriptors: number[], user: number, group: number, detached: boolean): number;
declare function $socketPair(): [number, number] | number;
declare function $reap(pid: number, waits: boolean): number | undefined;
declare function $awaitReady(readers: number[], writer: number, milliseconds: number): void;
declare function $shareOutput(): void;
