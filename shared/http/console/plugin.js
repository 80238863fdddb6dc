// One plugin: its state, its OAuth client and its revisions.

import { get, send } from "./api.js";
import { h } from "./dom.js";
import { count } from "./format.js";
import { confirmFirst, field, fieldGrid, form, formDialog, input, submit } from "./forms.js";
import { go, href, refresh } from "./navigation.js";
import { reviewCard } from "./review.js";
import {
  badge,
  button,
  card,
  code,
  copyable,
  facts,
  link,
  linkButton,
  notify,
  page,
  prose,
  quiet,
  row,
  table,
  when,
} from "./ui.js";

/** @import {Plugin, PluginDetail} from "./types.js" */

/** @param {Plugin} plugin */
export function pluginState({ status, servingRevision }) {
  if (status !== "active") return status;
  return servingRevision === null ? "not_serving" : "serving";
}

/** @param {import("./types.js").Place} place */
export async function plugin({ id, query }) {
  const path = `/admin/plugins/${id}`;
  /** @type {PluginDetail} */
  const detail = await get(path, { tools: "false", revision: query.get("revision") });
  const { description, setup, authMethods } = detail.manifest;
  const types = authMethods.map(({ type }) => type);
  const needsClient = types.includes("oauth2");
  const [review, client] = await Promise.all([
    detail.revision !== detail.servingRevision && reviewCard(detail),
    (needsClient || types.includes("mcp_oauth")) && clientCard(`${path}/oauth-client`, needsClient),
  ]);
  return page(
    detail.name,
    description,
    summaryCard(detail, path),
    review,
    h("div", { class: "columns" }, client, setup && card("Setup", paragraphs(setup))),
    revisionsCard(detail),
  );
}

/** @param {string} text Wrapped for a terminal: only a break after a sentence is meant. */
const paragraphs = (text) =>
  text
    .trim()
    .split(/(?<=\.)\n+/)
    .map((part) => h("p", {}, prose(part)));

/** @param {PluginDetail} detail @param {string} path */
function summaryCard(detail, path) {
  const { slug, name, status, servingRevision } = detail;
  const isActive = status === "active";
  const toggle = async () => {
    await send("PATCH", path, { status: isActive ? "inactive" : "active" });
    refresh();
  };
  const remove = () =>
    confirmFirst(
      `Remove ${name}?`,
      "Its tools and its connections stop working. This cannot be undone.",
      "Remove",
      async () => {
        await send("DELETE", path);
        go("catalog");
      },
    );
  return h(
    "div",
    { class: "card summary" },
    facts({
      State: badge(pluginState(detail)),
      Slug: code(slug),
      Tools: detail.revision === servingRevision && String(detail.toolCount),
      Serving: servingRevision === null ? "No revision" : `Revision ${servingRevision}`,
    }),
    row(
      pluginState(detail) === "serving" && [
        linkButton("Connect a user", href("connections", { plugin: slug })),
        linkButton("Try a tool", href("playground", { plugin: slug })),
      ],
      detail.manifest.mcp && button("Sync tools", () => sync(slug, path)),
      button(isActive ? "Deactivate" : "Activate", toggle),
      button("Remove", remove, { class: "danger" }),
    ),
  );
}

/** @param {string} slug @param {string} path */
function sync(slug, path) {
  const connection = input();
  const hint = "Whose account asks the server. Leave empty if it needs none.";
  formDialog("Sync tools", [field("Connection id", connection, hint)], "Sync", async () => {
    const { added, removed, changed } = await send("POST", `${path}/sync`, {
      connectionId: connection.value.trim() || null,
    });
    notify(
      `${count(added.length, "tool")} added, ${removed.length} removed, ${changed.length} changed.`,
    );
    go(`catalog/${slug}`);
  });
}

/** @param {string} path @param {boolean} isNeeded */
async function clientCard(path, isNeeded) {
  const client = await get(path);
  const id = input({ value: client.clientId, required: true });
  const secret = input({ type: "password", autocomplete: "new-password" });
  const hint = client.hasSecret
    ? "One is stored. Saving replaces it, so enter it again."
    : "A public client has none.";
  const fields = fieldGrid(field("Client id", id), field("Client secret", secret, hint));
  const remove = () =>
    confirmFirst(
      "Delete this OAuth client?",
      "Sign-ins and renewals that use it fail until you set it again.",
      "Delete",
      async () => {
        await send("DELETE", path);
        notify("The client is deleted.");
        refresh();
      },
    );
  const buttons = [
    submit("Save client"),
    client.clientId && button("Delete client", remove, { class: "danger" }),
  ];
  return card(
    "OAuth client",
    quiet(
      isNeeded
        ? "Register an app with the provider, with this callback URL."
        : "Most MCP servers need none. To use an app of your own, register this callback URL.",
    ),
    copyable("callback URL", client.callbackUrl),
    form([fields], buttons, async () => {
      const sameClient = client.hasSecret && id.value.trim() === client.clientId;
      if (sameClient && !secret.value)
        throw new Error("Enter the secret again. Saving without it would erase it.");
      await send("PUT", path, {
        clientId: id.value.trim(),
        clientSecret: secret.value.trim() || undefined,
      });
      notify("The client is saved.");
      refresh();
    }),
  );
}

/** @param {PluginDetail} detail */
function revisionsCard({ slug, revisions, servingRevision }) {
  return card(
    "Revisions",
    table(
      revisions.toSorted((a, b) => b.revision - a.revision),
      {
        Revision: ({ revision }) =>
          link(`Revision ${revision}`, href(`catalog/${slug}`, { revision })),
        State: ({ revision, reviewStatus }) =>
          badge(revision === servingRevision ? "serving" : reviewStatus),
        Stored: ({ createdAt }) => when(createdAt),
        Note: ({ note }) => note,
      },
    ),
  );
}
