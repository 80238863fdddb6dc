//! Takes our own secrets out of what an upstream says, since many echo a request back.

use std::fmt::Write;

use bytes::Bytes;
use regex::bytes::{NoExpand, RegexBuilder};

use crate::base::crypto::Secret;

pub const MASK: &str = "[redacted]";
/// Anything shorter occurs in ordinary text by chance.
const SHORTEST: usize = 6;

#[derive(Clone, Default)]
pub struct Redactor(Vec<Secret>);

impl Redactor {
    pub fn new(secrets: impl IntoIterator<Item = Secret>) -> Self {
        Self(secrets.into_iter().filter(|secret| secret.expose().len() >= SHORTEST).collect())
    }

    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn bytes(&self, mut bytes: Bytes) -> Bytes {
        for secret in self.0.iter().map(Secret::expose) {
            if may_hold(&bytes, secret) {
                bytes = match RegexBuilder::new(&spellings(secret)).size_limit(1 << 28).build() {
                    Ok(pattern) => {
                        pattern.replace_all(&bytes, NoExpand(MASK.as_bytes())).into_owned().into()
                    }
                    Err(_) => MASK.into(),
                };
            }
        }
        bytes
    }

    pub fn text(&self, text: &str) -> String {
        if !self.0.iter().any(|secret| may_hold(text.as_bytes(), secret.expose())) {
            return text.to_owned();
        }
        String::from_utf8_lossy(&self.bytes(Bytes::copy_from_slice(text.as_bytes()))).into_owned()
    }
}

/// No encoder touches letters and digits, so their longest run rules out most replies cheaply.
fn may_hold(bytes: &[u8], secret: &str) -> bool {
    let runs = secret.as_bytes().split(|byte| !byte.is_ascii_alphanumeric());
    memchr::memmem::find(bytes, runs.max_by_key(|run| run.len()).unwrap_or_default()).is_some()
}

/// A pattern for the secret with any of its signs escaped as URLs, JSON or HTML do.
fn spellings(secret: &str) -> String {
    let mut pattern = String::new();
    for letter in secret.chars() {
        if letter.is_ascii_alphanumeric() {
            pattern.push(letter);
            continue;
        }
        let percent: String =
            letter.to_string().bytes().map(|byte| format!("%(?:25)?{byte:02x}")).collect();
        let json: String = letter
            .encode_utf16(&mut [0; 2])
            .iter()
            .map(|unit| format!(r"\\+u{unit:04x}"))
            .collect();
        let html = format!("&(?:#0*{0}|#x0*{0:x}|[a-z]{{2,4}});", u32::from(letter));
        let plain = match letter {
            ' ' => "[ +]".to_owned(),
            '\n' => r"(?:\n|\\n)".to_owned(),
            '\r' => r"(?:\r|\\r)".to_owned(),
            '\t' => r"(?:\t|\\t)".to_owned(),
            _ => regex::escape(&letter.to_string()),
        };
        let _ = write!(pattern, r"(?i:{percent}|{json}|{html}|\\*{plain})");
    }
    // A short, plain password is also part of innocent words and numbers.
    let is_weak = secret.len() < 10 && secret.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if is_weak { format!(r"(?-u:\b){pattern}(?-u:\b)") } else { pattern }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, ..crate::base::testing::seeded() })]

        #[test]
        fn a_secret_is_found_plain_in_a_url_and_in_json(secret in "[a-z]{2}[ -~é😀\n\r\t]{4,12}[A-Z]") {
            let redactor = Redactor::new([Secret::new(&secret)]);
            let in_url: String = form_urlencoded::byte_serialize(secret.as_bytes()).collect();
            let in_json = serde_json::to_string(&secret).unwrap().replace('/', r"\/").replace('&', r"\u0026");
            prop_assert_eq!(redactor.text(&format!("<{secret}> ?k={in_url} {in_json}")), format!("<{MASK}> ?k={MASK} \"{MASK}\""));
        }
    }
}
