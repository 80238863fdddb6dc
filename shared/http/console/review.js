// A revision as its difference from the serving one, and the decision on it.

import { get, send } from "./api.js";
import { h } from "./dom.js";
import { words } from "./format.js";
import { checkbox, field, form, input, submit, tick } from "./forms.js";
import { pretty } from "./json.js";
import { go } from "./navigation.js";
import { card, code, notify, quiet } from "./ui.js";

/** @import {Change, Difference, Plugin, Sets} from "./types.js" */

/** @param {Plugin} plugin */
export async function reviewCard(plugin) {
  const { slug, revision, servingRevision } = plugin;
  /** @type {{difference: Difference}} */
  const { difference } = await get(`/admin/plugins/${slug}/diff`, { revision });
  const { origins, scopes, tools, settings, changedTools } = difference;
  const isFirst = servingRevision === null;
  return card(
    `Review revision ${revision}`,
    quiet(
      isFirst
        ? "Nothing is serving, so all of it is new."
        : `Compared with revision ${servingRevision}, which is serving.`,
    ),
    h(
      "div",
      { class: "columns" },
      sensitive("Origins", "Credentials would be sent to different places.", origins),
      sensitive("Scopes", "People would be asked for different access.", scopes),
    ),
    differs(tools) && [h("h3", {}, "Tools"), setLines(tools)],
    settings.length > 0 && changeList("Settings", settings, !isFirst),
    changedTools.map((tool) => changeList(tool.slug, tool.changes, changedTools.length <= 3)),
    decisionForm(plugin, !isFirst && differs(origins)),
  );
}

/** @param {Sets} sets */
const differs = ({ added, removed }) => added.length + removed.length > 0;

/** @param {Sets} sets */
function setLines({ added, removed }) {
  /** @param {string} sign @param {string} text */
  const signed = (sign, text) => text.replace(/^/gm, `${sign} `);
  return h(
    "div",
    { class: "diff" },
    removed.map((text) => h("del", {}, signed("−", text))),
    added.map((text) => h("ins", {}, signed("+", text))),
  );
}

/** @param {string} name @param {string} warning @param {Sets} sets */
function sensitive(name, warning, sets) {
  if (!differs(sets)) return h("div", { class: "callout" }, h("h3", {}, `${name} stay the same`));
  return h(
    "div",
    { class: "callout warn" },
    h("h3", {}, `${name} change`),
    h("p", {}, warning),
    setLines(sets),
  );
}

/** @param {unknown} value @returns {value is Record<string, unknown>} */
const hasMembers = (value) => /^[[{]/.test(JSON.stringify(value ?? null));

/**
 * Narrows a change of a list or an object to the members that differ.
 * @param {Change} change @returns {Change[]}
 */
function innermost({ key, before, after }) {
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  if (!hasMembers(before) || !hasMembers(after)) return [{ key, before, after }];
  const [was, now] = [before, after].map((value) => new Map(Object.entries(value)));
  return [...new Set([...was.keys(), ...now.keys()])].flatMap((name) =>
    innermost({ key: `${key}.${name}`, before: was.get(name), after: now.get(name) }),
  );
}

/** @param {string} title @param {Change[]} changes @param {boolean} open */
function changeList(title, changes, open) {
  /** @param {unknown} value */
  const side = (value) => (value == null ? [] : [pretty(value)]);
  const lines = changes
    .flatMap(innermost)
    .flatMap(({ key, before, after }) => [
      code(key),
      setLines({ removed: side(before), added: side(after) }),
    ]);
  const content = changes.length
    ? lines
    : quiet("It changed. Too many tools did to show each in detail.");
  return h("details", { open }, h("summary", {}, title), h("div", { class: "stack" }, content));
}

/** @param {Plugin} plugin @param {boolean} movesCredentials */
function decisionForm({ slug, revision }, movesCredentials) {
  const [note, keep] = [input(), checkbox()];
  // Enter in the note must not approve.
  note.onkeydown = (event) => event.key !== "Enter";
  const buttons = [
    submit("Approve", { value: "approved" }),
    submit("Request changes", { value: "revision_requested", class: null }),
    submit("Decline", { value: "declined", class: "danger" }),
  ];
  const keepLabel = "Keep existing connections, and send their credentials to the new origins";
  return form(
    [field("Note", note), movesCredentials && tick(keepLabel, keep)],
    buttons,
    async (reviewStatus) => {
      const keepConnections = reviewStatus === "approved" && keep.checked;
      await send("POST", `/admin/plugins/${slug}/review`, {
        reviewStatus,
        revision,
        note: note.value || null,
        keepConnections,
      });
      notify(`Revision ${revision}: ${words(reviewStatus)}.`);
      go(`catalog/${slug}`);
    },
  );
}
