//! Keys that a reader does not know. One that holds something may be a constraint, and a plan that
//! ignored it would be wrong.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::formats::error::quote;
use crate::formats::{InputError, Lines};

/// The key that users may fill as they like, at any level.
const NOTES: &str = "notes";

/// The rest of a mapping, as a flattened field of the struct that has its known keys.
#[derive(Deserialize)]
pub struct OtherKeys(BTreeMap<String, Contents>);

#[derive(Deserialize)]
#[serde(untagged)]
enum Contents {
    Text(String),
    /// Null, `[]` or `{}`.
    Empty(Option<NoFields>),
    Filled(IgnoredAny),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoFields {}

impl OtherKeys {
    /// Refuses any that is not empty. The mapping lies around line `near` of `text`.
    pub fn refuse(&self, text: &str, near: usize) -> Result<(), InputError> {
        let is_filled = |contents: &Contents| match contents {
            Contents::Text(text) => !text.is_empty(),
            Contents::Empty(None | Some(NoFields {})) => false,
            Contents::Filled(_) => true,
        };
        let mut others = self.0.iter().filter(|(key, _)| !key.eq_ignore_ascii_case(NOTES));
        others
            .find(|(_, it)| is_filled(it))
            .map_or(Ok(()), |(key, _)| Err(refusal(key, text, near)))
    }
}

/// The error for a key that is not known.
pub fn refusal(key: &str, text: &str, near: usize) -> InputError {
    let (quoted, lower) = (quote(key), key.to_lowercase());
    let cause = match &*lower {
        "roadmap" => "roadmaps are not supported; give a grid under `map`".to_owned(),
        "dynamic_obstacles" => {
            format!("moving obstacles are not supported; {quoted} must be empty")
        }
        _ if lower.contains("obst") => {
            format!("unknown key {quoted}; walls go in `obstacles` under `map`")
        }
        _ => format!(
            "unknown key {quoted}, which a plan would ignore; your own data go under `{NOTES}`"
        ),
    };
    // The parser keeps no place for a key of a flattened field.
    let has_key = |line: &str| {
        line.split(key)
            .skip(1)
            .any(|rest| rest.trim_start_matches([' ', '"', '\'']).starts_with(':'))
    };
    let lines =
        Lines::new(text).filled().filter(|it| !it.text.starts_with('#') && has_key(it.text));
    let line = lines.map(|line| line.number).min_by_key(|number| number.abs_diff(near));
    InputError { line, ..InputError::new(cause) }
}
