// `list-files.js` writes this module.

/** Changes whenever a file does. */
export const version: string;
/** What the page needs to run `lite`. */
export const essential: string[];
/** The wasm modules that only some visitors need. */
export const optional: string[];
