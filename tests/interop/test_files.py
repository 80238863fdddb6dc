"""Files past the request limit, which go straight to S3 or to `serve`'s folder."""

import random

from harness.client import succeeded
from harness.loopback import Reply
from harness.provider import query_of

MB = 1024 * 1024


def send(gateway, user, ref):
    return gateway.admin.execute(user, "MOCK_UPLOAD", {"file": ref})


def test_a_file_past_lambdas_limit_arrives_whole_and_only_from_its_owner(
    gateway, upstream, new_user
):
    owner, content = new_user(gateway), random.Random(0).randbytes(7 * MB)
    ref = gateway.admin.put_file(content, "video/mp4", userId=owner)

    assert send(gateway, new_user(gateway), ref).status_code == 404
    succeeded(send(gateway, owner, ref))

    (sent,) = upstream.received
    assert sent.headers["content-type"] == "video/mp4"
    assert sent.body == content


def test_a_file_whose_bytes_never_came_says_what_to_do(gateway, upstream, new_user):
    user = new_user(gateway)
    file = gateway.admin.announce_file(10, "text/plain", userId=user)

    reply = send(gateway, user, file["ref"])

    assert (reply.status_code, upstream.received) == (400, []), reply.text
    assert "uploadUrl" in reply.json()["error"]


def test_an_upload_url_on_s3_signs_the_size_and_expires(stack):
    # moto checks no signatures, so this reads what S3 would hold the sender to.
    query = query_of(stack.admin.announce_file(10, "text/plain", userId="someone")["uploadUrl"])

    assert query["X-Amz-SignedHeaders"] == "content-length;host"
    assert query["X-Amz-Expires"] == "900"


def test_erasing_a_user_removes_uploads_and_stored_replies(gateway, upstream, new_user):
    user = new_user(gateway)
    content = f"a file of {user}".encode()
    ref = gateway.admin.put_file(content, "text/plain", userId=user)
    upstream.reply = Reply(body=content + b"\xff" * 5 * MB, headers={"content-type": "image/png"})
    succeeded(send(gateway, user, ref))

    def files():
        return [data for data in gateway.stored_bytes().values() if data.startswith(content)]

    assert sorted(map(len, files())) == [len(content), len(upstream.reply.body)]
    gateway.admin.ok("DELETE", "/api/v1/users", userId=user)
    assert len(files()) == 0
