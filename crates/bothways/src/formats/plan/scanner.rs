//! A cursor over one line of numbers and punctuation, with any white space between.

use crate::formats::error::quote;
use crate::formats::pattern::{Pattern, take_number};
use crate::formats::{InputError, Line};

/// What may follow the numbers of a cell, as in `(1,2,X_PLUS)`, in plans for robots that turn.
const HEADINGS: [&str; 4] = ["x_plus", "x_minus", "y_plus", "y_minus"];

pub struct Scanner<'a> {
    line: Line<'a>,
    rest: &'a [u8],
}

impl<'a> Scanner<'a> {
    pub fn new(line: Line<'a>) -> Self {
        Self { line, rest: line.text.as_bytes().trim_ascii_end() }
    }

    /// Passes `token`, in any letter case, if it comes next.
    pub fn skip(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_ascii_start();
        match self.rest.split_at_checked(token.len()) {
            Some((next, rest)) if next.eq_ignore_ascii_case(token.as_bytes()) => self.rest = rest,
            _ => return false,
        }
        true
    }

    pub fn expect(&mut self, token: &str) -> Result<(), InputError> {
        if self.skip(token) { Ok(()) } else { Err(self.unexpected(&format!("'{token}'"))) }
    }

    pub fn number(&mut self) -> Result<u32, InputError> {
        self.rest = self.rest.trim_ascii_start();
        take_number(&mut self.rest).ok_or_else(|| self.unexpected("a number of up to 9 digits"))
    }

    /// Reads the rest of the line as pairs `(a,b)`, each perhaps followed by `separator`. Those that
    /// are written in the `usual` way are read faster.
    #[inline(always)]
    pub fn pairs(
        mut self,
        usual: Pattern<2>,
        separator: &str,
        mut found: impl FnMut([u32; 2]),
    ) -> Result<(), InputError> {
        loop {
            let mut rest = self.rest.trim_ascii_start();
            while let Some(pair) = usual.take(&mut rest) {
                found(pair);
            }
            if rest.is_empty() {
                return Ok(());
            }
            self.rest = rest;
            found(self.pair()?);
            self.skip(separator);
        }
    }

    fn pair(&mut self) -> Result<[u32; 2], InputError> {
        self.expect("(")?;
        let first = self.coordinate()?;
        self.expect(",")?;
        let second = self.coordinate()?;
        let after_numbers = self.rest;
        if !(self.skip(",") && HEADINGS.iter().any(|heading| self.skip(heading))) {
            self.rest = after_numbers;
        }
        self.expect(")")?;
        Ok([first, second])
    }

    /// A negative one wraps around, which puts it off every board.
    fn coordinate(&mut self) -> Result<u32, InputError> {
        if self.skip("-") { self.number().map(u32::wrapping_neg) } else { self.number() }
    }

    fn unexpected(&self, expected: &str) -> InputError {
        let column = self.line.text.trim_ascii_end().len() - self.rest.len() + 1;
        let found = match self.rest {
            [] => "the end of the line".to_owned(),
            rest => quote(&String::from_utf8_lossy(rest)),
        };
        self.line.error(format!("expected {expected} in column {column}, found {found}"))
    }
}
