"""What an operator does beside the calls: a shipped plugin, a check-up and a migration."""

from harness.client import Client


def visit(admin: Client) -> None:
    path = "/api/v1/admin/plugins/airtable"
    admin.ok("POST", "/api/v1/admin/shipped/airtable", {})
    admin.ok("GET", f"{path}/diff")

    checks = admin.ok("GET", "/api/v1/admin/doctor")["checks"]
    levels = {check["name"]: check["level"] for check in checks}
    assert {levels[name] for name in ("store", "key service", "files", "notices")} == {"ok"}
    assert "airtable" in {check["plugin"] for check in checks}
    for back in "true", "false":
        while admin.ok("POST", "/api/v1/admin/migration", back=back)["left"]:
            pass
    admin.ok("DELETE", path)
