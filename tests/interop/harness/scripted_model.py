"""A model that plays its script, in the wire formats of OpenAI and Anthropic."""

import json
import uuid
from typing import Any

from harness.loopback import Reply, Request, Server

# A turn is the final text, or tool calls as (name, arguments).
Turn = str | list[tuple[str, dict[str, Any]]]


class ScriptedModel(Server):
    def __init__(self, script: list[Turn]) -> None:
        self.requests: list[Any] = []
        self.call_ids: list[str] = []
        self._script = iter(script)
        super().__init__(self._play)

    def _play(self, request: Request) -> Reply:
        self.requests.append(json.loads(request.body))
        speak = {"/v1/chat/completions": self._as_openai, "/v1/messages": self._as_anthropic}
        reply = {"id": "reply", "model": "scripted"} | speak[request.target](next(self._script))
        return Reply(body=json.dumps(reply).encode())

    def _new_id(self) -> str:
        self.call_ids.append(f"call_{uuid.uuid4().hex}")
        return self.call_ids[-1]

    def _as_openai(self, turn: Turn) -> dict[str, Any]:
        message: dict[str, Any] = {"role": "assistant", "content": turn}
        if not isinstance(turn, str):
            functions = [{"name": name, "arguments": json.dumps(given)} for name, given in turn]
            calls = [{"id": self._new_id(), "type": "function", "function": f} for f in functions]
            message |= {"content": None, "tool_calls": calls}
        reason = "stop" if isinstance(turn, str) else "tool_calls"
        choice = {"index": 0, "message": message, "finish_reason": reason}
        return {"object": "chat.completion", "created": 0, "choices": [choice]}

    def _as_anthropic(self, turn: Turn) -> dict[str, Any]:
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {"type": "message", "role": "assistant", "usage": usage}
        if isinstance(turn, str):
            return message | {
                "stop_reason": "end_turn",
                "content": [{"type": "text", "text": turn}],
            }
        calls = [
            {"type": "tool_use", "id": self._new_id(), "name": name, "input": given}
            for name, given in turn
        ]
        return message | {"stop_reason": "tool_use", "content": calls}
