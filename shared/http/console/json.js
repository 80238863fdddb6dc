// JSON that keeps every digit. A number that a double would alter stays as its source text.

const { rawJSON } = /** @type {JSON & {rawJSON?: (text: string) => unknown}} */ (JSON);

export const keepsDigits = rawJSON !== undefined;

/** @param {string} _key @param {unknown} value @param {{source?: string}} [context] */
function exact(_key, value, context) {
  const source = context?.source;
  return typeof value === "number" && source && source !== String(value)
    ? rawJSON?.(source)
    : value;
}

/** @param {string} text */
export function parse(text) {
  return JSON.parse(text, exact);
}

/**
 * Escapes characters that hide or reorder text, so that an approver reads what will be sent.
 * @param {unknown} value
 */
export function pretty(value) {
  /** @param {string} unit */
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value ?? null, null, 2).replace(/[\p{Cf}\x7f-\x9f]/gu, (character) =>
    character.split("").map(escaped).join(""),
  );
}
