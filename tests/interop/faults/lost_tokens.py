"""Tells a token lost in the rotation window from one lost in any other way."""

from faults.exchanges import NO_REPLY
from faults.injector import FAILED_REPLY, LOST_REPLY
from faults.services import token_in
from faults.soak import Soak
from faults.targets import CALL_SECONDS

UNEXPLAINED = "outside the window"
# A call keeps its last eighth for the log.
WORKING_SECONDS = CALL_SECONDS * 7 / 8
# A provider may get round to a request after its sender has died.
LAG_SECONDS = 1


def lost_tokens(soak: Soak) -> dict[str, str]:
    """The cause, for each user who must sign in again."""
    reads = soak.load.last_reads
    lost = (user for user, read in reads.items() if read.outcome == "reauth_required")
    return {user: _cause(soak, user) for user in lost}


def _cause(soak: Soak, user: str) -> str:
    services = soak.services
    if not services.rotations.get(user):
        return UNEXPLAINED
    last = services.rotations[user][-1]
    # A pair is stored before it is used, so its use shows that the window had closed.
    if any(token_in(sent) == last.access_token for sent in services.upstream.received):
        return UNEXPLAINED
    met = [each.fault for each in services.faults.injected if each.request is last.request]
    if LOST_REPLY in met or FAILED_REPLY in met:
        return "reply lost"
    calls = [
        call
        for call in soak.journal.exchanges
        if call.user == user and call.began <= last.at <= call.ended + LAG_SECONDS
    ]
    for call in calls:
        was_killed = any(kill.overlaps(call.began, call.ended) for kill in soak.kills)
        if call.outcome == NO_REPLY and was_killed:
            return "killed"
    for call in calls:
        if call.ended - call.began >= WORKING_SECONDS:
            if any(fault.name == "late reply" for fault in met):
                return "reply too late"
            is_down = any(outage.overlaps(last.at, call.ended) for outage in soak.outages)
            return "store down" if is_down else "call out of time"
    return UNEXPLAINED
