// The sets of characters of percent.go. Each has the controls and all that is not ASCII.

export const controlSet = 0;
export const fragmentSet = 1;
export const querySet = 2;
export const specialQuerySet = 3;
export const pathSet = 4;
export const userSet = 5;
export const componentSet = 6;
export const formSet = 7;
export const filePathSet = 8;
export const forbiddenInHost = 9;
export const forbiddenInDomain = 10;
export const changedInDomain = 11;
