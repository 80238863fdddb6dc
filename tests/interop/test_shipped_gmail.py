"""The message that the shipped Gmail plugin builds, as Python's own parser reads it."""

import base64
import email
import email.policy
import json

from harness.client import succeeded
from harness.shipped import shipped


def test_a_non_ascii_subject_and_an_attachment_arrive_as_they_were_meant(serve, upstream):
    manifest = json.dumps(shipped("gmail"))
    for host in ("gmail.googleapis.com", "oauth2.googleapis.com", "accounts.google.com"):
        manifest = manifest.replace(f"https://{host}", upstream.url)
    serve.admin.install(json.loads(manifest))
    serve.admin.connect("writer", "gmail", {"accessToken": "token-of-writer"})
    content = b"\x89PNG\r\n\x1a\n" + bytes(range(256))
    token = serve.admin.ok("POST", "/api/v1/tokens", {"userId": "writer"})["token"]
    upload = serve.admin.with_key(token).upload("Übersicht 図.png", content)
    subject = "Grüße aus 東京 🎉, " * 6 + "long enough to be folded"
    body = "Schöne Grüße\n.\nFrom Zoë = " + "é" * 200
    params = {"to": '"Doe, Zoë" <zoe@example.com>, bob@example.com', "subject": subject}
    params |= {"body": body, "attachments": [upload["ref"]]}

    succeeded(serve.admin.execute("writer", "GMAIL_SEND_EMAIL", params))

    (sent,) = upstream.received
    raw = base64.urlsafe_b64decode(json.loads(sent.body)["raw"])
    message = email.message_from_bytes(raw, policy=email.policy.strict)
    assert raw.isascii()
    assert message["subject"] == subject
    recipients = [(to.display_name, to.addr_spec) for to in message["to"].addresses]
    assert recipients == [("Doe, Zoë", "zoe@example.com"), ("", "bob@example.com")]
    assert message.get_body().get_content().splitlines() == body.splitlines()
    (attachment,) = message.iter_attachments()
    assert attachment.get_filename() == "Übersicht 図.png"
    assert (attachment.get_content_type(), attachment.get_content()) == ("image/png", content)
