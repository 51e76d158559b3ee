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

    /// Writes the items one after another. `out` should be buffered.
    #[inline(always)]
    pub fn write_each(
        self,
        items: impl IntoIterator<Item = [u32; N]>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        for numbers in items {
            for (number, before) in numbers.into_iter().zip(self.before) {
                out.write_all(before.as_bytes())?;
                out.write_all(digits.format(number).as_bytes())?;
            }
            out.write_all(self.after.as_bytes())?;
        }
        Ok(())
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

#[cfg(test)]
mod tests {
    use super::*;

    const PAIR: Pattern<2> = Pattern::new(["(", ","], ")->");

    #[test]
    fn items_are_written_as_the_standard_library_writes_them_and_read_back() {
        let items = || (0..300).chain([999_999_999]).map(|number| [number / 7, number]);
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
