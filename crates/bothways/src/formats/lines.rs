//! Text as numbered lines, which errors can point at.

use super::InputError;
use super::error::quote;

/// One line of a text, without its line ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// Its place in the text, counted from 1.
    pub number: usize,
    /// What it holds.
    pub text: &'a str,
}

impl Line<'_> {
    /// Whether it holds nothing but white space.
    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// An error on this line.
    pub fn error(&self, cause: impl ToString) -> InputError {
        InputError::at(self.number, cause)
    }

    /// Reads `word` as a whole number. `what` names it in the error, as in "the width".
    pub fn whole_number(&self, word: &str, what: &str) -> Result<u32, InputError> {
        word.parse().map_err(|_| {
            let digits = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
            let problem = if digits { "too large" } else { "not a whole number from 0 up" };
            self.error(format!("{what} {} is {problem}", quote(word)))
        })
    }
}

/// The lines of a text, which may end in LF, CRLF or CR. A clone is a bookmark.
#[derive(Clone, Debug)]
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    /// Starts at line 1 of `text`.
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 0 }
    }

    /// The next line that is not blank.
    pub fn next_filled(&mut self) -> Option<Line<'a>> {
        self.find(|line| !line.is_blank())
    }

    /// The lines that are not blank, less the white space around them.
    pub fn filled(self) -> impl Iterator<Item = Line<'a>> + Clone {
        let trimmed = self.map(|line| Line { text: line.text.trim(), ..line });
        trimmed.filter(|line| !line.text.is_empty())
    }

    /// An error on the line last read, for a text that ends too soon.
    pub fn error(&self, cause: impl ToString) -> InputError {
        InputError::at(self.number.max(1), cause)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (text, rest) = self.rest.split_at(end);
        self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        self.number += 1;
        Some(Line { number: self.number, text })
    }
}
