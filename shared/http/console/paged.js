import { get } from "./api.js";
import { fill, h } from "./dom.js";
import { button, quiet, row } from "./ui.js";

/**
 * A listing that grows on request. A filtered page can be empty and still have a successor.
 * @template T
 * @param {string} path @param {string} field @param {import("./api.js").Query} query
 * @param {(items: T[]) => Node} draw @param {Node} whenEmpty
 */
export async function pagedList(path, field, query, draw, whenEmpty) {
  /** @type {T[]} */
  const items = [];
  /** @type {string | null} */
  let cursor = null;
  const list = h("div");
  const more = row(button("Show older", load));

  async function load() {
    const page = await get(path, { ...query, limit: 50, cursor });
    items.push(...page[field]);
    cursor = page.nextCursor;
    more.hidden = !cursor;
    if (items.length) fill(list, draw(items));
    else fill(list, cursor ? quiet("None among the newest entries.") : whenEmpty);
  }

  await load();
  return h("div", { class: "card" }, list, more);
}
