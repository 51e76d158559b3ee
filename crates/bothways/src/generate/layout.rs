//! The shapes of boards: their connected parts, and mazes that grow a cell at a time.

use std::mem::replace;

use fastrand::Rng;

use crate::{Cell, Grid};

const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

fn shifted(cell: Cell, (dx, dy): (i32, i32)) -> Cell {
    Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy))
}

/// The free cells next to `cell`.
pub fn neighbours(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    SIDES.into_iter().map(move |side| shifted(cell, side)).filter(|&next| grid.is_free(next))
}

/// The connected parts of the cells that `belongs` picks among the free ones.
pub fn parts(grid: &Grid, belongs: impl Fn(Cell) -> bool) -> impl Iterator<Item = Vec<Cell>> {
    let mut seen = vec![false; grid.area()];
    grid.free_cells().filter_map(move |first| {
        let mut claim = |cell| !replace(&mut seen[grid.index(cell)], true) && belongs(cell);
        claim(first).then(|| spread(grid, first, claim))
    })
}

/// The cells that can be reached from `first`, nearest first.
pub fn nearest(grid: &Grid, first: Cell) -> Vec<Cell> {
    let mut seen = vec![false; grid.area()];
    spread(grid, first, |cell| cell != first && !replace(&mut seen[grid.index(cell)], true))
}

/// `first` and, breadth first, the free cells that `claim` takes. It must take none twice.
fn spread(grid: &Grid, first: Cell, mut claim: impl FnMut(Cell) -> bool) -> Vec<Cell> {
    let (mut cells, mut expanded) = (vec![first], 0);
    while let Some(&cell) = cells.get(expanded) {
        cells.extend(neighbours(grid, cell).filter(|&next| claim(next)));
        expanded += 1;
    }
    cells
}

/// `grid` with one of its dead ends filled in as far as its junction.
pub fn without_a_dead_end(grid: &Grid, rng: &mut Rng) -> Option<Grid> {
    let is_tip = |grid: &Grid, cell| neighbours(grid, cell).count() == 1;
    let tips: Vec<_> = grid.free_cells().filter(|&cell| is_tip(grid, cell)).collect();
    let (mut tip, mut grid) = (*tips.get(below(tips.len().max(1), rng))?, grid.clone());
    while is_tip(&grid, tip) {
        grid.set_free(tip, false);
        tip = neighbours(&grid, tip).next()?;
    }
    Some(grid)
}

/// The cells of the largest connected part of the board.
pub fn largest_part(grid: &Grid) -> Vec<Cell> {
    parts(grid, |_| true).max_by_key(Vec::len).unwrap_or_default()
}

/// `count` different cells of `cells`, in a random order.
pub fn sample<'a>(cells: &'a mut [Cell], count: usize, rng: &mut Rng) -> &'a [Cell] {
    for at in 0..count {
        cells.swap(at, at + below(cells.len() - at, rng));
    }
    &cells[..count]
}

/// A random index, drawn alike on systems of any word size.
pub fn below(count: usize, rng: &mut Rng) -> usize {
    rng.u64(..count as u64) as usize
}

pub fn random_cell(grid: &Grid, rng: &mut Rng) -> Cell {
    Cell::new(rng.u32(..grid.width()), rng.u32(..grid.height()))
}

/// Which mazes are allowed. In both styles the corridors are connected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// There is an outer wall, the walls are connected, and every 2 x 2 block has one.
    Contest,
    /// There may be loops and rooms, and floor on the edge.
    Free,
}

impl Style {
    /// A maze without loops that fills the board. The more `winding` it is, from 0 to 1, the fewer
    /// its junctions. A side must be at least 3 for [`Style::Contest`].
    pub fn grow(self, width: usize, height: usize, winding: f64, rng: &mut Rng) -> Option<Grid> {
        let mut grid = Grid::from_fn(width, height, |_| false).ok()?;
        let first = Some(random_cell(&grid, rng)).filter(|&cell| self.has_room_for(&grid, cell))?;
        grid.set_free(first, true);
        let mut frontier = vec![first];
        while let Some(newest) = frontier.len().checked_sub(1) {
            let at = if rng.f64() < winding { newest } else { below(frontier.len(), rng) };
            let turn = below(SIDES.len(), rng);
            let mut around = (0..4).map(|side| shifted(frontier[at], SIDES[(side + turn) % 4]));
            match around.find(|&cell| self.has_room_for(&grid, cell) && is_bud(&grid, cell)) {
                Some(bud) => {
                    grid.set_free(bud, true);
                    frontier.push(bud);
                }
                None => drop(frontier.remove(at)),
            }
        }
        Some(grid)
    }

    /// `grid` with a wall for `cell` if it is free, and the reverse, if the style allows that.
    pub fn toggled(self, grid: &Grid, cell: Cell) -> Option<Grid> {
        let mut toggled = grid.clone();
        toggled.set_free(cell, !grid.is_free(cell));
        let is_allowed = self == Self::Free
            || grid.is_free(cell)
            || (self.has_room_for(grid, cell) && is_bud(grid, cell));
        (is_allowed && parts(&toggled, |_| true).count() == 1).then_some(toggled)
    }

    fn has_room_for(self, grid: &Grid, cell: Cell) -> bool {
        let is_inside = SIDES.iter().all(|&side| grid.contains(shifted(cell, side)));
        grid.contains(cell) && (is_inside || self == Self::Free)
    }
}

/// Whether `cell` is a wall that touches the corridors on one side only, corners included. Opening
/// it then makes no loop and no room, and parts no walls.
fn is_bud(grid: &Grid, cell: Cell) -> bool {
    let is_free = |offset| grid.is_free(shifted(cell, offset));
    let is_stem = |(dx, dy): (i32, i32)| {
        let others = [(-dx, -dy), (dy, dx), (-dy, -dx), (dy - dx, dx - dy), (-dy - dx, -dx - dy)];
        is_free((dx, dy)) && !others.into_iter().any(is_free)
    };
    !grid.is_free(cell) && SIDES.into_iter().any(is_stem)
}
