"""The sign-in settings, people who have signed in or are about to, and an MCP client."""

from contextlib import closing

from harness.identity import SIGN_IN_SETTINGS
from harness.stored.scene import Notes, Scene
from harness.stored.services import FAKE
from harness.stored.visitors import LastingVisitor

RULES = [
    {"claim": "nickname", "equals": "boss", "role": "admin"},
    {"role": "user", "limits": {"readOnly": True}},
]


def make(scene: Scene) -> Notes:
    admin = scene.admin
    own = {"clientSecret": FAKE, "userIdClaim": "nickname", "rules": RULES}
    admin.ok("PUT", SIGN_IN_SETTINGS, scene.services.identity.settings | own)
    admin.connect("ada", "mock", {"token": f"{FAKE}-ada"})
    scene.settle()

    notes: Notes = {"cookies": {}}
    for user in ("ada", "boss"):
        with closing(LastingVisitor(admin, user)) as person:
            person.sign_in()
            notes["cookies"][user] = person.cookies
    with closing(LastingVisitor(admin, "ada")) as person:
        notes["mcpClient"] = person.authorize_client()
    with closing(LastingVisitor(admin, "latecomer")) as person:
        notes["leftForProvider"] = person.leave_for_provider()
        notes["cookies"]["latecomer"] = person.cookies
    return notes
