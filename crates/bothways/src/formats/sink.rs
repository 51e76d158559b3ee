//! Buffered output that is quick at small numbers, of which a plan has millions.

use std::io::{self, Write};

/// Fills a pipe in one write, and stays in the processor's cache.
const CHUNK_BYTES: usize = 64 << 10;

/// The digits of the numbers below 10,000, which covers every coordinate. The last byte is the count.
static NUMERALS: [[u8; 5]; 10_000] = {
    let mut numerals = [[0; 5]; 10_000];
    let mut number = 0;
    while number < numerals.len() {
        let mut place = (number | 1).ilog10() as usize + 1;
        numerals[number][4] = place as u8;
        let mut rest = number;
        while place > 0 {
            place -= 1;
            numerals[number][place] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        number += 1;
    }
    numerals
};

/// Appending cannot fail; [`spill`](Self::spill) and [`finish`](Self::finish) do the writing.
pub(crate) struct Sink<W> {
    pub buffer: Vec<u8>,
    out: W,
}

impl<W: Write> Sink<W> {
    pub fn new(out: W) -> Self {
        Self { buffer: Vec::with_capacity(2 * CHUNK_BYTES), out }
    }

    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.buffer.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    pub fn number(&mut self, number: u32) -> &mut Self {
        let Some([digits @ .., count]) = NUMERALS.get(number as usize) else {
            return self.text(&number.to_string());
        };
        // A copy of fixed size is one instruction, where one of `count` bytes is a call.
        let end = self.buffer.len() + usize::from(*count);
        self.buffer.extend_from_slice(digits);
        self.buffer.truncate(end);
        self
    }

    /// Appends `items` with `separator` between them, and spills as it goes.
    #[inline]
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        separator: &str,
        mut append: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(separator);
            }
            append(self, item)?;
            self.spill()?;
        }
        Ok(())
    }

    /// Writes the buffer out if it is full.
    #[inline]
    pub fn spill(&mut self) -> io::Result<()> {
        if self.buffer.len() >= CHUNK_BYTES {
            self.out.write_all(&self.buffer)?;
            self.buffer.clear();
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.out.write_all(&self.buffer)?;
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        let numbers = || (0..30_000).chain([u32::MAX]);
        let mut written = Vec::new();
        let mut sink = Sink::new(&mut written);
        sink.list(numbers(), ",", |sink, number| sink.number(number).spill()).unwrap();
        sink.finish().unwrap();
        let expected: Vec<_> = numbers().map(|number| number.to_string()).collect();
        assert_eq!(String::from_utf8(written).unwrap(), expected.join(","));
    }
}
