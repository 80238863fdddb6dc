"""A stack's queues and bus in moto, and the delivery to a function that AWS would do."""

import json
import uuid
from contextlib import suppress
from typing import Any

from harness.aws import Aws
from harness.functions import Function
from harness.iam import bus_arn, queue_arn
from harness.template import Template


class Queue:
    def __init__(self, aws: Aws, *, fifo: bool = False) -> None:
        self._sqs = aws.client("sqs")
        self._is_fifo = fifo
        name = f"toolgate-{uuid.uuid4()}{'.fifo' if fifo else ''}"
        attributes = {"FifoQueue": "true"} if fifo else {}
        self.url: str = self._sqs.create_queue(QueueName=name, Attributes=attributes)["QueueUrl"]
        self.arn = queue_arn(self.url)

    def send(self, body: Any, **options: Any) -> str:
        """Returns the message's id. Text is sent as it is, anything else as JSON."""
        if self._is_fifo:
            options |= {"MessageGroupId": "all", "MessageDeduplicationId": str(uuid.uuid4())}
        text = body if isinstance(body, str) else json.dumps(body)
        sent = self._sqs.send_message(QueueUrl=self.url, MessageBody=text, **options)
        return str(sent["MessageId"])

    def take(self) -> list[Any]:
        """Removes and returns every message."""
        taken: list[Any] = []
        everything = {"AttributeNames": ["All"], "MessageAttributeNames": ["All"]}
        while messages := self._sqs.receive_message(
            QueueUrl=self.url, MaxNumberOfMessages=10, **everything
        ).get("Messages"):
            for message in messages:
                # Another reader has been given it meanwhile, as on AWS, and deletes it.
                with suppress(self._sqs.exceptions.ReceiptHandleIsInvalid):
                    self._sqs.delete_message(
                        QueueUrl=self.url, ReceiptHandle=message["ReceiptHandle"]
                    )
            taken += messages
        return taken

    def take_json(self) -> list[Any]:
        return [json.loads(message["Body"]) for message in self.take()]

    def take_batch(self) -> dict[str, Any]:
        """Every message, as the event that Lambda's poller makes of them."""
        return {"Records": [self._record(message) for message in self.take()]}

    def _record(self, message: Any) -> dict[str, Any]:
        return {
            "messageId": message["MessageId"],
            "receiptHandle": message["ReceiptHandle"],
            "body": message["Body"],
            "attributes": message["Attributes"],
            "messageAttributes": {
                name: {"stringValue": value["StringValue"], "dataType": value["DataType"]}
                for name, value in message.get("MessageAttributes", {}).items()
            },
            "md5OfBody": message["MD5OfBody"],
            "eventSource": "aws:sqs",
            "eventSourceARN": self.arn,
        }


def handed_back(function: Function, batch: dict[str, Any]) -> list[str]:
    return [each["itemIdentifier"] for each in function.invoke(batch)["batchItemFailures"]]


class Messaging:
    def __init__(self, aws: Aws) -> None:
        self._aws = aws
        self._events = aws.client("events")
        self.queue, self.dead_letters, self.wake_ups = Queue(aws), Queue(aws), Queue(aws)
        self.call_wake_ups = Queue(aws)
        self.bus = f"toolgate-{uuid.uuid4()}"
        self._events.create_event_bus(Name=self.bus)
        self.references = {
            "Queue.Arn": self.queue.arn,
            "DeadLetterQueue": self.dead_letters.url,
            "DeadLetterQueue.Arn": self.dead_letters.arn,
            "JobQueue": self.wake_ups.url,
            "JobQueue.Arn": self.wake_ups.arn,
            "CallQueue": self.call_wake_ups.url,
            "CallQueue.Arn": self.call_wake_ups.arn,
            "Bus": self.bus,
            "Bus.Arn": bus_arn(self.bus),
        }

    def put_event(self, kind: str, detail: Any) -> None:
        entry = {"Source": "app.example", "DetailType": kind, "Detail": json.dumps(detail)}
        self._events.put_events(Entries=[entry | {"EventBusName": self.bus}])

    def listen_as_function(self) -> Queue:
        """Gets what the template's rule matches, since moto needs Docker to invoke a function."""
        return self._listen(Template().properties("ExecuteRule")["EventPattern"])

    def listen_for_notices(self) -> Queue:
        return self._listen({"source": ["toolgate"]})

    def _listen(self, pattern: Any) -> Queue:
        queue, name = Queue(self._aws), str(uuid.uuid4())
        self._events.put_rule(Name=name, EventBusName=self.bus, EventPattern=json.dumps(pattern))
        target = {"Id": "listener", "Arn": queue.arn}
        self._events.put_targets(Rule=name, EventBusName=self.bus, Targets=[target])
        return queue
