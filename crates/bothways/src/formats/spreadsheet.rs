//! What the CSV formats share.

use std::io::Cursor;

use csv::StringRecord;

use super::{InputError, Lines};

/// The rows of a sheet, of any lengths. Blank lines are none.
pub(super) fn rows(text: &str) -> impl Iterator<Item = Result<StringRecord, InputError>> + use<> {
    let stated = Lines::new(text).filled().next().and_then(|line| stated_delimiter(line.text));
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(stated.unwrap_or_else(|| delimiter(text))).has_headers(false).flexible(true);
    // The CSV reader counts lines rightly if they have one kind of ending and none is empty.
    let lines = Lines::new(text).map(|line| if line.text.is_empty() { "\x0c" } else { line.text });
    let lines = lines.collect::<Vec<_>>().join("\n");
    let rows = builder.from_reader(Cursor::new(lines)).into_records();
    let is_blank = |row: &StringRecord| row.len() == 1 && is_empty(row);
    let rows = rows.filter(move |row| !row.as_ref().is_ok_and(is_blank));
    rows.skip(usize::from(stated.is_some())).map(|row| row.map_err(csv_error))
}

/// The delimiter that a line such as `sep=;` names.
pub(super) fn stated_delimiter(line: &str) -> Option<u8> {
    let (key, rest) = line.trim_start_matches('"').split_once('=')?;
    // A tab is lost where the line has been trimmed.
    key.eq_ignore_ascii_case("sep").then(|| rest.bytes().next().unwrap_or(b'\t'))
}

/// The one that is on the most lines. A tie goes against the comma, which may be a decimal point.
fn delimiter(text: &str) -> u8 {
    let lines = |mark: u8| {
        let marked = Lines::new(text).filter(|line| line.text.contains(char::from(mark)));
        // A tab at the end of a line may be mere white space.
        let inner = marked.clone().filter(|line| line.text.trim().contains(char::from(mark)));
        (inner.count(), marked.count())
    };
    match [b',', b';', b'\t'].into_iter().max_by_key(|&mark| lines(mark)) {
        Some(mark) if text.contains(char::from(mark)) => mark,
        // NumPy's `savetxt` writes spaces.
        _ => b' ',
    }
}

pub(super) fn is_empty(row: &StringRecord) -> bool {
    row.iter().all(|field| field.trim().is_empty())
}

pub(super) fn line_of(row: &StringRecord) -> usize {
    row.position().map_or(1, |position| position.line() as usize)
}

/// A finite number, with a point or a comma before its fraction.
pub(super) fn number(field: &str) -> Option<f64> {
    let plain = field.replace(',', ".").replace('−', "-");
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A user's text as a cell of one line that no spreadsheet takes for a formula.
pub(crate) fn as_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    guard
        .chars()
        .chain(text.chars().map(|mark| if mark.is_control() { ' ' } else { mark }))
        .collect()
}

pub(crate) fn csv_error(error: csv::Error) -> InputError {
    let line = error.position().map(|position| position.line() as usize);
    let cause = match error.kind() {
        csv::ErrorKind::UnequalLengths { expected_len, len, .. } => {
            format!("the row has {len} fields, not {expected_len}")
        }
        _ => error.to_string(),
    };
    InputError { line, ..InputError::new(cause) }
}
