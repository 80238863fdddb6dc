// node anthropic_agent.ts "Save a note that says hello"

import Anthropic from "@anthropic-ai/sdk";
import { execute, findTools } from "./toolgate.ts";

const model = process.env.MODEL ?? "claude-sonnet-5-6";
const MAX_TURNS = 10;

async function answer(task: string): Promise<string> {
  const client = new Anthropic();
  const tools = await findTools<Anthropic.Tool>(task, "anthropic");
  const messages: Anthropic.MessageParam[] = [{ role: "user", content: task }];

  for (let turn = 0; turn < MAX_TURNS; turn++) {
    const reply = await client.messages.create({ model, max_tokens: 4096, messages, tools });
    if (reply.stop_reason !== "tool_use") {
      return reply.content.map((block) => (block.type === "text" ? block.text : "")).join("");
    }
    const results: Anthropic.ToolResultBlockParam[] = [];
    for (const call of reply.content.filter((block) => block.type === "tool_use")) {
      const { succeeded, text } = await execute(call.id, call.name, call.input);
      results.push({ type: "tool_result", tool_use_id: call.id, content: text, is_error: !succeeded });
    }
    messages.push({ role: "assistant", content: reply.content }, { role: "user", content: results });
  }
  throw new Error(`No answer after ${MAX_TURNS} turns.`);
}

console.log(await answer(process.argv[2]));
