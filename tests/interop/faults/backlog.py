"""A gateway's unfinished jobs, as its operator sees them."""

from datetime import UTC, datetime, timedelta
from typing import Any

from harness.client import Client

JOBS = "/api/v1/admin/jobs"


def unfinished_jobs(admin: Client) -> list[Any]:
    """The first page. It leaves out the job that each trigger always has."""
    return list(admin.ok("GET", JOBS)["jobs"])


def hasten_waiting(admin: Client, jobs: list[Any]) -> None:
    """Cuts short the pauses after failed attempts. A worker must still find what is due."""
    soon = datetime.now(UTC) + timedelta(seconds=1)
    for job in jobs:
        if job["state"] == "waiting" and datetime.fromisoformat(job["dueAt"]) > soon:
            # It may have run since it was listed.
            admin.request("POST", f"{JOBS}/{job['id']}/retry")
