//! Takes a long list of obstacles out of a text before the general parser sees it. A large map has
//! a million, nearly always written by a program and so all alike, and that parser needs seconds.

use std::iter;

use super::instance::Pair;
use crate::formats::pattern::Pattern;

/// The ways to write `[x, y]` as an item of a list, less the numbers and the white space.
const SHAPES: [&str; 4] = ["-[,]", "-!!python/tuple[,]", "---", "-!!python/tuple--"];

/// A run of items under an `obstacles:` line that differ only in their numbers.
pub(super) struct Run {
    /// The text with all but the first item blanked, so that lines keep their numbers.
    pub rest: String,
    items: Vec<Pair>,
    lines_per_item: usize,
}

impl Run {
    pub fn lift(text: &str) -> Option<Self> {
        let heading = text.find("obstacles:")? + "obstacles:".len();
        let begin = heading + text[heading..].find('\n')? + 1;
        let [before, between, after] = around_numbers(&text[begin..])?;
        let template = [before, between, after].concat();
        if !SHAPES.contains(&&*template.replace([' ', '\r', '\n'], "")) {
            return None;
        }
        let lines_per_item = template.matches('\n').count();
        let first_line = 1 + text[..begin].matches('\n').count();
        let (item, mut unread) =
            (Pattern::new([before, between], after), &text.as_bytes()[begin..]);
        let first = item.take(&mut unread)?;
        let head = &text[..text.len() - unread.len()];
        let numbers = iter::once(first).chain(iter::from_fn(|| item.take(&mut unread)));
        let items: Vec<_> = numbers
            .zip((first_line..).step_by(lines_per_item))
            .map(|(numbers, line)| Pair { numbers: numbers.map(u32::cast_signed), line })
            .collect();
        let tail = &text[text.len() - unread.len()..];
        let rest = [head, &"\n".repeat((items.len() - 1) * lines_per_item), tail].concat();
        Some(Self { rest, items, lines_per_item })
    }

    /// Puts the run back into the obstacles parsed from [`rest`](Self::rest). If its first item is
    /// not theirs, the run stood somewhere else, such as under another key, and this gives `None`.
    pub fn restore(self, parsed: &mut Vec<Pair>) -> Option<()> {
        let (first, ours) = (parsed.first()?, self.items[0]);
        let lines = ours.line..ours.line + self.lines_per_item;
        (first.numbers == ours.numbers && lines.contains(&first.line)).then(|| {
            parsed.splice(..1, self.items);
        })
    }
}

/// What stands before the first number, between it and the second, and after that on its line.
fn around_numbers(text: &str) -> Option<[&str; 3]> {
    let is_digit = |mark: char| mark.is_ascii_digit();
    let (before, rest) = text.split_once(is_digit)?;
    let (between, rest) = rest.trim_start_matches(is_digit).split_once(is_digit)?;
    let rest = rest.trim_start_matches(is_digit);
    Some([before, between, &rest[..=rest.find('\n')?]])
}
