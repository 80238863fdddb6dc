"""python anthropic_agent.py "Save a note that says hello" """

import os
import sys

from anthropic import Anthropic
from anthropic.types import MessageParam, ToolResultBlockParam, ToolUseBlock

import toolgate

MODEL = os.environ.get("MODEL", "claude-sonnet-5-6")
MAX_TURNS = 10


def result_of(call: ToolUseBlock) -> ToolResultBlockParam:
    succeeded, text = toolgate.execute(call.id, call.name, call.input)
    return {
        "type": "tool_result",
        "tool_use_id": call.id,
        "content": text,
        "is_error": not succeeded,
    }


task = sys.argv[1]
client = Anthropic()
tools = toolgate.find_tools(task, "anthropic")
messages: list[MessageParam] = [{"role": "user", "content": task}]

for _ in range(MAX_TURNS):
    reply = client.messages.create(model=MODEL, max_tokens=4096, messages=messages, tools=tools)
    if reply.stop_reason != "tool_use":
        print("".join(block.text for block in reply.content if block.type == "text"))
        break
    results = [result_of(block) for block in reply.content if block.type == "tool_use"]
    messages.append({"role": "assistant", "content": reply.content})
    messages.append({"role": "user", "content": results})
else:
    sys.exit(f"No answer after {MAX_TURNS} turns.")
