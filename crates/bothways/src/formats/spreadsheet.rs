//! What the CSV formats share.

use super::InputError;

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
