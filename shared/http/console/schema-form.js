// A tool's arguments as form fields. What no plain field can hold is typed as JSON.

import { h } from "./dom.js";
import { field, input, select } from "./forms.js";
import { parse } from "./json.js";

/** @import {Schema} from "./types.js" */

const LONG_TEXT = /^(body|text|content|description|message|html|markdown|query)$/i;
const ANY = "any value";

/** These take plain text, unless it looks like their other type. */
const TEXT_OR = new Map([
  ["array or string", /^\s*\[/],
  ["integer or string", /^(0|-?[1-9]\d*)$/],
]);

/** @param {Schema} schema @returns {string[]} */
const typesOf = ({ type, anyOf, oneOf }) =>
  type ? [type].flat() : ((anyOf ?? oneOf)?.flatMap(typesOf) ?? [ANY]);

/** @param {Schema} schema */
function typeOf(schema) {
  const types = [...new Set(typesOf(schema))].filter((name) => name !== "null");
  const name = types.toSorted().join(" or ");
  return types.length === 1 || TEXT_OR.has(name) ? name : ANY;
}

/** @param {string} name @param {string} text */
function parsed(name, text) {
  try {
    return parse(text);
  } catch {
    throw new Error(`${name} must be JSON, such as 12, "text", ["a", "b"] or {"a": 1}.`);
  }
}

/** @param {string} name @param {Schema} schema @param {boolean} required */
function argument(name, schema, required) {
  const type = typeOf(schema);
  const choices = schema.enum ?? (type === "boolean" ? [true, false] : null);
  const isText = (type === "string" || TEXT_OR.has(type)) && !choices;
  const isNumber = type === "integer" || type === "number";
  /** @param {unknown} value */
  const shown = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  const placeholder = shown(schema.default) ?? { array: "[ ]", object: "{ }" }[type];

  let control;
  if (choices)
    control = select([
      ["", ""],
      ...choices.map((choice) => [JSON.stringify(choice), shown(choice)]),
    ]);
  else if (isNumber || (isText && !LONG_TEXT.test(name))) control = input({ placeholder });
  else
    control = h("textarea", { rows: isText ? 3 : 2, placeholder, class: isText ? null : "json" });
  control.required = required;

  const kind = choices || isText || isNumber ? type : `${type}, as JSON`;
  const hint = [required && "Required", kind, schema.description].filter(Boolean).join(" · ");
  /** @param {string} text */
  const valueOf = (text) => (!isText || TEXT_OR.get(type)?.test(text) ? parsed(name, text) : text);
  return {
    element: field(name, control, hint),
    entries: () => (control.value === "" ? [] : [[name, valueOf(control.value)]]),
  };
}

/** @param {Schema} schema An empty field is left out of `value()`. */
export function schemaForm(schema) {
  /** @param {string} name */
  const isRequired = (name) => schema.required?.includes(name) ?? false;
  const fields = Object.entries(schema.properties ?? {})
    .sort(([a], [b]) => Number(isRequired(b)) - Number(isRequired(a)))
    .map(([name, property]) => argument(name, property, isRequired(name)));
  const extra = h("textarea", { rows: 3, class: "json", placeholder: "{ }" });
  const extraField = field(
    "JSON object",
    extra,
    "Laid over the fields above. Use it for a null or an empty text too.",
  );
  return {
    elements: [
      ...fields.map(({ element }) => element),
      h("details", {}, h("summary", {}, "More arguments"), extraField),
    ],
    value() {
      const more = parsed("More arguments", extra.value.trim() || "{}");
      if (!JSON.stringify(more).startsWith("{"))
        throw new Error("More arguments must be a JSON object.");
      return { ...Object.fromEntries(fields.flatMap(({ entries }) => entries())), ...more };
    },
  };
}
