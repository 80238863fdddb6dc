import { execute, get, getPages } from "./api.js";
import { asCurl } from "./curl.js";
import { fill, h } from "./dom.js";
import { messageOf } from "./format.js";
import { confirmFirst, field, fieldGrid, form, options, select, submit } from "./forms.js";
import { href } from "./navigation.js";
import { schemaForm } from "./schema-form.js";
import { isNamed, subjectIn, subjectPicker } from "./subject.js";
import {
  badge,
  card,
  code,
  copy,
  empty,
  linkButton,
  notify,
  page,
  quiet,
  resultView,
  row,
} from "./ui.js";

/** @import {Connection, Tool} from "./types.js" */

const LEAD = "Call a tool as one of your users. A run is real; a dry run only shows the request.";

/** @param {import("./types.js").Place} place */
export async function playground({ query }) {
  /** @type {{slug: string, name: string}[]} */
  const plugins = await getPages("/plugins", "plugins");
  if (!plugins.length) {
    const next = linkButton("Open the catalog", href("catalog"));
    return page(
      "Playground",
      LEAD,
      h("div", { class: "card" }, empty("No tools to try", "Install a plugin first.", next)),
    );
  }
  const builder = callBuilder(plugins, query);
  await builder.load();
  const output = h(
    "div",
    { "aria-live": "polite" },
    empty("Nothing yet", "Start with a dry run to see what would be sent."),
  );

  /** @param {ReturnType<typeof builder.call>} call @param {boolean} dryRun */
  async function run(call, dryRun) {
    const connect = linkButton("Connect an account", href("connections", builder.place()));
    fill(output, quiet("Waiting for the reply…"));
    const result = await execute({ ...call, dryRun }).finally(() => fill(output));
    const needsAccount = result.code === "not_connected" || result.code === "reauth_required";
    show(resultView(result), needsAccount && row(connect));
  }

  /** @param {import("./dom.js").Child[]} content */
  function show(...content) {
    fill(output, h("div", { class: "stack" }, content));
    output.scrollIntoView({ block: "nearest" });
  }

  // Enter presses the first button, so that is the harmless one.
  const buttons = [
    submit("Dry run", { value: "dry", class: null }),
    submit("Run", { value: "run" }),
    submit("Copy as curl", { value: "curl", class: null }),
  ];
  const callForm = form(builder.elements, buttons, (choice) => {
    const call = builder.call();
    if (choice === "curl") {
      show(
        quiet("Set TOOLGATE_KEY to a project key, then run:"),
        h("pre", { tabindex: 0 }, asCurl(call)),
      );
      return copy(asCurl(call));
    }
    if (choice === "run" && builder.isDestructive()) {
      return confirmFirst(`Run ${call.tool}?`, "It can delete or overwrite real data.", "Run", () =>
        run(call, false),
      );
    }
    return run(call, choice === "dry");
  });
  return page(
    "Playground",
    LEAD,
    h("div", { class: "columns workbench" }, card("Call", callForm), card("Result", output)),
  );
}

/**
 * The fields that choose a subject, a tool and its arguments.
 * @param {{slug: string, name: string}[]} plugins @param {URLSearchParams} query
 */
function callBuilder(plugins, query) {
  const subject = subjectPicker(subjectIn(query), true);
  const plugin = select(
    plugins.map(({ slug, name }) => [slug, name]),
    query.get("plugin"),
  );
  const [toolChoice, account] = [select([]), select([])];
  const accountField = field("Account", account);
  const details = h("div", { class: "stack" });
  /** @type {Tool[]} */
  let tools = [];
  /** @type {{tool: Tool, fields: ReturnType<typeof schemaForm>} | undefined} */
  let chosen;
  let newestLoad = 0;

  const place = () => ({ ...subject.value(), plugin: plugin.value });

  function showTool() {
    const tool = tools.find(({ slug }) => slug === toolChoice.value);
    // Choosing another user keeps the arguments.
    if (tool && JSON.stringify(tool) === JSON.stringify(chosen?.tool)) return;
    chosen = tool && { tool, fields: schemaForm(tool.inputSchema) };
    if (chosen) fill(details, aboutTool(chosen.tool), chosen.fields.elements);
    else
      fill(
        details,
        quiet(
          "No tools yet. An MCP server lists them once this user is connected, or after a sync.",
        ),
      );
  }

  // An MCP server's tools depend on who asks.
  async function load() {
    const thisLoad = ++newestLoad;
    /** @type {[Tool[], {connections: Connection[]}]} */
    const [found, { connections }] = await Promise.all([
      getPages("/tools", "tools", place()),
      isNamed(subject.value()) ? get("/connections", place()) : { connections: [] },
    ]);
    if (thisLoad !== newestLoad) return;
    tools = found;
    fill(
      toolChoice,
      options(
        tools.map(({ slug, name }) => [slug, name]),
        toolChoice.value || query.get("tool"),
      ),
    );
    fill(
      account,
      options([["", "The default"], ...connections.map(({ id, label }) => [id, label ?? id])]),
    );
    accountField.hidden = connections.length < 2;
    showTool();
  }

  const reload = () => load().catch((error) => notify(messageOf(error), true));
  subject.element.onchange = plugin.onchange = () => {
    account.value = "";
    reload();
  };
  toolChoice.onchange = showTool;
  return {
    elements: [
      subject.element,
      fieldGrid(field("Plugin", plugin), field("Tool", toolChoice)),
      accountField,
      details,
    ],
    load,
    place,
    isDestructive: () => chosen?.tool.effect === "destructive",
    call() {
      if (!chosen) throw new Error("Choose a tool.");
      return {
        ...subject.value(),
        tool: chosen.tool.slug,
        params: chosen.fields.value(),
        connectionId: account.value || undefined,
      };
    },
  };
}

/** @param {Tool} tool */
const aboutTool = ({ slug, effect, description, method, path }) =>
  h(
    "div",
    { class: "callout" },
    row(code(slug), badge(effect)),
    h("p", {}, description),
    method && h("small", {}, `${method} ${path}`),
  );
