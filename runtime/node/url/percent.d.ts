/** The sets are those of sets.ts. */
declare function $firstInSet(text: string, set: number): number;
declare function $percentEncode(text: string, set: number): string;
declare function $percentDecode(text: string, plusIsSpace: boolean): string;
/** The first position from start on of one of some ASCII characters, or else the length. */
declare function $firstOf(text: string, characters: string, start: number): number;
