// What this browser remembers. Where storage is forbidden or full, it lasts until the page is closed.

/** @type {Map<string, any>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function recall(key, fallback) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(`kortbord.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`kortbord.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** @typedef {{id: number, token: string}} Key A person's key to their seat. */

/** @returns {Record<string, Key[]>} by table code, the latest table first */
export const knownTables = () => Object.fromEntries(recall("tables", []));

/**
 * @param {string} code
 * @param {Key[]} keys
 */
export function keepKeys(code, keys) {
  const others = Object.entries(knownTables()).filter(([other]) => other !== code);
  remember("tables", keys.length ? [[code, keys], ...others] : others);
}

/**
 * @param {string} code
 * @param {Key} key
 */
export function addKey(code, { id, token }) {
  keepKeys(code, [...(knownTables()[code] ?? []).filter((key) => key.id !== id), { id, token }]);
}
