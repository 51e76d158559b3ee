//! The YAML of libMultiRobotPlanning. Its plans, which it calls schedules, are read by
//! [`plan`](super::plan) and written by [`Format::Yaml`](crate::files::Format::Yaml).
//!
//! ```
//! use bothways::{fleet::Rules, formats::yaml};
//!
//! let text = "map: {dimensions: [3, 2]}\nagents: [{name: picker, start: [0, 0], goal: [2, 1]}]";
//! assert_eq!(yaml::parse_instance(text, Rules::default())?.name(0), "picker");
//! # Ok::<(), bothways::formats::InputError>(())
//! ```

mod instance;
mod obstacles;
mod schedule;

pub(crate) use instance::draft;
pub use instance::{parse_instance, write_instance};
pub(crate) use schedule::{has_schedule, parse_schedule, write_schedule};
use serde::de::DeserializeOwned;
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{MessageFormatter, Spanned, UserMessageFormatter};

use super::error::quote;
use super::{InputError, Line, Lines};
use crate::fleet::Instance;

/// The deepest nesting of lists and mappings. The formats need 5 levels.
const MAX_DEPTH: usize = 32;
/// The most aliases, and the most anchors: enough for both ends of every agent.
const MAX_ALIASES: usize = 2 * Instance::MAX_AGENTS;
/// The most items that all aliases together may stand for.
const MAX_ALIASED_ITEMS: usize = 2_000_000;

/// The parser's terms, and what a user would say.
const PLAINER: [(&str, &str); 5] = [
    ("sequence start", "a list"),
    ("mapping start", "`key: value`"),
    ("invalid i32", "expected a whole number"),
    ("invalid u32", "expected a whole number from 0 up"),
    ("recursion limit exceeded", "the nesting is past the limit"),
];

fn deserialize<T: DeserializeOwned>(text: &str) -> Result<T, InputError> {
    let mut options = serde_saphyr::Options::default();
    let budget = options.budget.get_or_insert_default();
    budget.max_depth = MAX_DEPTH;
    (budget.max_aliases, budget.max_anchors) = (MAX_ALIASES, MAX_ALIASES);
    budget.enforce_alias_anchor_ratio = false;
    budget.max_recorded_anchor_events = MAX_ALIASED_ITEMS;
    // What is spelled out is bounded by the size of the file.
    (budget.max_events, budget.max_nodes) = (usize::MAX, usize::MAX);
    budget.max_total_scalar_bytes = text.len().saturating_add(budget.max_total_scalar_bytes);
    options.alias_limits.max_total_replayed_events = MAX_ALIASED_ITEMS;
    options.with_snippet = false;
    let spaced = indent_with_spaces(text);
    let parsed = serde_saphyr::from_str_with_options(spaced.as_deref().unwrap_or(text), options);
    parsed.map_err(|error| input_error(&error, text))
}

/// YAML forbids tabs in indentation, but editors put them there. `None` if there is no tab.
fn indent_with_spaces(text: &str) -> Option<String> {
    let respace = |line: Line<'_>| {
        let content = line.text.trim_start_matches([' ', '\t']);
        line.text[..line.text.len() - content.len()].replace('\t', "  ") + content + "\n"
    };
    text.contains('\t').then(|| Lines::new(text).map(respace).collect())
}

fn input_error(error: &serde_saphyr::Error, text: &str) -> InputError {
    let line = error.location().map(|location| location.line() as usize);
    let cause = match error.budget_breach() {
        Some(BudgetBreach::Depth { .. }) => {
            format!("the nesting is past the limit of {MAX_DEPTH} levels")
        }
        Some(_) => "the file is past the limits on anchors and aliases".to_owned(),
        None => {
            let message = UserMessageFormatter.format_message(error).into_owned();
            let message = PLAINER.iter().fold(message, |text, (from, to)| text.replace(from, to));
            match Lines::new(text).filled().find(|filled| Some(filled.number) == line) {
                Some(culprit) => format!("{message}, at {}", quote(culprit.text)),
                None => message,
            }
        }
    };
    InputError { line, ..InputError::new(cause) }
}

fn line_of<T>(item: &Spanned<T>) -> usize {
    item.referenced.line() as usize
}

/// A name as YAML that reads back as that text.
fn scalar(name: &str) -> String {
    const KEYWORDS: [&str; 9] = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];
    // A name of digits stays bare too: Python tools match it with the number in the instance.
    if is_bare(name) && !KEYWORDS.iter().any(|keyword| name.eq_ignore_ascii_case(keyword)) {
        return name.to_owned();
    }
    let escaped = name.chars().map(|mark| match mark {
        '"' | '\\' => format!("\\{mark}"),
        ' '..='~' => mark.to_string(),
        _ if mark.is_alphanumeric() => mark.to_string(),
        _ => format!("\\U{:08X}", u32::from(mark)),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

fn is_bare(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
}
