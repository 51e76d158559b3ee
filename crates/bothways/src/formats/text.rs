//! From bytes to numbered lines.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::InputError;

/// The most bytes that an input may have.
pub const MAX_FILE_BYTES: u64 = 1 << 30;

/// Decodes UTF-8, or UTF-16 with a byte-order mark. Bytes that are not text become U+FFFD, which
/// the readers report like any other stray character.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Reads and [decodes](decode) a whole stream, such as standard input.
pub fn read_stream(stream: impl Read) -> Result<String, InputError> {
    read_expecting(stream, 0)
}

/// Reads and [decodes](decode) a file.
pub fn read_file(path: &Path) -> Result<String, InputError> {
    let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
    let text = opened.map_err(InputError::new).and_then(|(size, file)| read_expecting(file, size));
    text.map_err(|error| error.in_file(path))
}

/// Reads a file with `parse`, and names the file in any error.
pub(crate) fn parse_file<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, InputError>,
) -> Result<T, InputError> {
    parse(&read_file(path)?).map_err(|error| error.in_file(path))
}

fn read_expecting(stream: impl Read, size: u64) -> Result<String, InputError> {
    let too_large =
        || InputError::new(format!("the input is past the limit of {} GiB", MAX_FILE_BYTES >> 30));
    if size > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    stream.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(InputError::new)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(too_large());
    }
    match decode(&bytes) {
        // Clean UTF-8 keeps its buffer: a copy would cost more than parsing it does.
        Cow::Borrowed(text) if text.len() == bytes.len() => {
            String::from_utf8(bytes).map_err(InputError::new)
        }
        text => Ok(text.into_owned()),
    }
}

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

/// A piece of input fit for a message: quoted, short, and with control characters escaped.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}
