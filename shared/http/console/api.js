// The only module that holds the admin key, and the only one that makes requests.

import { parse } from "./json.js";

/** @typedef {Record<string, string | number | null | undefined>} Query */

let adminKey = "";

export const isSignedIn = () => adminKey !== "";

/** @param {string} key */
export async function signIn(key) {
  // `fetch` would refuse it as a header, which would look like a gateway that is down.
  if (/[^\x20-\x7e]/.test(key))
    throw new Error("This has a character that is not part of a key. Copy the key again.");
  accepted(await exchange(key, "GET", "/admin/doctor"));
  adminKey = key;
}

/** @param {string} path @param {Query} query Empty values are left out. */
export function withQuery(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text ? `${path}?${text}` : path;
}

/** @param {string} key @param {string} method @param {string} path @param {unknown} [body] */
async function exchange(key, method, path, body) {
  const response = await fetch(`/api/v1${path}`, {
    method,
    headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
    body: JSON.stringify(body),
    cache: "no-store",
    redirect: "error",
  }).catch(() => {
    throw new Error("The gateway did not answer. Check that it is running, then try again.");
  });
  try {
    return { response, reply: parse(await response.text()) };
  } catch {
    throw new Error(`The gateway answered ${response.status}, but not in JSON.`);
  }
}

/** @param {Awaited<ReturnType<typeof exchange>>} answer */
function accepted({ response, reply }) {
  if (response.ok) return reply;
  // API Gateway's own refusals have `message`.
  throw new Error(reply.error ?? reply.message ?? `The gateway answered ${response.status}.`);
}

/** @param {string} method @param {string} path Below /api/v1. @param {unknown} [body] */
export async function send(method, path, body) {
  return accepted(await exchange(adminKey, method, path, body));
}

/** @param {string} path @param {Query} [query] */
export const get = (path, query) => send("GET", withQuery(path, query));

/**
 * Follows a listing's cursor.
 * @param {string} path @param {string} field @param {Query} query @param {number} mostPages
 */
export async function getPages(path, field, query = {}, mostPages = Infinity) {
  const items = [];
  let cursor = null;
  for (let pages = 0; pages < mostPages; pages++) {
    const page = await get(path, { ...query, limit: 100, cursor });
    items.push(...page[field]);
    cursor = page.nextCursor;
    if (!cursor) break;
  }
  return items;
}

/**
 * A failed call is a result to show, so it is returned.
 * @param {object} call @returns {Promise<import("./types.js").Result>}
 */
export async function execute(call) {
  const answer = await exchange(adminKey, "POST", "/tools/execute", call);
  return "success" in answer.reply ? answer.reply : accepted(answer);
}

/** @returns {Promise<(keyId: string) => string>} A revoked key is named by its id. */
export async function keyNames() {
  /** @type {{keys: import("./types.js").Key[]}} */
  const { keys } = await get("/admin/keys");
  return (keyId) => keys.find((key) => key.id === keyId)?.name ?? keyId;
}
