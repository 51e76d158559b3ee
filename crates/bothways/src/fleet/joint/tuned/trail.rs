//! What a search for three agents leaves behind, from which its plan is read backwards.

use std::ops::Range;

use bothways_search::{Charge, Stop};

use super::bitboard::{Bitboard, Place};
use super::maze::{Maze, Trio};
use crate::fleet::model::Move;

/// Nodes: the places of a leader and its mate, and all those of the third agent that go with them.
#[derive(Default)]
pub struct Trail {
    pairs: Vec<[Place; 2]>,
    thirds: Vec<Bitboard>,
    /// The step and the first node of each run of nodes. A step may have several.
    runs: Vec<(u32, usize)>,
}

impl Trail {
    /// Forgets all but the starts, at step 0.
    pub fn restart(&mut self, Trio { leader, mate, third, .. }: Trio<'_>) {
        self.pairs.clear();
        self.thirds.clear();
        self.runs.clear();
        self.begin(0);
        self.push([leader.start, mate.start], *Bitboard::only(third.start));
    }

    /// Says that the nodes pushed next were reached at `step`.
    #[inline(always)]
    pub fn begin(&mut self, step: u32) {
        self.runs.push((step, self.pairs.len()));
    }

    /// The nodes of the last run.
    #[inline(always)]
    pub fn newest(&self) -> Range<usize> {
        self.runs.last().map_or(0, |&(_, first)| first)..self.pairs.len()
    }

    #[inline(always)]
    pub fn node(&self, node: usize) -> ([Place; 2], Bitboard) {
        (self.pairs[node], self.thirds[node])
    }

    /// The third agent's places in the node of the last run that has `pair`.
    #[inline(always)]
    pub fn find_newest(&mut self, pair: [Place; 2]) -> Option<&mut Bitboard> {
        self.newest().find(|&node| self.pairs[node] == pair).map(|node| &mut self.thirds[node])
    }

    pub fn reserve(&mut self, nodes: usize, charge: &mut Charge) -> Result<(), Stop> {
        charge.reserve(&mut self.pairs, nodes)?;
        charge.reserve(&mut self.thirds, nodes)
    }

    #[inline(always)]
    pub fn push(&mut self, pair: [Place; 2], thirds: Bitboard) {
        self.pairs.push(pair);
        self.thirds.push(thirds);
    }

    /// The places of the three at each step, given that all were home at step `steps`.
    pub fn trace(
        &self,
        Trio { maze, leader, mate, third }: Trio<'_>,
        steps: u32,
    ) -> Vec<[Place; 3]> {
        let ends = self.runs.iter().skip(1).map(|&(_, first)| first).chain([self.pairs.len()]);
        let runs = self.runs.iter().zip(ends).map(|(&(step, first), end)| (step, first..end));
        let mut runs: Vec<_> = runs.filter(|(step, _)| *step < steps).collect();
        runs.sort_by_key(|(step, _)| *step);
        let mut path = vec![[leader.goal, mate.goal, third.goal]];
        for runs in runs.chunk_by(|one, other| one.0 == other.0).rev() {
            let mut nodes = runs.iter().flat_map(|(_, nodes)| nodes.clone());
            let before = nodes.find_map(|node| self.leading_to(path[path.len() - 1], node, maze));
            path.push(before.expect("a state has a predecessor in the step before"));
        }
        path.reverse();
        path
    }

    /// A state of `node` that is one step from `to`.
    fn leading_to(&self, to: [Place; 3], node: usize, maze: &Maze) -> Option<[Place; 3]> {
        let [first, second] = [0, 1].map(|at| Move { from: self.pairs[node][at], to: to[at] });
        let is_step = |Move { from, to }| maze.moves(from).contains(&to);
        if !is_step(first) || !is_step(second) || first.clashes(second) {
            return None;
        }
        let thirds = maze.moves(to[2]).iter().map(|&from| Move { from, to: to[2] });
        let mut thirds = thirds.filter(|third| self.thirds[node].contains(third.from));
        let third = thirds.find(|third| !third.clashes(first) && !third.clashes(second))?;
        Some([first.from, second.from, third.from])
    }
}
