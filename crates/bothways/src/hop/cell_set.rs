//! Sets of cells as bits. A position is the set of its occupied cells.

use std::array;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitXor, Sub};

/// Some of the cells of a [`Board`](super::board::Board) with at most `64 * WORDS`, by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> CellSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The set of one cell.
    #[inline]
    pub fn of(cell: usize) -> Self {
        // Choosing each word, unlike storing to one, keeps the set in registers.
        Self(array::from_fn(|word| u64::from(word == cell / 64 % WORDS) << (cell % 64)))
    }

    #[inline]
    pub fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64 % WORDS] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The set itself if `condition` holds, else the empty set, without a branch.
    #[inline]
    pub fn when(self, condition: bool) -> Self {
        Self(self.0.map(|word| word & u64::from(condition).wrapping_neg()))
    }

    /// The lesser of two sets as numbers, without a branch.
    #[inline]
    pub fn least(self, other: Self) -> Self {
        let words = other.0.iter().zip(self.0);
        let is_less = words.fold(false, |borrow, (word, own)| word.borrowing_sub(own, borrow).1);
        self ^ (self ^ other).when(is_less)
    }

    /// Removes the lowest cell and returns it.
    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        // Which word is the first in use is hard to predict, so none of this branches.
        let (mut cell, mut found) = (0, false);
        for word in &mut self.0 {
            let zeros = word.trailing_zeros() as usize;
            cell += if found { 0 } else { zeros };
            (*word, found) = (*word & word.wrapping_sub(u64::from(!found)), found | (*word != 0));
        }
        Some(cell)
    }

    /// The cells, lowest first.
    #[inline]
    pub fn cells(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || self.pop())
    }
}

impl<const WORDS: usize> FromIterator<usize> for CellSet<WORDS> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | Self::of(cell))
    }
}

impl<const WORDS: usize> Hash for CellSet<WORDS> {
    /// Word by word: an array would be hashed as a length and a run of bytes, which is slower.
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident, $combine:expr) => {
        impl<const WORDS: usize> $operator for CellSet<WORDS> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|word| $combine(self.0[word], other.0[word])))
            }
        }
    };
}

word_by_word!(BitAnd, bitand, u64::bitand);
word_by_word!(BitOr, bitor, u64::bitor);
word_by_word!(BitXor, bitxor, u64::bitxor);
word_by_word!(Sub, sub, |kept: u64, removed: u64| kept & !removed);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_the_cells_it_was_made_of() {
        for cells in [&[][..], &[0], &[255], &[63, 64], &[1, 2, 130, 191, 192]] {
            let set: CellSet<4> = cells.iter().copied().collect();
            assert_eq!(set.cells().collect::<Vec<_>>(), cells);
            assert_eq!(set.len(), cells.len());
            assert!((0..256).all(|cell| set.contains(cell) == cells.contains(&cell)));
        }
    }
}
