//! The fast path for up to three agents on a board of up to 16 x 16, under the default rules.
//!
//! A set of cells is one vector, so one agent of a search can be everywhere at once.
//!
//! 1. Each two agents get a [table](pair) of their exact distances, as if the third were not there.
//!    The largest is a lower bound, and nearly always the answer.
//! 2. A narrow [search](trio) along the tightest table looks for a plan that meets the bound.
//! 3. Failing that, complete searches along the same table allow more and more steps.

mod board;
mod maze;
mod meter;
mod pair;
mod trio;

use std::cmp::Reverse;

use bothways_search::{Budget, Outcome, Stop};
use fearless_simd::{Level, dispatch};

use self::board::{Place, SIDE, cell_of};
use self::maze::{Maze, Trip};
use self::meter::Meter;
use self::pair::PairTable;
use self::trio::{Task, Trio, Verdict};
use crate::fleet::{Instance, Plan, Rules};

/// The nodes in a layer of the narrow search: enough to leave the mate a choice of ways.
const NARROW: usize = 2;
/// The steps past the lower bound that the complete searches allow in turn. Their cost grows with
/// the square of this, and the third agent seldom adds more than a few steps.
const SLACKS: [u32; 5] = [0, 1, 3, 12, u32::MAX];

/// Whether [`Tuned`] can solve `instance`.
pub(crate) fn is_tuned_for(instance: &Instance) -> bool {
    let grid = instance.grid();
    (1..=3).contains(&instance.agents().len())
        && grid.width().max(grid.height()) as usize <= SIDE
        && instance.rules() == Rules::default()
}

/// The solver. It keeps its tables between mazes, as fresh pages would cost more than the search.
#[derive(Default)]
pub(crate) struct Tuned {
    tightest: PairTable,
    candidate: PairTable,
    trio: Trio,
}

/// One call of [`Tuned::solve`].
struct Run<'a> {
    level: Level,
    maze: &'a Maze,
    trips: &'a [Trip],
    depth: u32,
    meter: Meter<'a>,
    lower_bound: &'a mut u32,
}

impl Tuned {
    /// Solves an instance for which [`is_tuned_for`] holds.
    pub fn solve(&mut self, instance: &Instance, budget: &Budget) -> Outcome<Plan> {
        self.solve_at(Level::new(), instance, budget)
    }

    pub(super) fn solve_at(
        &mut self,
        level: Level,
        instance: &Instance,
        budget: &Budget,
    ) -> Outcome<Plan> {
        let maze = &Maze::new(instance.grid());
        let trips: &Vec<_> =
            &instance.agents().iter().map(|agent| Trip::new(maze, agent)).collect();
        let mut lower_bound = trips.iter().map(Trip::length).max().unwrap_or(0);
        if lower_bound == Trip::UNREACHED {
            return Outcome::Unsolvable;
        }
        let depth = budget.depth().unwrap_or(u32::MAX);
        let bytes = self.tightest.bytes() + self.candidate.bytes() + self.trio.bytes();
        let found = Meter::new(budget, bytes).and_then(|meter| {
            let run = &mut Run { level, maze, trips, depth, meter, lower_bound: &mut lower_bound };
            run.raise(0)?;
            match &trips[..] {
                [only] => {
                    Ok(Some(Plan::new(vec![only.path(maze).into_iter().map(cell_of).collect()])))
                }
                [_, _] => self.solve_pair(run),
                _ => self.solve_trio(run),
            }
        });
        match found {
            Ok(None) => Outcome::Unsolvable,
            Ok(plan) => Outcome::from_bounds(plan, lower_bound, None),
            Err(stop) => Outcome::from_bounds(None, lower_bound, Some(stop)),
        }
    }

    fn solve_pair(&mut self, run: &mut Run<'_>) -> Result<Option<Plan>, Stop> {
        let (table, start) = (&mut self.tightest, [0, 1].map(|agent| run.trips[agent].start));
        let solvable = run.measure(table, [0, 1])?;
        Ok(solvable.then(|| plan_of(&table.walk(run.maze, start), [0, 1])))
    }

    fn solve_trio(&mut self, run: &mut Run<'_>) -> Result<Option<Plan>, Stop> {
        let mut roles = [0, 1, 2];
        roles.sort_by_key(|&agent| Reverse(run.trips[agent].length()));
        let [long, middle, short] = roles;
        for candidate in [[long, middle, short], [long, short, middle], [middle, short, long]] {
            if !run.measure(&mut self.candidate, [candidate[0], candidate[1]])? {
                return Ok(None);
            }
            if self.candidate.steps() == *run.lower_bound {
                std::mem::swap(&mut self.tightest, &mut self.candidate);
                roles = candidate;
                if let Some(plan) = self.search(run, roles, *run.lower_bound, NARROW)? {
                    return Ok(Some(plan));
                }
            }
        }
        for slack in SLACKS {
            let horizon = run.lower_bound.saturating_add(slack).min(run.depth);
            if let Some(plan) = self.search(run, roles, horizon, usize::MAX)? {
                return Ok(Some(plan));
            }
        }
        Ok(None)
    }

    /// Searches along the tightest table, whose agents come first in `roles`, and raises the bound
    /// by what that proves. A narrow search must have the bound as its horizon.
    fn search(
        &mut self,
        run: &mut Run<'_>,
        roles: [usize; 3],
        horizon: u32,
        width: usize,
    ) -> Result<Option<Plan>, Stop> {
        let (table, trips) = (&mut self.tightest, roles.map(|agent| &run.trips[agent]));
        while table.steps() < horizon && !table.is_settled() {
            run.add_layer(table, trips[0])?;
        }
        let task = Task { maze: run.maze, trips, table, horizon, width };
        match dispatch!(run.level, simd => self.trio.search(simd, task, &mut run.meter))? {
            Verdict::Path(path) => {
                run.raise(path.len() as u32 - 1)?;
                return Ok(Some(plan_of(&path, roles)));
            }
            Verdict::Refuted => run.raise(horizon.saturating_add(1))?,
            Verdict::Lost => {}
        }
        Ok(None)
    }
}

impl Run<'_> {
    fn raise(&mut self, lower_bound: u32) -> Result<(), Stop> {
        *self.lower_bound = lower_bound.max(*self.lower_bound);
        if *self.lower_bound > self.depth { Err(Stop::Depth) } else { Ok(()) }
    }

    fn add_layer(&mut self, table: &mut PairTable, lead: &Trip) -> Result<(), Stop> {
        dispatch!(self.level, simd => table.add_layer(simd, self.maze, lead, &mut self.meter))
    }

    /// Fills `table` for two agents until it holds their starts, and says whether it ever does.
    fn measure(&mut self, table: &mut PairTable, agents: [usize; 2]) -> Result<bool, Stop> {
        let [lead, mate] = agents.map(|agent| &self.trips[agent]);
        table.reset(lead, mate);
        while !table.layer(table.steps()).contains([lead.start, mate.start]) {
            if table.is_settled() {
                return Ok(false);
            }
            self.raise(table.steps() + 1)?;
            self.add_layer(table, lead)?;
        }
        Ok(true)
    }
}

/// The plan in which agent `roles[i]` follows column `i` of `path`.
fn plan_of<const N: usize>(path: &[[Place; N]], roles: [usize; N]) -> Plan {
    let mut paths = vec![Vec::new(); N];
    for (column, agent) in roles.into_iter().enumerate() {
        paths[agent] = path.iter().map(|places| cell_of(places[column])).collect();
    }
    Plan::new(paths)
}
