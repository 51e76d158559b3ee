//! A path as the MAPF tracker spells it: a letter for each move, perhaps after a count, as in
//! `5r2dw`. The moves of a plan follow no pattern, so they are looked up rather than branched on.

use std::{io, iter};

use crate::Cell;
use crate::formats::error::quote;
use crate::formats::pattern::take_number;
use crate::geometry::shifted;

/// Each letter stands on the cell that it leads to from the middle. That `u` is y + 1 goes against
/// the tracker's manual, but is what its server accepts and exports.
const LETTERS: [[Option<char>; 3]; 3] =
    [[None, Some('d'), None], [Some('l'), Some('w'), Some('r')], [None, Some('u'), None]];

/// For each byte that is one of [`LETTERS`] in either case, its change in x and y.
const CHANGES: [Option<[i8; 2]>; 256] = {
    let mut changes = [None; 256];
    let mut place = 0;
    while place < 9 {
        let (x, y) = (place % 3, place / 3);
        if let Some(letter) = LETTERS[y][x] {
            changes[letter as usize] = Some([x as i8 - 1, y as i8 - 1]);
            changes[letter.to_ascii_uppercase() as usize] = changes[letter as usize];
        }
        place += 1;
    }
    changes
};

/// A route that is spelt rightly. Its length is known before its path takes any memory.
pub struct Route<'a> {
    text: &'a str,
    pub cells: usize,
}

impl<'a> Route<'a> {
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let (mut rest, mut cells) = (text.as_bytes(), 1_usize);
        while let Some((count, _)) = take_run(&mut rest) {
            cells = cells.saturating_add(count);
        }
        if rest.is_empty() {
            return Ok(Self { text, cells });
        }
        let found = quote(&String::from_utf8_lossy(rest));
        Err(format!("expected u, d, l, r or w after a count of up to 9 digits, found {found}"))
    }

    /// The path from `start`. If `is_flipped`, `u` and `d` trade meanings.
    pub fn follow(&self, start: Cell, is_flipped: bool) -> Vec<Cell> {
        let (mut rest, mut cell) = (self.text.as_bytes(), start);
        let mut path = Vec::with_capacity(self.cells);
        path.push(start);
        for (count, [across, down]) in iter::from_fn(|| take_run(&mut rest)) {
            let down = if is_flipped { -down } else { down };
            for _ in 0..count {
                cell = shifted(cell, (across.into(), down.into()));
                path.push(cell);
            }
        }
        path
    }
}

/// Takes a count and a letter's change off the front of `bytes`.
#[inline(always)]
fn take_run(bytes: &mut &[u8]) -> Option<(usize, [i8; 2])> {
    let mut rest = *bytes;
    let count = take_number(&mut rest).unwrap_or(1);
    let change = CHANGES[usize::from(*rest.split_off_first()?)]?;
    *bytes = rest;
    Some((count as usize, change))
}

/// The letters of a path, without counts. The tracker takes an agent that never moves to wait once.
pub fn spell(path: &[Cell]) -> io::Result<String> {
    let mut text = String::with_capacity(path.len());
    for [from, to] in path.array_windows() {
        let place = |from: u32, to: u32| to.wrapping_sub(from).wrapping_add(1) as usize;
        let row = LETTERS.get(place(from.y, to.y));
        let letter = row.and_then(|row| *row.get(place(from.x, to.x))?);
        let jump = || io::Error::other(format!("no letter leads from {from} to {to}"));
        text.push(letter.ok_or_else(jump)?);
    }
    Ok(if text.is_empty() { "w".to_owned() } else { text })
}
