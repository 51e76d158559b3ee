//! Small numbers in fixed punctuation, of which a plan has millions. This reads and writes them
//! many times faster than a general parser or `write!` does.

use std::io::{self, Write};

/// The text around `N` numbers. `Pattern::new(["(", ","], ")")` stands for the likes of `(5,16)`.
///
/// Its methods are always inlined, so that a constant's text is compared and copied without calls.
#[derive(Clone, Copy)]
pub struct Pattern<'a, const N: usize> {
    before: [&'a str; N],
    after: &'a str,
}

/// Items are gathered on the stack, where the end of the text can stay in a register.
const BATCH_BYTES: usize = 2048;
/// Room for the item that passes the end of a batch.
const ITEM_BYTES: usize = 128;

impl<'a, const N: usize> Pattern<'a, N> {
    /// The text before each number, and that after the last.
    pub const fn new(before: [&'a str; N], after: &'a str) -> Self {
        Self { before, after }
    }

    /// Takes one item off the front of `bytes`, which is left alone unless it matches exactly.
    #[inline(always)]
    pub fn take(self, bytes: &mut &[u8]) -> Option<[u32; N]> {
        let (mut numbers, mut rest) = ([0; N], *bytes);
        for (number, before) in numbers.iter_mut().zip(self.before) {
            rest = rest.strip_prefix(before.as_bytes())?;
            // Formats differ on what a leading zero means, so that is for their general readers.
            if let [b'0', b'0'..=b'9', ..] = rest {
                return None;
            }
            *number = take_number(&mut rest)?;
        }
        *bytes = rest.strip_prefix(self.after.as_bytes())?;
        Some(numbers)
    }

    /// Writes the items one after another.
    #[inline(always)]
    pub fn write_each(
        self,
        items: impl IntoIterator<Item = [u32; N]>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let (mut batch, mut end) = ([0; BATCH_BYTES + ITEM_BYTES], 0);
        for numbers in items {
            let is_small = numbers.iter().all(|&number| (number as usize) < NUMERALS.len());
            if end >= BATCH_BYTES || !is_small {
                out.write_all(&batch[..end])?;
                end = 0;
            }
            if !is_small {
                self.write_plainly(numbers, out)?;
                continue;
            }
            for (number, before) in numbers.into_iter().zip(self.before) {
                end += put_text(before, &mut batch[end..]);
                end += put_number(number, &mut batch[end..]);
            }
            end += put_text(self.after, &mut batch[end..]);
        }
        out.write_all(&batch[..end])
    }

    #[cold]
    fn write_plainly(self, numbers: [u32; N], out: &mut impl Write) -> io::Result<()> {
        for (number, before) in numbers.into_iter().zip(self.before) {
            write!(out, "{before}{number}")?;
        }
        out.write_all(self.after.as_bytes())
    }
}

/// Takes a number of up to 9 digits, which cannot overflow, off the front of `bytes`.
#[inline(always)]
pub fn take_number(bytes: &mut &[u8]) -> Option<u32> {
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

/// Puts `text` at the front of `room`, and returns its length.
#[inline(always)]
fn put_text(text: &str, room: &mut [u8]) -> usize {
    room[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}

/// Puts one of the [`NUMERALS`] at the front of `room`, and returns its length.
#[inline(always)]
fn put_number(number: u32, room: &mut [u8]) -> usize {
    let numeral = NUMERALS[number as usize];
    // A copy of fixed size is one instruction, where one of just the digits is a call.
    room[..4].copy_from_slice(&numeral.to_le_bytes());
    4 - numeral.leading_zeros() as usize / 8
}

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

#[cfg(test)]
mod tests {
    use super::*;

    const PAIR: Pattern<2> = Pattern::new(["(", ","], ")->");

    #[test]
    fn items_are_written_as_the_standard_library_writes_them_and_read_back() {
        let items = || (0..30_000).chain([999_999_999]).map(|number| [number / 7, number]);
        let mut written = Vec::new();
        PAIR.write_each(items(), &mut written).unwrap();
        let expected: String = items().map(|[left, right]| format!("({left},{right})->")).collect();
        assert_eq!(written, expected.as_bytes());
        let mut rest = &written[..];
        assert!(std::iter::from_fn(|| PAIR.take(&mut rest)).eq(items()));
    }

    #[test]
    fn nothing_is_taken_but_an_exact_match() {
        for text in ["(1,2)-", "(1, 2)->", "(,2)->", "(1,-2)->", "(01,2)->", "(1,1000000000)->"] {
            let mut rest = text.as_bytes();
            assert_eq!((PAIR.take(&mut rest), rest), (None, text.as_bytes()));
        }
    }
}
