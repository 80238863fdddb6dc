import { get, send } from "./api.js";
import { fill, h } from "./dom.js";
import { count } from "./format.js";
import { field, formDialog, input } from "./forms.js";
import { go, href } from "./navigation.js";
import { pluginState } from "./plugin.js";
import { badge, button, card, code, empty, link, notify, page, quiet, row, table } from "./ui.js";

/** @import {Plugin, Shipped} from "./types.js" */

const TYPING_PAUSE_MS = 250;

export async function catalog() {
  /** @type {{plugins: Plugin[]}} */
  const { plugins: installed } = await get("/admin/plugins");
  /** @type {{plugins: Shipped[]}} */
  const { plugins: shipped } = await get("/admin/shipped");
  const available = shipped.filter(({ slug }) => !installed.some((plugin) => plugin.slug === slug));
  const search = input({
    type: "search",
    placeholder: "Search plugins and tools",
    "aria-label": "Search plugins and tools",
  });
  const [plugins, tools] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  let timer = 0;

  function filter() {
    const wanted = search.value.trim().toLowerCase();
    /** @param {Plugin | Shipped} plugin */
    const matches = (plugin) => {
      const about = shipped.find(({ slug }) => slug === plugin.slug);
      const texts = [
        plugin.slug,
        plugin.name,
        about?.description,
        ...(about?.categories ?? []).map(({ name }) => name),
      ];
      return texts.join(" ").toLowerCase().includes(wanted);
    };
    fill(
      plugins,
      installedCard(installed.filter(matches), wanted),
      availableSection(available.filter(matches)),
    );
  }

  async function searchTools() {
    const q = search.value.trim();
    const found = q ? (await get("/tools/search", { q, limit: 10 })).tools : [];
    if (q === search.value.trim()) fill(tools, found.length > 0 && toolsCard(found));
  }

  search.oninput = () => {
    filter();
    clearTimeout(timer);
    timer = setTimeout(
      () => searchTools().catch((error) => notify(error.message, true)),
      TYPING_PAUSE_MS,
    );
  };
  filter();
  return page("Catalog", "The services that your agents can use.", search, plugins, tools);
}

/** @param {Plugin[]} plugins @param {string} wanted */
function installedCard(plugins, wanted) {
  if (!plugins.length && wanted) return card("Installed", quiet("No installed plugin matches."));
  if (!plugins.length) {
    return card(
      "Installed",
      empty(
        "No plugins yet",
        "Install one below, or add a manifest of your own:",
        code("toolgate plugins apply FILE"),
      ),
    );
  }
  return card(
    "Installed",
    table(plugins, {
      Plugin: ({ name, slug }) => link(name, href(`catalog/${slug}`)),
      Slug: ({ slug }) => code(slug),
      Tools: ({ toolCount }) => String(toolCount),
      State: (plugin) => badge(pluginState(plugin)),
      "Newest revision": ({ revision, reviewStatus }) =>
        row(String(revision), reviewStatus !== "approved" && badge(reviewStatus)),
    }),
  );
}

/** @param {(import("./types.js").Tool & {pluginSlug: string})[]} tools */
function toolsCard(tools) {
  return card(
    "Matching tools",
    table(tools, {
      Tool: ({ slug, pluginSlug }) =>
        link(slug, href("playground", { plugin: pluginSlug, tool: slug })),
      Description: ({ description }) => h("span", { class: "clamped" }, description),
      Effect: ({ effect }) => badge(effect),
    }),
  );
}

/** @param {Shipped[]} plugins */
function availableSection(plugins) {
  /** @param {Shipped} plugin */
  const tile = (plugin) =>
    h(
      "li",
      { class: "card" },
      h("h3", {}, plugin.name),
      quiet(plugin.description),
      row(
        h("small", {}, plugin.isMcp ? "MCP server" : count(plugin.toolCount, "tool")),
        button("Install", () => install(plugin), { "aria-label": `Install ${plugin.name}` }),
      ),
    );
  const tiles = h("ul", { class: "tiles" }, plugins.map(tile));
  return (
    plugins.length > 0 && h("section", { class: "stack" }, h("h2", {}, "Ready to install"), tiles)
  );
}

/** @param {Shipped} plugin */
function install({ slug, name, description, config }) {
  const settings = Object.entries(config).map(([key, about]) => ({
    key,
    about,
    control: input({ placeholder: about.default }),
  }));
  const fields = settings.map(({ key, about, control }) => {
    const fallback = about.default
      ? `Left empty, it is ${about.default}.`
      : "Left empty, each person is asked.";
    return field(about.label ?? key, control, `${about.description ?? ""} ${fallback}`);
  });
  formDialog(`Install ${name}`, [quiet(description), ...fields], "Install", async () => {
    const given = settings
      .filter(({ control }) => control.value)
      .map(({ key, control }) => [key, control.value]);
    await send("POST", `/admin/shipped/${slug}`, { config: Object.fromEntries(given) });
    notify(`${name} is installed.`);
    go(`catalog/${slug}`);
  });
}
