import { get, getPages } from "./api.js";
import { callsChart, inBuckets, latency, latencyChart, verdict } from "./charts.js";
import { h } from "./dom.js";
import { count, duration, messageOf } from "./format.js";
import { href } from "./navigation.js";
import { badge, card, code, empty, link, linkButton, page, prose, quiet } from "./ui.js";

/** @import {Check, Execution} from "./types.js" */

const CHARTED_PAGES = 5;

export async function overview() {
  // The doctor's advice matters most when the store is down, so it shows even if the rest fails.
  const [{ checks }, waiting, activity] = await Promise.all([
    get("/admin/doctor"),
    get("/approvals", { state: "pending", limit: 100 }).then(waitingItem, (error) =>
      item("error", messageOf(error)),
    ),
    getPages("/executions", "executions", {}, CHARTED_PAGES).then(activityView, (error) =>
      empty("The log did not load", messageOf(error)),
    ),
  ]);
  const advice = /** @type {Check[]} */ (checks)
    .filter((check) => check.level !== "ok")
    .sort((a, b) => Number(b.level === "error") - Number(a.level === "error"));
  const items = [waiting, ...advice.map(adviceItem)].filter(Boolean);
  return page(
    "Overview",
    "The newest 500 calls, and what needs you.",
    activity,
    card(
      "Needs attention",
      items.length ? h("ul", { class: "attention" }, items) : quiet("Nothing. Every check passes."),
    ),
  );
}

/** @param {string} level @param {string | import("./dom.js").Child[]} text @param {Node | null} [action] */
const item = (level, text, action) => h("li", {}, badge(level), h("p", {}, text), action);

/** @param {{approvals: unknown[], nextCursor: string | null}} waiting */
function waitingItem({ approvals, nextCursor }) {
  if (!approvals.length) return null;
  const text = `${nextCursor ? "At least " : ""}${count(approvals.length, "call")} waiting for approval.`;
  return item("pending", text, link("Decide", href("approvals")));
}

/** @param {Check} check */
function adviceItem({ name, level, message, plugin }) {
  const [sentence, command] = message.split(/(?<=: )(?=toolgate [a-z])/);
  const topic = !plugin && h("strong", {}, `${name[0].toUpperCase()}${name.slice(1)}. `);
  return item(
    level,
    [topic, ...prose(sentence), command && code(command)],
    plugin ? link(`Open ${plugin}`, href(`catalog/${plugin}`)) : null,
  );
}

/** @param {string} name @param {string} value @param {import("./dom.js").Child} note */
const figure = (name, value, note) =>
  h("div", { class: "card figure" }, quiet(name), h("strong", {}, value), h("small", {}, note));

/** @param {Execution[]} calls */
function activityView(calls) {
  if (!calls.length) {
    const advice =
      "Install a plugin, connect a user, then run a tool in the playground. Calls are charted here.";
    return h(
      "div",
      { class: "card" },
      empty("No calls yet", advice, linkButton("Open the catalog", href("catalog"))),
    );
  }
  const failures = calls.filter((call) => verdict(call) === "failed").length;
  const tools = new Set(calls.map((call) => call.tool).filter(Boolean));
  const buckets = inBuckets(calls);
  return h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "figures" },
      figure("Calls", String(calls.length), `to ${count(tools.size, "tool")}`),
      figure(
        "Failed",
        `${((100 * failures) / calls.length).toFixed(1)}%`,
        link(count(failures, "call"), href("log", { outcome: "error" })),
      ),
      figure("Median latency", duration(latency(calls, 0.5)), "with the upstream’s time"),
      figure(
        "95th percentile",
        duration(latency(calls, 0.95)),
        `slowest ${duration(latency(calls, 1))}`,
      ),
    ),
    h(
      "div",
      { class: "columns" },
      card("Calls and failures", callsChart(buckets)),
      card("Latency", latencyChart(buckets)),
    ),
  );
}
