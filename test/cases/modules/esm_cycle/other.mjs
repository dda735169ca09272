import { hoisted, late, "any name" as renamed } from "./main.mjs";
export * as self from "./other.mjs";
console.log(hoisted());
try { late; } catch (e) { console.log(e.message); }
export const readLate = () => renamed, meta = import.meta;
export let count = 0;
export function bump() { return ++count; }
export function receiver() { return this; }
