//! Decoding a reply once, as its headers declare, so that every later step sees the same text.

use std::{borrow::Cow, io::Read};

use encoding_rs::{CoderResult, Encoding, UTF_8};
use flate2::read::{MultiGzDecoder, ZlibDecoder};
use http::header;
use serde_json::value::RawValue;

use super::{Failure, Redactor, Response};
use crate::base::{error::excerpt, json, limits};
use crate::{Error, Result};

/// A `Content-Type` without its parameters, in lower case.
pub fn media_type(content_type: &str) -> String {
    content_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
}

pub fn is_text(media: &str) -> bool {
    // Office files have `xml` inside their type's name, and are zip archives.
    let ends = ["xml", "yaml", "javascript", "urlencoded"];
    media.starts_with("text/")
        || media.contains("json")
        || ends.iter().any(|it| media.ends_with(it))
}

impl Response {
    /// Undoes the content codings that are left, and turns text of a declared charset into UTF-8.
    pub(crate) fn decode(&mut self, cap: usize) -> Result<(), Failure> {
        if self.body.is_empty() {
            return Ok(());
        }
        for coding in self.header_list(header::CONTENT_ENCODING).rsplit_terminator(',') {
            self.expand(&coding.trim().to_ascii_lowercase(), cap)?;
        }
        let content_type = self.header(header::CONTENT_TYPE).unwrap_or_default();
        let declared = content_type.split(';').find_map(|parameter| {
            let (name, label) = parameter.split_once('=')?;
            let label = name.trim().eq_ignore_ascii_case("charset").then_some(label)?;
            let label = label.trim().trim_matches('"').to_ascii_lowercase();
            // ASCII is UTF-8 already, and the web's table would read it as Windows-1252.
            Encoding::for_label_no_replacement(label.as_bytes())
                .filter(|_| !label.ends_with("ascii"))
        });
        let Some(encoding) = declared.filter(|it| *it != UTF_8) else { return Ok(()) };
        let media = media_type(content_type);
        if is_text(&media) {
            let mut text = String::with_capacity(cap.min(3 * self.body.len()) + 16);
            let (result, ..) = encoding.new_decoder().decode_to_string(&self.body, &mut text, true);
            if result == CoderResult::OutputFull || text.len() > cap {
                return Err(Failure::TooLarge(self.status));
            }
            self.body = text.into();
            let relabelled = format!("{media}; charset=utf-8").try_into().ok();
            self.headers.extend(relabelled.map(|value| (Some(header::CONTENT_TYPE), value)));
        }
        Ok(())
    }

    fn expand(&mut self, coding: &str, cap: usize) -> Result<(), Failure> {
        let (body, status) = (self.body.clone(), self.status);
        let failed = || Failure::Coding(status, excerpt(coding).to_owned());
        let decoder: Box<dyn Read> = match coding {
            "" | "identity" => return Ok(()),
            // Object stores give back what an uploader put in this header, with a plain body.
            "none" | "binary" | "7bit" | "8bit" | "aws-chunked" => return Ok(()),
            charset if Encoding::for_label(charset.as_bytes()).is_some() => return Ok(()),
            "gzip" | "x-gzip" => Box::new(MultiGzDecoder::new(&*body)),
            "deflate" => Box::new(ZlibDecoder::new(&*body)),
            "zstd" => Box::new(zstd::Decoder::new(&*body).map_err(|_| failed())?),
            _ => return Err(failed()),
        };
        let mut plain = Vec::new();
        decoder.take(cap as u64 + 1).read_to_end(&mut plain).map_err(|_| failed())?;
        self.body = plain.into();
        (self.body.len() <= cap).then_some(()).ok_or(Failure::TooLarge(status))
    }

    /// Every line of a header, joined as a list.
    pub(crate) fn header_list(&self, name: impl header::AsHeaderName) -> String {
        let lines = self.headers.get_all(name).into_iter();
        Vec::from_iter(lines.map(|line| String::from_utf8_lossy(line.as_bytes()))).join(", ")
    }

    pub(crate) fn is_web_page(&self) -> bool {
        let start = json::without_bom(&self.body).trim_ascii_start();
        let opens_with =
            |tag: &[u8]| start.get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag));
        // Some services send their JSON as HTML, so the type alone does not tell.
        let is_declared =
            self.header(header::CONTENT_TYPE).is_some_and(|it| media_type(it).contains("html"));
        opens_with(b"<!doctype html")
            || opens_with(b"<html")
            || (is_declared && self.as_json().is_ok_and(|it| it.is_none()))
    }

    /// Its status, and the start of the service's explanation, to follow a colon in a message.
    pub fn words(&self, redactor: &Redactor) -> String {
        const PLACES: &str = "/error_description /error/message /message /Message /errors/0/message \
                              /errorMessages/0 /detail /msg /error";
        let body = Some(&self.body).filter(|body| body.len() <= limits::ERROR_BODY_BYTES);
        let text = body.filter(|_| !self.is_web_page()).map(|body| String::from_utf8_lossy(body));
        let reply = body.and_then(|body| json::parse_reply(body)).unwrap_or_default();
        let said = PLACES.split_whitespace().find_map(|place| reply.pointer(place)?.as_str());
        let said = redactor.text(said.or(text.as_deref()).unwrap_or_default());
        let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
        match said[..said.floor_char_boundary(300)].trim_end_matches('.') {
            "" => format!("it answered {}", self.status.as_u16()),
            said => format!("it answered {}, {said}", self.status.as_u16()),
        }
    }

    /// The body for a rule, a template or `fields`, whatever type it was sent as. `None` if it is
    /// no JSON at all, and an error if it is JSON that cannot be read.
    pub(crate) fn as_json(&self) -> Result<Option<Cow<'_, RawValue>>> {
        let body = json::without_bom(&self.body).trim_ascii_start();
        let media = self.header(header::CONTENT_TYPE).map(media_type);
        let is_declared =
            media.as_ref().is_some_and(|it| it.ends_with("/json") || it.ends_with("+json"));
        let opens = matches!(body, [b'{' | b'[', ..]);
        if opens || is_declared || media.is_none() {
            let read = match json::with_whole_characters(body) {
                Cow::Borrowed(text) => serde_json::from_slice(text).map(Cow::Borrowed),
                Cow::Owned(text) => serde_json::from_slice(&text).map(Cow::Owned),
            };
            if let Ok(json) = read {
                return Ok(Some(json));
            }
        }
        let is_garbled = body.first().is_some_and(|first| !first.is_ascii());
        let is_meant = match is_declared {
            true => opens || is_garbled || starts_like_json(body),
            false => starts_like_json(body) && !is_json_lines(body),
        };
        let why = "it is not valid JSON in the charset that it declares, or else in UTF-8";
        if is_meant { Err(Error::unjudged(self.status.as_u16(), why)) } else { Ok(None) }
    }
}

/// In any encoding, and also behind the prefix with which some services guard against scripts.
fn starts_like_json(body: &[u8]) -> bool {
    let start = body.strip_prefix(b")]}'").unwrap_or(body).iter().take(256).copied();
    let signs = start.filter(|byte| !byte.is_ascii_whitespace() && !b"\0\xfe\xff,".contains(byte));
    matches!(Vec::from_iter(signs.take(3))[..], [b'{', b'"', ..] | [b'[', b'{', b'"'])
}

fn is_json_lines(body: &[u8]) -> bool {
    let first = body.split(|byte| *byte == b'\n').next().unwrap_or_default();
    serde_json::from_slice::<&RawValue>(first).is_ok()
}
