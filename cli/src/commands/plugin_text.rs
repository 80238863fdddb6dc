//! The gateway's replies about a plugin, in words.

use serde_json::Value;

use crate::output::text;

pub fn summary(plugin: &Value) -> String {
    let [slug, revision, state, tools] =
        ["slug", "revision", "reviewStatus", "toolCount"].map(|name| text(&plugin[name]));
    let service = match &plugin["servingRevision"] {
        _ if plugin["status"] == "inactive" => "The plugin is inactive.".to_owned(),
        Value::Null => format!("Not in service until `toolgate plugins review {slug} approved`."),
        serving => format!("Revision {serving} is in service."),
    };
    let unchanged = if plugin["changed"] == false { "unchanged, " } else { "" };
    format!("{slug}: revision {revision} ({unchanged}{state}, tools: {tools}). {service}")
}

pub fn difference(difference: &Value) -> String {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let change = |change: Value| {
        format!("{}: {} -> {}", text(&change["key"]), change["before"], change["after"])
    };
    let mut lines = Vec::new();
    for (name, label) in [("origins", "ORIGIN"), ("scopes", "SCOPE"), ("tools", "tool")] {
        for (side, sign) in [("added", '+'), ("removed", '-')] {
            lines.extend(
                list(&difference[name][side])
                    .iter()
                    .map(|entry| format!("{sign} {label} {}\n", text(entry))),
            );
        }
    }
    lines.extend(
        list(&difference["settings"]).into_iter().map(|setting| format!("~ {}\n", change(setting))),
    );
    for tool in list(&difference["changedTools"]) {
        lines.push(format!("~ tool {}\n", text(&tool["slug"])));
        lines.extend(
            list(&tool["changes"]).into_iter().map(|detail| format!("    {}\n", change(detail))),
        );
    }
    lines.concat()
}

pub fn synced(reply: &Value) -> String {
    let kinds = [("+", "added"), ("-", "removed"), ("~", "changed"), ("!", "warnings")];
    let lines = kinds.into_iter().flat_map(|(sign, name)| {
        let entries = reply[name].as_array().into_iter().flatten();
        entries.map(move |entry| format!("{sign} {}\n", text(entry)))
    });
    lines.collect()
}

pub fn redirect_advice(oauth_client: &Value) -> String {
    format!("The app's redirect URI must be {}", text(&oauth_client["callbackUrl"]))
}
