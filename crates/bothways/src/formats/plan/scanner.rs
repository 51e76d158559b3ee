//! A cursor over one line of numbers and punctuation, with any white space between.

use crate::formats::text::quote;
use crate::formats::{InputError, Line};

pub(super) struct Scanner<'a> {
    line: Line<'a>,
    rest: &'a [u8],
}

impl<'a> Scanner<'a> {
    pub fn new(line: Line<'a>) -> Self {
        Self { line, rest: line.text.as_bytes().trim_ascii_end() }
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    /// Passes `token`, in any letter case, if it comes next.
    #[inline]
    pub fn skip(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_ascii_start();
        let split = self.rest.split_at_checked(token.len());
        let found = split.filter(|(next, _)| next.eq_ignore_ascii_case(token.as_bytes()));
        found.map(|(_, rest)| self.rest = rest).is_some()
    }

    #[inline]
    pub fn expect(&mut self, token: &str) -> Result<(), InputError> {
        if self.skip(token) { Ok(()) } else { Err(self.unexpected(&format!("'{token}'"))) }
    }

    #[inline]
    pub fn number(&mut self) -> Result<u32, InputError> {
        self.rest = self.rest.trim_ascii_start();
        take_number(&mut self.rest).ok_or_else(|| self.unexpected("a number of up to 9 digits"))
    }

    /// Reads `(a,b)`. A heading after the numbers, as in `(1,2,X_PLUS)`, is passed over.
    #[inline]
    pub fn pair(&mut self) -> Result<(u32, u32), InputError> {
        self.expect("(")?;
        let first = self.coordinate()?;
        self.expect(",")?;
        let second = self.coordinate()?;
        if !self.skip(")") {
            let _ = self.skip(",")
                && ["x_plus", "x_minus", "y_plus", "y_minus"].iter().any(|word| self.skip(word));
            self.expect(")")?;
        }
        Ok((first, second))
    }

    /// A negative one wraps around, which puts it off every board.
    #[inline]
    fn coordinate(&mut self) -> Result<u32, InputError> {
        if self.skip("-") { self.number().map(u32::wrapping_neg) } else { self.number() }
    }

    #[cold]
    fn unexpected(&self, expected: &str) -> InputError {
        let column = self.line.text.trim_ascii_end().len() - self.rest.len() + 1;
        let found = match self.rest {
            [] => "the end of the line".to_owned(),
            rest => quote(&String::from_utf8_lossy(rest)),
        };
        self.line.error(format!("expected {expected} in column {column}, found {found}"))
    }
}

/// Takes a number of up to 9 digits, which cannot overflow, off the front of `bytes`.
#[inline]
pub(crate) fn take_number(bytes: &mut &[u8]) -> Option<u32> {
    let (mut number, mut rest) = (0_u32, *bytes);
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        number = number.wrapping_mul(10).wrapping_add(u32::from(digit - b'0'));
        rest = after;
    }
    (1..=9).contains(&(bytes.len() - rest.len())).then(|| {
        *bytes = rest;
        number
    })
}
