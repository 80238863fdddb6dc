//! Keeping only some paths of a reply.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Error, Result, limits};

/// Dotted paths, which pass through arrays. None, or `*`, keeps everything.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>")]
pub struct Fields(Vec<String>);

impl TryFrom<Vec<String>> for Fields {
    type Error = Error;

    fn try_from(paths: Vec<String>) -> Result<Self> {
        let is_path = |path: &String| {
            path.len() <= 512
                && path.split('.').count() <= limits::JSON_DEPTH
                && !path.split('.').any(str::is_empty)
        };
        if paths.len() > 200 || !paths.iter().all(is_path) {
            return Err(Error::invalid("takes up to 200 dotted paths, such as items.title"));
        }
        Ok(Self(
            paths
                .iter()
                .map(|path| path.trim().replace("[]", "").trim_start_matches('.').to_owned())
                .collect(),
        ))
    }
}

impl Fields {
    pub fn keeps_all(&self) -> bool {
        self.0.is_empty() || self.0.iter().any(|path| path == "*")
    }

    pub fn apply(&self, value: &mut Value) {
        if !self.keeps_all() {
            keep(value, &self.0.iter().map(String::as_str).collect::<Vec<_>>());
        }
    }
}

fn keep(value: &mut Value, paths: &[&str]) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| keep(item, paths)),
        Value::Object(members) => {
            // A key may hold dots itself, as `@odata.nextLink` does, so every dot is a possible end of it.
            let mut below: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
            for (path, (dot, _)) in
                paths.iter().flat_map(|path| path.match_indices('.').map(move |dot| (path, dot)))
            {
                below.entry(&path[..dot]).or_default().push(&path[dot + 1..]);
            }
            members.retain(|name, member| match below.get(name.as_str()) {
                _ if paths.contains(&name.as_str()) => true,
                Some(rest) => {
                    keep(member, rest);
                    member.is_object() || member.is_array() || member.is_null()
                }
                None => false,
            });
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_path_keeps_its_value_and_drops_the_rest(names in prop::collection::vec("[a-c@]{1,2}(\\.[a-c])?", 1..5), leaf in crate::testing::any_json()) {
            let nest = |extra: bool| names.iter().rev().fold(leaf.clone(), |inner, name| if extra { json!([{name: inner, "other": 1}]) } else { json!([{name: inner}]) });
            let mut value = nest(true);
            Fields::try_from(vec![names.join(".")]).unwrap().apply(&mut value);
            prop_assert_eq!(value, nest(false));
        }
    }
}
