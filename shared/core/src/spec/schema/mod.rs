//! A tool's input schema: checking arguments against it.

pub(crate) mod aliases;
mod cost;
mod normalize;
mod patterns;
pub(crate) mod walk;

use jsonschema::{PatternOptions, ValidationError, Validator, error::ValidationErrorKind};
use serde_json::{Map, Value};

use crate::base::error::{Mistake, excerpt};
use crate::{Error, Result};

const MISTAKES_REPORTED: usize = 50;

pub struct Schema {
    mender: Mender,
    validator: Validator,
    /// Of its properties, in any of its alternatives.
    names: Vec<String>,
    /// Patterns that could not be compiled, and are not checked.
    pub unchecked: Vec<String>,
}

fn validator(root: &Value) -> Result<Validator, String> {
    let options = jsonschema::options()
        .offline()
        .should_validate_formats(false)
        .with_pattern_options(PatternOptions::fancy_regex().backtrack_limit(100_000));
    options.build(root).map_err(|error| {
        let (place, problem) = (error.instance_path(), error.to_string());
        format!("is not a usable JSON Schema at `{place}`: {}", excerpt(&problem))
    })
}

/// Whether arguments can be checked against this pattern.
pub fn is_usable_pattern(pattern: &str) -> bool {
    validator(&serde_json::json!({"pattern": pattern})).is_ok()
}

/// Mends the slips that models make, and checks nothing.
pub struct Mender {
    pub root: Value,
    aliases: aliases::Aliases,
}

impl Mender {
    pub fn new(root: Value) -> Self {
        Self { aliases: aliases::Aliases::of(&root), root }
    }

    pub fn mend(&self, arguments: &mut Value) {
        normalize::normalize(&self.root, &self.aliases, arguments);
    }
}

impl Schema {
    pub fn compile_exactly(root: Value) -> Result<Self, String> {
        let schema = Self::compile(root)?;
        match schema.unchecked.first() {
            Some(pattern) => Err(format!("has a pattern that is not valid: {}", excerpt(pattern))),
            None => Ok(schema),
        }
    }

    pub fn compile(mut root: Value) -> Result<Self, String> {
        if !root.is_object() || root.get("type").is_some_and(|kind| kind != "object") {
            return Err("must be a JSON Schema with `type: object`".to_owned());
        }
        if walk::refers_to_itself(&root) {
            return Err("has a $ref that leads back to itself without passing a property or an \
                        item"
                .to_owned());
        }
        let mut unchecked = Vec::new();
        let validator = validator(&root).or_else(|_| {
            patterns::drop_unusable(&mut root, &mut unchecked);
            validator(&root)
        })?;
        let properties = walk::properties(&walk::alternatives(&root, [&root]));
        let names = properties.into_iter().map(|(name, _)| name.to_owned()).collect();
        Ok(Self { mender: Mender::new(root), validator, names, unchecked })
    }

    pub fn property_names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// By its own name, or by an alias.
    pub fn declares(&self, argument: &str) -> bool {
        self.declared_as(argument).is_some()
    }

    pub fn declared_as(&self, argument: &str) -> Option<&str> {
        let argument = self.mender.aliases.original(argument).unwrap_or(argument);
        self.property_names().find(|name| *name == argument)
    }

    /// The arguments as the upstream should get them, or every mistake in them.
    pub fn accept(&self, arguments: Map<String, Value>) -> Result<Map<String, Value>> {
        let (mut arguments, root) = (Value::Object(arguments), &self.mender.root);
        self.mender.mend(&mut arguments);
        cost::check(root, &arguments)?;
        if !self.validator.is_valid(&arguments) {
            let errors = self.validator.iter_errors(&arguments);
            let mistakes: Vec<_> =
                errors.flat_map(|error| mistakes(&error)).take(MISTAKES_REPORTED).collect();
            normalize::drop_doubtful_nulls(root, &[root], &mut arguments);
            if !self.validator.is_valid(&arguments) {
                return Err(Error::invalid_params(&mistakes));
            }
        }
        Ok(arguments.as_object_mut().map(std::mem::take).unwrap_or_default())
    }
}

/// Values are left out of the messages: they can be large, and may be private.
fn mistakes(error: &ValidationError<'_>) -> Vec<Mistake> {
    let path = error.instance_path().to_string();
    let member =
        |name: &str| format!("{path}/{}", excerpt(name).replace('~', "~0").replace('/', "~1"));
    match error.kind() {
        ValidationErrorKind::Required { property } => {
            vec![Mistake::new(member(property.as_str().unwrap_or_default()), "is required")]
        }
        ValidationErrorKind::AdditionalProperties { unexpected } => unexpected
            .iter()
            .map(|name| Mistake::new(member(name), "is not an argument of this tool"))
            .collect(),
        _ => vec![Mistake::new(&path, error.masked().to_string())],
    }
}
