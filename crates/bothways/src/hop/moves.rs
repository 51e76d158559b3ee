//! The move generator, which every engine uses.

use std::ops::ControlFlow;

use bothways_search::{Backward, Space};

use super::Puzzle;
use super::board::Board;
use super::cell_set::CellSet;

/// Steps of the pairing bound in about a millisecond.
const WORK_PER_POLL: usize = 1 << 21;

/// A puzzle as a state space. Every move can be undone.
pub struct Moves<'a, const WORDS: usize> {
    pub board: &'a Board,
    pub start: CellSet<WORDS>,
    pub goal: CellSet<WORDS>,
    pub chains: bool,
    /// The number of pieces.
    pub pieces: usize,
    steps: Vec<CellSet<WORDS>>,
    /// For each cell, one jump for each direction.
    jumps: Vec<Jump<WORDS>>,
    directions: usize,
}

#[derive(Clone, Copy)]
struct Jump<const WORDS: usize> {
    over: usize,
    /// Empty where there is no room, so that all cells have equally many jumps to try.
    landing: CellSet<WORDS>,
}

impl<'a, const WORDS: usize> Moves<'a, WORDS> {
    pub fn new(puzzle: &Puzzle, board: &'a Board) -> Self {
        let (cells, directions) = (board.cells().len(), board.directions().offsets().len());
        let mut steps = vec![CellSet::EMPTY; cells];
        let mut jumps = vec![Jump { over: 0, landing: CellSet::EMPTY }; cells * directions];
        for (cell, jumps) in jumps.chunks_exact_mut(directions).enumerate() {
            for ((over, behind), jump) in board.lines(cell).zip(jumps) {
                steps[cell] = steps[cell] | CellSet::of(over);
                *jump = Jump { over, landing: behind.into_iter().collect() };
            }
        }
        let [start, goal] = [puzzle.start(), puzzle.goal()].map(|end| board.numbers(end).collect());
        let (chains, pieces) = (puzzle.rules().chains, puzzle.start().len());
        Self { board, start, goal, chains, pieces, steps, jumps, directions }
    }

    /// Where the piece on `from` can stand after one move.
    #[inline]
    pub fn landings(&self, position: &CellSet<WORDS>, from: usize) -> CellSet<WORDS> {
        // A chain keeps to cells an even way from `from`, so it never jumps the cell it left.
        let mut jumped = self.single_jumps(position, from);
        let mut pending = jumped.when(self.chains);
        while let Some(cell) = pending.pop() {
            let further = self.single_jumps(position, cell) - jumped;
            (jumped, pending) = (jumped | further, pending | further);
        }
        jumped | (self.steps[from] - *position)
    }

    /// Where one jump from `from` can land.
    #[inline]
    pub fn single_jumps(&self, position: &CellSet<WORDS>, from: usize) -> CellSet<WORDS> {
        let jumps = self.jumps[from * self.directions..][..self.directions].iter();
        let landings = jumps.map(|jump| jump.landing.when(position.contains(jump.over)));
        landings.fold(CellSet::EMPTY, |all, landing| all | landing) - *position
    }
}

impl<const WORDS: usize> Space for Moves<'_, WORDS> {
    type State = CellSet<WORDS>;

    #[inline]
    fn successors(
        &self,
        position: &Self::State,
        mut visit: impl FnMut(Self::State) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for from in position.cells() {
            let others = *position ^ CellSet::of(from);
            for to in self.landings(position, from).cells() {
                visit(others | CellSet::of(to))?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The pairing bound takes up to the cube of the number of pieces.
    fn poll_interval(&self) -> usize {
        (WORK_PER_POLL / self.pieces.max(1).pow(3)).clamp(1, 1024)
    }
}

impl<const WORDS: usize> Backward for Moves<'_, WORDS> {
    #[inline]
    fn predecessors(
        &self,
        position: &Self::State,
        visit: impl FnMut(Self::State) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.successors(position, visit)
    }
}
