//! The symmetries of a puzzle, which let a search keep one position of each family.

use crate::Cell;
use crate::hop::board::Board;
use crate::hop::cell_set::CellSet;
use crate::hop::moves::Moves;

/// The most that a board can have besides the identity: a hexagon has twelve in all.
const MOST_SYMMETRIES: usize = 11;

/// A rotation or reflection that takes the board to itself, and moves to moves.
pub struct Symmetry<const WORDS: usize> {
    /// The image of each cell.
    cells: Vec<CellSet<WORDS>>,
}

impl<const WORDS: usize> Symmetry<WORDS> {
    #[inline]
    pub fn image(&self, position: CellSet<WORDS>) -> CellSet<WORDS> {
        position.cells().fold(CellSet::EMPTY, |image, cell| image | self.cells[cell])
    }
}

/// The symmetries that are of use in one puzzle.
pub struct Symmetries<const WORDS: usize> {
    /// Those that keep both the start and the goal, without the identity. Positions that they take
    /// to each other form a family, equally far from both ends.
    keeping: Vec<Symmetry<WORDS>>,
    /// One that swaps the start and the goal, so that one side of a search mirrors the other.
    pub mirror: Option<Symmetry<WORDS>>,
}

impl<const WORDS: usize> Symmetries<WORDS> {
    pub fn new(moves: &Moves<WORDS>) -> Self {
        let (mut keeping, mut mirror) = (Vec::new(), None);
        for symmetry in of_board(moves.board) {
            let ends = (symmetry.image(moves.start), symmetry.image(moves.goal));
            if ends == (moves.start, moves.goal) {
                keeping.push(symmetry);
            } else if ends == (moves.goal, moves.start) {
                mirror = Some(symmetry);
            }
        }
        Self { keeping, mirror }
    }

    /// The position that stands for the family of `position`.
    #[inline]
    pub fn representative(&self, position: CellSet<WORDS>) -> CellSet<WORDS> {
        self.keeping.iter().map(|symmetry| symmetry.image(position)).fold(position, CellSet::least)
    }

    #[inline]
    pub fn family(&self, position: CellSet<WORDS>) -> Family<'_, WORDS> {
        let mut images = [CellSet::EMPTY; MOST_SYMMETRIES];
        for (image, symmetry) in images.iter_mut().zip(&self.keeping) {
            *image = symmetry.image(position);
        }
        Family { symmetries: &self.keeping, position, images }
    }
}

/// A position with its images, from which those of its successors differ in two cells.
pub struct Family<'a, const WORDS: usize> {
    symmetries: &'a [Symmetry<WORDS>],
    position: CellSet<WORDS>,
    images: [CellSet<WORDS>; MOST_SYMMETRIES],
}

impl<const WORDS: usize> Family<'_, WORDS> {
    /// The representative of the position once the piece on `from` has moved.
    #[inline]
    pub fn representative_after(&self, from: usize, to: usize) -> CellSet<WORDS> {
        let images = self.images.iter().zip(self.symmetries);
        let images =
            images.map(|(&image, symmetry)| image ^ symmetry.cells[from] ^ symmetry.cells[to]);
        images.fold(self.position ^ CellSet::of(from) ^ CellSet::of(to), CellSet::least)
    }
}

/// Tries every small matrix that permutes the directions: 8 on a square grid, 12 on a hexagonal one.
fn of_board<const WORDS: usize>(board: &Board) -> impl Iterator<Item = Symmetry<WORDS>> {
    let offsets = board.directions().offsets();
    let axes =
        offsets.iter().flat_map(move |&x_axis| offsets.iter().map(move |&y_axis| (x_axis, y_axis)));
    axes.filter(|&axes| axes != ((1, 0), (0, 1))).filter_map(move |(x_axis, y_axis)| {
        let turn =
            move |(x, y): (i32, i32)| (x * x_axis.0 + y * y_axis.0, x * x_axis.1 + y * y_axis.1);
        if !offsets.iter().all(|&image| offsets.iter().any(|&offset| turn(offset) == image)) {
            return None;
        }
        // The first cell of the turned board must fall on the first cell of the board.
        let turned = board.cells().iter().map(|cell| turn((cell.x as i32, cell.y as i32)));
        let (first, origin) = (turned.clone().min_by_key(|&(x, y)| (y, x))?, board.cells()[0]);
        let images = turned.map(|(x, y)| {
            let (x, y) = (
                origin.x.checked_add_signed(x - first.0)?,
                origin.y.checked_add_signed(y - first.1)?,
            );
            board.number(Cell::new(x, y)).map(CellSet::of)
        });
        Some(Symmetry { cells: images.collect::<Option<_>>()? })
    })
}
