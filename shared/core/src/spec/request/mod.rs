//! From a tool and its arguments to an HTTP request.

mod body;
mod raw;
mod style;

use std::{borrow::Cow, collections::HashSet};

use base64::{Engine, prelude::BASE64_STANDARD};
use bytes::Bytes;
use http::{HeaderMap, HeaderName, HeaderValue, header};
pub use raw::RawRequest;
use serde_json::{Map, Value, json};

use crate::base::error::{Mistake, excerpt};
use crate::base::limits;
use crate::spec::manifest::{
    Binding, BodyType, Config, Location, Manifest, Method, Tool, template, web_url,
};
use crate::spec::{mapping, message::Request};
use crate::{Error, Result};

/// An uploaded file that an argument names by its `id`.
pub struct File {
    pub id: String,
    pub name: String,
    pub content_type: String,
    pub bytes: Bytes,
}

/// What every request to a plugin's MCP server starts from.
pub(crate) fn to_mcp_server(plugin: &Manifest, config: &Config) -> Result<Request> {
    let url = plugin.url(plugin.mcp.as_ref().map_or("", |mcp| &mcp.url), config)?;
    let mut request = Request::new(http::Method::POST, url);
    add_headers(&mut request, plugin, &plugin.headers, config)?;
    Ok(request)
}

struct Argument<'a> {
    /// The name that the caller used.
    given_as: &'a str,
    name: &'a str,
    location: Location,
    binding: &'a Binding,
    value: &'a Value,
}

fn refuse(argument: &str, problem: &str) -> Error {
    Error::invalid_params(&[Mistake::new(format!("/{}", excerpt(argument)), problem)])
}

fn refuse_all(problem: impl Into<String>) -> Error {
    Error::invalid_params(&[Mistake::new("", problem)])
}

/// Everything of a request that does not depend on the connection. Making one finds every bad argument.
pub struct Draft {
    method: Method,
    path_and_query: String,
    headers: HeaderMap,
    body: Option<body::Body>,
}

