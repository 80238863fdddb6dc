// Whom a call is for: a user or an agent.

import { h } from "./dom.js";
import { field, input, select } from "./forms.js";

/** @import {Subject} from "./types.js" */

/** @param {URLSearchParams} query @returns {Subject} */
export const subjectIn = (query) =>
  query.has("agentId") ? { agentId: query.get("agentId") } : { userId: query.get("userId") };

/** @param {Subject} subject */
export const isNamed = ({ userId, agentId }) => Boolean(userId || agentId);

/** @param {Subject} subject */
export const subjectView = ({ userId, agentId }) =>
  h(
    "span",
    {},
    agentId && h("span", { class: "quiet" }, "agent "),
    h("bdi", {}, agentId ?? userId),
  );

/** @param {Subject} initial @param {boolean} required */
export function subjectPicker(initial, required) {
  const kind = select(
    [
      ["userId", "User"],
      ["agentId", "Agent"],
    ],
    initial.agentId ? "agentId" : "userId",
  );
  const id = input({
    value: initial.agentId ?? initial.userId,
    required,
    placeholder: required ? "user_123" : "Anyone",
  });
  return {
    element: h("div", { class: "subject" }, field("For", kind), field("User or agent id", id)),
    /** @returns {Subject} */
    value: () => ({ [kind.value]: id.value }),
  };
}
