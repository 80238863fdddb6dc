//! `$mime`: an RFC 5322 message.

use base64::{Engine, prelude::BASE64_STANDARD};
use mail_builder::{MessageBuilder, headers::address::Address};
use serde_json::Value;

use super::items;
use crate::Result;

pub fn message(parts: &Value) -> Result<String, String> {
    let one_line = |text: &str| text.replace(char::is_control, " ");
    let line = |name: &str| parts[name].as_str().map(one_line);
    let ids = |name: &str| {
        line(name).map(|text| {
            text.split([' ', '<', '>'])
                .filter(|id| !id.is_empty())
                .map(str::to_owned)
                .collect::<Vec<_>>()
        })
    };
    let mut message = MessageBuilder::new();
    for (name, header) in
        [("from", "From"), ("to", "To"), ("cc", "Cc"), ("bcc", "Bcc"), ("replyTo", "Reply-To")]
    {
        let listed = items(&parts[name]).iter().filter_map(Value::as_str).flat_map(split_addresses);
        let addresses = listed.map(|text| {
            address(text).ok_or_else(|| {
                format!("`{name}` must hold email addresses, such as Ann <ann@example.com>")
            })
        });
        let addresses = addresses.collect::<Result<Vec<_>, _>>()?;
        if !addresses.is_empty() {
            message = message.header(header, Address::new_list(addresses));
        }
    }
    if let Some(subject) = line("subject") {
        message = message.subject(subject);
    }
    if let Some(ids) = ids("inReplyTo").filter(|ids| !ids.is_empty()) {
        message = message.in_reply_to(ids);
    }
    if let Some(ids) = ids("references").filter(|ids| !ids.is_empty()) {
        message = message.references(ids);
    }
    if let Some(text) = parts["text"].as_str() {
        message = message.text_body(text);
    }
    if let Some(html) = parts["html"].as_str() {
        message = message.html_body(html);
    }
    for file in items(&parts["attachments"]).iter().filter(|file| !file.is_null()) {
        let [name, content_type, content] =
            ["name", "contentType", "base64"].map(|key| file[key].as_str().unwrap_or_default());
        let bytes = BASE64_STANDARD
            .decode(content)
            .ok()
            .filter(|bytes| !bytes.is_empty())
            .ok_or("attachments must be uploaded files")?;
        message = message.attachment(one_line(content_type), one_line(name), bytes);
    }
    message.write_to_string().map_err(|error| error.to_string())
}

/// At commas and semicolons outside quotes.
fn split_addresses(text: &str) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let is_separator = move |letter| {
        quoted ^= letter == '"';
        !quoted && matches!(letter, ',' | ';')
    };
    text.split(is_separator).map(str::trim).filter(|part| !part.is_empty())
}

fn address(text: &str) -> Option<Address<'_>> {
    let (name, email) =
        text.strip_suffix('>').and_then(|rest| rest.rsplit_once('<')).unwrap_or(("", text));
    let is_plain = email.contains('@')
        && !email.contains(|letter: char| letter.is_whitespace() || "<>,;\"()".contains(letter));
    let name = Some(name.trim().trim_matches('"')).filter(|name| !name.is_empty());
    (is_plain && !text.contains(char::is_control)).then(|| Address::new_address(name, email))
}
