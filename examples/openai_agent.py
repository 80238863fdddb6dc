"""python openai_agent.py "Save a note that says hello" """

import json
import os
import sys

from openai import OpenAI
from openai.types.chat import ChatCompletionMessageParam

import toolgate

MODEL = os.environ.get("MODEL", "gpt-5.5")
MAX_TURNS = 10

task = sys.argv[1]
client = OpenAI()
tools = toolgate.find_tools(task, "openai")
messages: list[ChatCompletionMessageParam] = [{"role": "user", "content": task}]

for _ in range(MAX_TURNS):
    reply = client.chat.completions.create(model=MODEL, messages=messages, tools=tools)
    message = reply.choices[0].message
    if not message.tool_calls:
        print(message.content)
        break
    messages.append(json.loads(message.to_json()))
    for call in message.tool_calls:
        if call.type == "function":
            arguments = json.loads(call.function.arguments)
            _succeeded, result = toolgate.execute(call.id, call.function.name, arguments)
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
else:
    sys.exit(f"No answer after {MAX_TURNS} turns.")