impl Draft {
    /// The files that the arguments name.
    pub fn file_refs<'a>(tool: &Tool, given: &'a Map<String, Value>) -> Result<Vec<&'a str>> {
        let file_arguments = given
            .iter()
            .filter(|(name, _)| tool.bindings.get(*name).is_some_and(|binding| binding.file));
        let refs = file_arguments
            .flat_map(|(name, value)| body::each(value).map(move |value| (name, value)));
        refs.map(|(name, value)| {
            value.as_str().ok_or_else(|| refuse(name, "must be the `ref` of an uploaded file"))
        })
        .collect()
    }

    pub fn new(
        plugin: &Manifest,
        tool: &Tool,
        declared: &[&str],
        given: &Map<String, Value>,
        files: &[File],
    ) -> Result<Self> {
        let given = &*with_defaults(tool, given);
        let (unbound, whole) = (Binding::default(), Binding { whole: true, ..Binding::default() });
        let (mapped, inputs) =
            (mapped(tool, given, files)?, tool.request.inputs().unwrap_or_default());
        let mut arguments: Vec<Argument> = Vec::new();
        for (location, name, value) in &mapped {
            let binding = if *location == Location::Body { &whole } else { &unbound };
            arguments.push(Argument { given_as: name, name, location: *location, binding, value });
        }
        let mut taken = HashSet::new();
        for (given_as, value) in
            tool.fixed.iter().chain(given).filter(|(name, _)| !tool.is_consumed(name, &inputs))
        {
            let (location, name) = tool.place(given_as);
            // An open schema lets any name through, but it must not pose as another argument.
            let is_undeclared =
                !declared.contains(&given_as.as_str()) && !tool.fixed.contains_key(given_as);
            let collides = |(other, binding): (&String, &Binding)| {
                binding.whole || tool.place(other) == (location, name)
            };
            if is_undeclared && (tool.request.body.is_some() || tool.bindings.iter().any(collides))
            {
                return Err(refuse(given_as, "is not an argument of this tool"));
            }
            if taken.insert((location, name)) {
                let binding = tool.bindings.get(given_as).unwrap_or(&unbound);
                arguments.push(Argument { given_as, name, location, binding, value });
            }
        }
        if tool.body_type == BodyType::Multipart {
            // Some services read parts in turn, and want a file's metadata before the file.
            let rank = |name| declared.iter().position(|known| *known == name);
            let is_fixed = |name| tool.fixed.contains_key(name);
            arguments.sort_by_key(|it| {
                (!is_fixed(it.given_as), rank(it.given_as).unwrap_or(usize::MAX))
            });
        }
        let repeats_keys = |argument: &&Argument| {
            argument.location != Location::Body || tool.body_type != BodyType::Json
        };
        let key_bytes = arguments
            .iter()
            .filter(repeats_keys)
            .map(|argument| style::key_bytes(argument.name.len() + 16, argument.value));
        if key_bytes.sum::<usize>() > limits::REQUEST_BYTES {
            return Err(refuse_all("as a query or a form, their keys alone would pass 4 MB"));
        }
        let at = |location| arguments.iter().filter(move |argument| argument.location == location);
        let template = tool.path.as_deref().unwrap_or_default();
        let (template, fixed_query) = template.split_once('?').unwrap_or((template, ""));
        let method = tool.method.unwrap_or(Method::Get);
        let expects_body = matches!(method, Method::Post | Method::Put | Method::Patch)
            && declared.iter().any(|name| tool.place(name).0 == Location::Body);
        Ok(Self {
            method,
            path_and_query: path(template, &at(Location::Path).collect::<Vec<_>>())?
                + &query(plugin, fixed_query, at(Location::Query))?,
            headers: at(Location::Header)
                .filter(|argument| !argument.value.is_null())
                .map(bound_header)
                .collect::<Result<_>>()?,
            body: body::encode(tool, &at(Location::Body).collect::<Vec<_>>(), expects_body, files)?,
        })
    }

    pub fn address(&self, plugin: &Manifest, tool: &Tool, config: &Config) -> Result<Request> {
        let server = tool.server.as_ref().and_then(|name| plugin.servers.get(name));
        let base = server.or(plugin.base_url.as_ref()).map_or("", String::as_str);
        let base = plugin.fill(base, config)?;
        let url = web_url(&[base.trim_end_matches('/'), &self.path_and_query].concat());
        let url = url.map_err(|_| refuse_all("they make a URL longer than 32 KB"))?;
        let mut request = Request::new(self.method.into(), url);
        if let Some(body) = &self.body {
            request.headers.insert(header::CONTENT_TYPE, body.content_type.clone());
            request.body = body.bytes.clone();
        }
        add_headers(&mut request, plugin, plugin.headers.iter().chain(&tool.headers), config)?;
        request.headers.extend(self.headers.clone());
        Ok(request)
    }
}

fn with_defaults<'a>(tool: &Tool, given: &'a Map<String, Value>) -> Cow<'a, Map<String, Value>> {
    let mut all = Cow::Borrowed(given);
    for (name, binding) in &tool.bindings {
        if let Some(default) = binding.default.as_ref().filter(|_| !given.contains_key(name)) {
            all.to_mut().insert(name.clone(), default.clone());
        }
    }
    all
}

