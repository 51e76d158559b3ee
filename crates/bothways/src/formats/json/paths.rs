//! The lists of cells that end a result. They are nearly all of a large one, so they are written
//! and, as long as no other program has changed their layout, read without the general parser.

use std::io::{self, Write};
use std::iter;

use crate::Cell;
use crate::fleet::Plan;
use crate::formats::pattern::Pattern;
use crate::formats::plan::Tally;

const FIRST_CELL: Pattern<2> = Pattern::new(["[", ","], "]");
const NEXT_CELL: Pattern<2> = Pattern::new([",[", ","], "]");

/// Writes one path or move.
pub fn write(cells: &[Cell], out: &mut impl Write) -> io::Result<()> {
    let mut pairs = cells.iter().map(|cell| [cell.x, cell.y]);
    out.write_all(b"[")?;
    FIRST_CELL.write_each(pairs.next(), out)?;
    NEXT_CELL.write_each(pairs, out)?;
    out.write_all(b"]")
}

/// The result with null for its `paths`, and those paths, if they are just as they were written and
/// within the limits.
pub fn lift(text: &str) -> Option<(String, Plan)> {
    const KEY: &str = "\n\"paths\": ";
    let (head, list) = text.split_at(memchr::memmem::find(text.as_bytes(), KEY.as_bytes())?);
    let mut rest = list.strip_prefix(KEY)?.strip_prefix("[\n  [")?.as_bytes();
    let (mut paths, mut tally) = (Vec::new(), Tally::default());
    let mut path = Vec::new();
    loop {
        path.push(FIRST_CELL.take(&mut rest)?);
        path.extend(iter::from_fn(|| NEXT_CELL.take(&mut rest)));
        tally.add_path(path.len()).ok()?;
        paths.push(path.drain(..).map(|[x, y]| Cell { x, y }).collect());
        let Some(next) = rest.strip_prefix(b"],\n  [") else { break };
        rest = next;
    }
    // With nothing after it but one brace, the list is no part of another field.
    (rest.trim_ascii_end() == b"]\n]\n}").then(|| (format!("{head}{KEY}null}}"), Plan::new(paths)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_reader_agrees_with_the_general_one_or_declines() {
        let usual = "{\"format\": 1,\n\"paths\": [\n  [[0,0],[10,7]],\n  [[3,1]]\n]\n}\n";
        let general: serde_json::Value = serde_json::from_str(usual).unwrap();
        let (rest, plan) = lift(usual).unwrap();
        assert_eq!(rest, "{\"format\": 1,\n\"paths\": null}");
        assert_eq!(serde_json::json!(plan.paths()), general["paths"]);
        for (from, to) in [("[10,7]", "[10, 7]"), ("[[3,1]]", "[]"), ("\n}", "\n}}"), ("\n}", "")] {
            assert_eq!(lift(&usual.replace(from, to)), None, "{to}");
        }
    }
}
