//! Keeps a plan within the limits as it is read.

use crate::fleet::{Instance, Plan};

/// The most cells that counts and left-out waits may stand for in all: 2 GB of paths.
const MAX_IMPLIED_CELLS: usize = 250_000_000;

/// Counts paths before they are built. The default is for formats that spell out every cell, whose
/// plans are bounded by the size of their text.
#[derive(Default)]
pub struct Tally {
    paths: usize,
    cells: usize,
    most_cells: Option<usize>,
}

impl Tally {
    /// For a `text` in which a few bytes can stand for a million waits.
    pub fn with_implied_cells(text: &str) -> Self {
        Self { most_cells: Some(text.len() + MAX_IMPLIED_CELLS), ..Self::default() }
    }

    /// Counts a path of `cells` cells.
    pub fn add_path(&mut self, cells: usize) -> Result<(), String> {
        self.paths += 1;
        self.cells = self.cells.saturating_add(cells);
        if self.most_cells.is_some_and(|most| self.cells > most) {
            return past(MAX_IMPLIED_CELLS, "cells that are not spelt out");
        }
        Self::check(self.paths, cells)
    }

    /// Checks the number of paths, and that of the cells of the longest.
    pub fn check(paths: usize, longest: usize) -> Result<(), String> {
        if paths > Instance::MAX_AGENTS {
            past(Instance::MAX_AGENTS, "agents")
        } else if longest > Plan::MAX_STEPS + 1 {
            past(Plan::MAX_STEPS, "steps")
        } else {
            Ok(())
        }
    }
}

fn past(most: usize, what: &str) -> Result<(), String> {
    Err(format!("the plan is past the limit of {most} {what}"))
}
