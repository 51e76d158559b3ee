//! Reads the judges' input for "Solitaire".
//!
//! A case is two lines of four `row column` pairs, from 1 to 8. Some judges give one case, some run
//! to the end of the file, and some begin with the number of cases on a line of its own.

use crate::Cell;
use crate::formats::{InputError, Line, Lines};
use crate::hop::solitaire::{Position, SIDE};

/// A row and a column for each of four pieces.
type Numbers = [u32; 8];

pub struct Cases<'a> {
    lines: Lines<'a>,
    /// The line that gives the number of cases, and that number.
    promise: Option<(Line<'a>, usize)>,
    /// The cases begun so far.
    pub count: usize,
}

impl<'a> Cases<'a> {
    pub fn new(input: &'a str) -> Result<Self, InputError> {
        let (mut lines, mut promise) = (Lines::new(input), None);
        if let Some(first) = lines.clone().next_filled()
            && first.text.split_whitespace().count() == 1
        {
            let promised = first.whole_number(first.text.trim(), "the number of cases")?;
            promise = Some((first, promised as usize));
            lines.next_filled();
        }
        Ok(Self { lines, promise, count: 0 })
    }

    /// The start and the goal of the next case.
    pub fn read(&mut self) -> Result<Option<[Position; 2]>, InputError> {
        let first = self.lines.next_filled();
        self.check_promise(first)?;
        let Some(first) = first else { return Ok(None) };
        self.count += 1;
        // The judges' own programs take a case on one line just as well.
        if spaced_digits(first.text).is_none()
            && let ([start, goal], []) = all_numbers(first)?.as_chunks()
        {
            return Ok(Some([position(start, first)?, position(goal, first)?]));
        }
        let start = lone_position(first)?;
        let second = self.lines.next_filled();
        let second = second.ok_or_else(|| first.error("this start has no goal after it"))?;
        Ok(Some([start, lone_position(second)?]))
    }

    /// Checks that there is a `next` case if, and only if, the count of cases says so.
    fn check_promise(&self, next: Option<Line<'_>>) -> Result<(), InputError> {
        let (Some((header, promised)), count) = (self.promise, self.count) else { return Ok(()) };
        match next {
            Some(line) if count == promised => Err(line.error(format!(
                "case {} begins here, but the count on line {} is {promised}",
                count + 1,
                header.number
            ))),
            None if count < promised => Err(header
                .error(format!("the count of cases is {promised}, but the input has {count}"))),
            _ => Ok(()),
        }
    }
}

/// The position that is all of `line`.
fn lone_position(line: Line<'_>) -> Result<Position, InputError> {
    let miscounted = |numbers: Vec<u32>| {
        let expected = "expected 8 numbers, a row and a column for each of 4 pieces";
        line.error(format!("{expected}, found {}", numbers.len()))
    };
    let numbers = match spaced_digits(line.text) {
        Some(digits) => digits,
        None => all_numbers(line)?.try_into().map_err(miscounted)?,
    };
    position(&numbers, line)
}

fn position(numbers: &Numbers, line: Line<'_>) -> Result<Position, InputError> {
    let (mut cells, mut occupied) = ([Cell::new(0, 0); 4], 0_u64);
    for (cell, &[row, column]) in cells.iter_mut().zip(numbers.as_chunks().0) {
        *cell = Cell::new(column.wrapping_sub(1), row.wrapping_sub(1));
        if cell.x.max(cell.y) >= SIDE {
            let cause =
                format!("the piece at row {row}, column {column} is off the board of 1 to {SIDE}");
            return Err(line.error(cause));
        }
        let bit = 1 << (cell.y * SIDE + cell.x);
        if occupied & bit != 0 {
            return Err(line.error(format!("two pieces are at row {row}, column {column}")));
        }
        occupied |= bit;
    }
    Ok(Position::new(cells))
}

fn all_numbers(line: Line<'_>) -> Result<Vec<u32>, InputError> {
    let words = line.text.split_whitespace().zip(["the row", "the column"].into_iter().cycle());
    words.map(|(word, what)| line.whole_number(word, what)).collect()
}

/// The numbers of a line as the judges write it. Splitting it into words would take longer than
/// solving its case.
fn spaced_digits(text: &str) -> Option<Numbers> {
    let bytes: &[u8; 15] = text.trim_ascii_end().as_bytes().try_into().ok()?;
    let digits: Numbers = std::array::from_fn(|at| bytes[2 * at].wrapping_sub(b'0').into());
    let is_spaced = (0..7).all(|at| bytes[2 * at + 1] == b' ');
    (is_spaced && digits.iter().all(|&digit| digit < 10)).then_some(digits)
}