/// What the tool's templates make of the arguments. To them, a file is an object with its content.
fn mapped<'a>(
    tool: &'a Tool,
    given: &Map<String, Value>,
    files: &[File],
) -> Result<Vec<(Location, &'a str, Value)>> {
    let body = tool.request.body.iter().map(|template| (Location::Body, "body", template));
    let query = tool.request.query.iter().map(|(name, it)| (Location::Query, name.as_str(), it));
    let templates: Vec<_> = body.chain(query).collect();
    if templates.is_empty() {
        return Ok(Vec::new());
    }
    let described = |file: &File| {
        json!({
            "name": file.name,
            "contentType": file.content_type,
            "size": file.bytes.len(),
            "base64": BASE64_STANDARD.encode(&file.bytes),
        })
    };
    let expand = |(name, value): (&String, &Value)| match tool.bindings.get(name) {
        Some(binding) => (name.clone(), body::replace_files(files, value, binding, &described)),
        None => (name.clone(), value.clone()),
    };
    let input = Value::from_iter(given.iter().chain(&tool.fixed).map(expand));
    let filled = templates.into_iter().filter_map(|(location, name, template)| {
        Some(mapping::apply(template, &input).transpose()?.map(|value| (location, name, value)))
    });
    filled.collect::<Result<_, _>>().map_err(refuse_all)
}

/// Adds headers that a manifest states.
pub(crate) fn add_headers<'a>(
    request: &mut Request,
    plugin: &Manifest,
    headers: impl IntoIterator<Item = (&'a String, &'a String)>,
    config: &Config,
) -> Result<()> {
    for (name, value) in headers {
        let (name, value) = valid_header(name, &plugin.fill(value, config)?).ok_or_else(|| {
            Error::invalid(format!("With this config, the header {name} is not valid."))
        })?;
        request.headers.insert(name, value);
    }
    Ok(())
}

/// Segment by segment, because a server resolves `..` whether or not it is encoded.
fn path(template: &str, arguments: &[&Argument]) -> Result<String> {
    let fill_segment = |segment| {
        let mut last = None;
        let filled = template::fill(segment, |name| {
            let argument = arguments.iter().find(|it| it.name == name && !it.value.is_null());
            let argument =
                argument.ok_or_else(|| refuse(name, "is required, as it is part of the path"))?;
            last = Some(argument.given_as);
            let text = style::path(name, argument.value, argument.binding);
            if text.is_empty() {
                Err(refuse(argument.given_as, "must not be empty"))
            } else {
                Ok(text)
            }
        })?;
        match last.filter(|_| filled.split('/').any(|part| matches!(part, "" | "." | ".."))) {
            Some(argument) => {
                Err(refuse(argument, "must not make a path segment that is empty, `.` or `..`"))
            }
            None => Ok(filled),
        }
    };
    Ok(template.split('/').map(fill_segment).collect::<Result<Vec<_>>>()?.join("/"))
}

/// A key belongs to the first that writes it: the template, then fixed values, then the caller's.
fn query<'a>(
    plugin: &Manifest,
    fixed: &str,
    arguments: impl Iterator<Item = &'a Argument<'a>>,
) -> Result<String> {
    let mut taken: HashSet<String> =
        form_urlencoded::parse(fixed.as_bytes()).map(|(key, _)| key.into_owned()).collect();
    let mut all = Vec::new();
    for argument in arguments {
        let pairs = style::pairs(argument.name, argument.value, argument.binding);
        if pairs.iter().any(|(key, _)| plugin.carries_credential(Location::Query, key)) {
            let problem = "may not set the query key that carries the credential";
            return Err(refuse(argument.given_as, problem));
        }
        style::add_unclaimed(&mut taken, &mut all, pairs);
    }
    let mut parts = vec![fixed.to_owned(), style::join(&all)];
    parts.retain(|part| !part.is_empty());
    Ok(if parts.is_empty() { String::new() } else { format!("?{}", parts.join("&")) })
}

fn bound_header(argument: &Argument) -> Result<(HeaderName, HeaderValue)> {
    let problem = "goes in a header, so it must have no line break or control character";
    valid_header(argument.name, &style::header(argument.value, argument.binding))
        .ok_or_else(|| refuse(argument.given_as, problem))
}

fn valid_header(name: &str, value: &str) -> Option<(HeaderName, HeaderValue)> {
    name.parse().ok().zip(value.parse().ok())
}
