// The part of node:buffer that the vector tests use, for a page.

export const Buffer = { compare: (a, b) => indexedDB.cmp(a, b) };
