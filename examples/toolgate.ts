// The two requests that an agent loop makes of Toolgate.

const gateway = process.env.TOOLGATE_URL ?? "http://127.0.0.1:8787";
const headers = { authorization: `Bearer ${required("TOOLGATE_KEY")}` };
const userId = required("TOOLGATE_USER");

function required(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`Set ${name}.`);
  return value;
}

/** The tools that best fit the task, as the provider takes them. */
export async function findTools<Tool>(task: string, format: string): Promise<Tool[]> {
  const query = new URLSearchParams({ q: task, userId, format });
  const reply = await fetch(`${gateway}/api/v1/tools/search?${query}`, { headers });
  if (!reply.ok) throw new Error(await reply.text());
  return ((await reply.json()) as { tools: Tool[] }).tools;
}

/** Whether it succeeded, and what to tell the model. An error says how to mend the call. */
export async function execute(
  callId: string,
  tool: string,
  params: unknown,
): Promise<{ succeeded: boolean; text: string }> {
  const body = JSON.stringify({ userId, tool, params, idempotencyKey: callId, maxBytes: 20_000 });
  const reply = await fetch(`${gateway}/api/v1/tools/execute`, { method: "POST", headers, body });
  const text = await reply.text();
  return { succeeded: JSON.parse(text).success === true, text };
}
