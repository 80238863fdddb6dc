/** @param {number} number @param {string} noun */
export const count = (number, noun) =>
  `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} ms */
export const duration = (ms) =>
  ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;

/** @param {string} code Such as `pending_review`. */
export const words = (code) => code.replaceAll("_", " ");

const MOMENT = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  second: "2-digit",
  hourCycle: "h23",
});

/** @param {string | number} time */
export const moment = (time) => MOMENT.format(new Date(time));

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
