// node openai_agent.ts "Save a note that says hello"

import OpenAI from "openai";
import { execute, findTools } from "./toolgate.ts";

const model = process.env.MODEL ?? "gpt-5.5";
const MAX_TURNS = 10;

async function answer(task: string): Promise<string | null> {
  const client = new OpenAI();
  const tools = await findTools<OpenAI.ChatCompletionTool>(task, "openai");
  const messages: OpenAI.ChatCompletionMessageParam[] = [{ role: "user", content: task }];

  for (let turn = 0; turn < MAX_TURNS; turn++) {
    const reply = await client.chat.completions.create({ model, messages, tools });
    const { message } = reply.choices[0];
    if (!message.tool_calls?.length) return message.content;
    messages.push(message);
    for (const call of message.tool_calls) {
      if (call.type !== "function") continue;
      const params = JSON.parse(call.function.arguments);
      const { text } = await execute(call.id, call.function.name, params);
      messages.push({ role: "tool", tool_call_id: call.id, content: text });
    }
  }
  throw new Error(`No answer after ${MAX_TURNS} turns.`);
}

console.log(await answer(process.argv[2]));
