//! YAML as such: parsing within limits, with plain messages, and quoting.

use std::io::{self, Read};

use bothways_search::{Budget, Pacer, Stop};
use serde::de::DeserializeOwned;
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{MessageFormatter, Spanned, UserMessageFormatter};

use crate::fleet::Instance;
use crate::formats::error::quote;
use crate::formats::{InputError, Line, Lines};

/// The deepest nesting of lists and mappings. The formats need 5 levels.
const MAX_DEPTH: usize = 32;
/// The most aliases, and the most anchors: enough for both ends of every agent.
const MAX_ALIASES: usize = 2 * Instance::MAX_AGENTS;
/// The most items under anchors, which the parser keeps.
const MAX_ANCHORED_ITEMS: usize = 2_000_000;
/// The most items that all aliases together may stand for. A cell is 4, so this lets 2,000 agents
/// share a list of 2,000 goals.
const MAX_ALIASED_ITEMS: usize = 20_000_000;
/// Some tens of milliseconds of parsing. A smaller file is read whatever the limits.
const BYTES_PER_POLL: usize = 128 << 10;

/// The parser's terms, and what a user would say.
const PLAINER: [(&str, &str); 6] = [
    ("sequence start", "a list"),
    ("mapping start", "`key: value`"),
    ("invalid i32", "expected a whole number"),
    ("invalid u32", "expected a whole number from 0 up"),
    ("invalid floating point", "expected a number"),
    ("recursion limit exceeded", "the nesting is past the limit"),
];

/// Feeds the parser, which takes seconds over a large map, and polls the budget meanwhile.
struct PacedText<'a> {
    unread: &'a [u8],
    pacer: Pacer<'a>,
    stop: Option<Stop>,
}

impl Read for PacedText<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.unread.read(buffer)?;
        self.stop = self.stop.or(self.pacer.spend(bytes).err());
        self.stop.map_or(Ok(bytes), |stop| Err(io::Error::other(stop)))
    }
}

pub fn deserialize<T: DeserializeOwned>(text: &str, budget: &Budget) -> Result<T, InputError> {
    let pacer = Pacer::new(budget, BYTES_PER_POLL);
    let mut options = serde_saphyr::Options::default();
    let budget = options.budget.get_or_insert_default();
    budget.max_depth = MAX_DEPTH;
    (budget.max_aliases, budget.max_anchors) = (MAX_ALIASES, MAX_ALIASES);
    budget.enforce_alias_anchor_ratio = false;
    budget.max_recorded_anchor_events = MAX_ANCHORED_ITEMS;
    // What is spelled out is bounded by the size of the file.
    (budget.max_events, budget.max_nodes) = (usize::MAX, usize::MAX);
    budget.max_reader_input_bytes = None;
    budget.max_total_scalar_bytes = text.len().saturating_add(budget.max_total_scalar_bytes);
    options.alias_limits.max_total_replayed_events = MAX_ALIASED_ITEMS;
    options.with_snippet = false;
    let spaced = indent_with_spaces(text);
    let unread = spaced.as_deref().unwrap_or(text).as_bytes();
    let mut paced = PacedText { unread, pacer, stop: None };
    let parsed = serde_saphyr::from_reader_with_options(&mut paced, options);
    match paced.stop {
        Some(stop) => Err(stop.into()),
        None => parsed.map_err(|error| input_error(&error, text)),
    }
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

pub fn line_of<T>(item: &Spanned<T>) -> usize {
    item.referenced.line() as usize
}

/// A name as YAML that reads back as that text.
pub fn scalar(name: &str) -> String {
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

pub fn is_bare(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
}
