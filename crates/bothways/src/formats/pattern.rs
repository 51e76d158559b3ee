//! Buffered output that is quick at small numbers, of which a plan has millions.

use std::io::{self, Write};

/// Fills a pipe in one write, and stays in the processor's cache.
const CHUNK_BYTES: usize = 64 << 10;

/// The digits of the numbers below 10,000, which covers every coordinate: the first digit in the
/// lowest byte, and zero bytes after the last.
static NUMERALS: [u32; 10_000] = {
    let mut numerals = [0; 10_000];
    let mut number = 0;
    while number < numerals.len() {
        let (leading, last) = (number / 10, b'0' as u32 + (number % 10) as u32);
        numerals[number] = match leading {
            0 => last,
            _ => numerals[leading] | last << (8 * (leading.ilog10() + 1)),
        };
        number += 1;
    }
    numerals
};

/// The bits that the digits of a numeral take.
fn bits(numeral: u32) -> u32 {
    (numeral.ilog2() | 7) + 1
}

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
        match NUMERALS.get(number as usize) {
            Some(&numeral) => self.packed(numeral.to_le_bytes(), bits(numeral)),
            None => self.text(&number.to_string()),
        }
    }

    /// Appends two numbers with a comma between them and `brackets` around them, in one copy.
    #[inline(always)]
    pub fn pair(&mut self, brackets: &[u8; 2], first: u32, second: u32) -> &mut Self {
        let (Some(&left), Some(&right)) =
            (NUMERALS.get(first as usize), NUMERALS.get(second as usize))
        else {
            return self.long_pair(brackets, first, second);
        };
        let [open, comma, close] = [brackets[0], b',', brackets[1]].map(u64::from);
        let (head_bits, tail_bits) = (bits(left) + 16, bits(right) + 8);
        let head = open | u64::from(left) << 8 | comma << (head_bits - 8);
        let tail = u64::from(right) | close << (tail_bits - 8);
        self.packed(
            (u128::from(head) | u128::from(tail) << head_bits).to_le_bytes(),
            head_bits + tail_bits,
        )
    }

    #[cold]
    fn long_pair(&mut self, brackets: &[u8; 2], first: u32, second: u32) -> &mut Self {
        let [open, close] = brackets.map(char::from);
        self.text(&format!("{open}{first},{second}{close}"))
    }

    /// A copy of fixed size is one instruction, where one of just the bytes wanted is a call.
    #[inline]
    fn packed<const N: usize>(&mut self, bytes: [u8; N], bits: u32) -> &mut Self {
        let end = self.buffer.len() + bits as usize / 8;
        self.buffer.extend_from_slice(&bytes);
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
        sink.list(numbers(), ",", |sink, number| {
            sink.number(number).pair(b"()", number / 7, number).spill()
        })
        .unwrap();
        sink.finish().unwrap();
        let expected: Vec<_> =
            numbers().map(|number| format!("{number}({},{number})", number / 7)).collect();
        assert_eq!(String::from_utf8(written).unwrap(), expected.join(","));
    }
}
