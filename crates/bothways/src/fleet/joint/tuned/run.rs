//! The order in which tables, beams and the complete search are tried on one instance.

use std::cmp::Reverse;

use bothways_search::{Budget, Charge, Pacer, Stop};
use fearless_simd::dispatch;

use super::Tuned;
use super::bitboard::{Place, cell_of};
use super::cube::Band;
use super::maze::{Maze, Trio, Trip};
use crate::Cell;
use crate::fleet::Instance;

/// The widths of the beam that is tried on each table that raises the bound, and of the one tried
/// last. The narrow one mostly succeeds; the wide one spares half of the complete searches left.
const NARROW: usize = 2;
const WIDE: usize = 8;
/// The steps that the first band of the complete search allows past the bound, and the least that
/// each later one adds. The third agent most often costs three steps or fewer.
const BAND: u32 = 3;
/// A unit of work is one row of a pair table, so this is some tens of microseconds.
const WORK_PER_POLL: usize = 16_384;

/// The agents that are the leader, its mate and the third.
type Roles = [usize; 3];

/// What is known so far. It outlives a run that is stopped.
pub struct Found {
    pub lower_bound: u32,
    /// The paths by agent, or `None` if they are not wanted.
    pub paths: Option<Vec<Vec<Cell>>>,
}

impl Found {
    /// If the paths are wanted, gives agent `roles[i]` column `i` of the `places` at each step.
    fn keep<const N: usize>(
        &mut self,
        roles: [usize; N],
        places: impl FnOnce() -> Vec<[Place; N]>,
    ) {
        let Some(paths) = &mut self.paths else { return };
        let places = places();
        paths.resize(N, Vec::new());
        for (column, agent) in roles.into_iter().enumerate() {
            paths[agent] = places.iter().map(|places| cell_of(places[column])).collect();
        }
    }
}

/// Raises the bound in `found` to the least makespan, and says whether there is one.
pub fn solve(
    tuned: &mut Tuned,
    instance: &Instance,
    budget: &Budget,
    found: &mut Found,
) -> Result<bool, Stop> {
    budget.note("pair tables on bitboards");
    let maze = &Maze::new(instance.grid());
    let trips: &Vec<_> = &instance.agents().iter().map(|agent| Trip::of(maze, agent)).collect();
    found.lower_bound = trips.iter().map(Trip::length).max().unwrap_or(0);
    if found.lower_bound == Trip::UNREACHED {
        return Ok(false);
    }
    budget.poll()?;
    let pacer = Pacer::new(budget, WORK_PER_POLL);
    let charge = budget.charge(tuned.table.bytes() + tuned.cube.bytes())?;
    let depth = budget.depth().unwrap_or(u32::MAX);
    let mut run = Run { tuned, maze, trips, depth, pacer, charge, found };
    run.check_depth()?;
    match &trips[..] {
        [only] => Ok(run.solve_one(only)),
        [leader, mate] => run.solve_two(leader, mate),
        _ => run.solve_three(),
    }
}

struct Run<'a> {
    tuned: &'a mut Tuned,
    maze: &'a Maze,
    trips: &'a [Trip],
    depth: u32,
    pacer: Pacer<'a>,
    charge: Charge,
    found: &'a mut Found,
}

impl<'a> Run<'a> {
    fn solve_one(&mut self, trip: &Trip) -> bool {
        self.found.keep([0], || trip.path(self.maze).map(|place| [place]).collect());
        true
    }

    fn solve_two(&mut self, leader: &Trip, mate: &Trip) -> Result<bool, Stop> {
        let is_solvable = self.measure(leader, mate)?;
        if is_solvable {
            self.found.keep([0, 1], || self.tuned.table.walk(self.maze, leader, mate));
        }
        Ok(is_solvable)
    }

    fn solve_three(&mut self) -> Result<bool, Stop> {
        let mut longest_first = [0, 1, 2];
        longest_first.sort_by_key(|&agent| Reverse(self.trips[agent].length()));
        let [long, middle, short] = longest_first;
        let (mut tightest, last) = (longest_first, [middle, short, long]);
        for roles in [longest_first, [long, short, middle], last] {
            let Trio { leader, mate, .. } = self.trio(roles);
            if !self.measure(leader, mate)? {
                return Ok(false);
            }
            if self.tuned.table.steps() == self.found.lower_bound {
                tightest = roles;
                if self.try_beam(roles, NARROW) {
                    return Ok(true);
                }
            }
        }
        // There is one table, since filling it again costs less than fresh pages for three.
        if tightest != last {
            let Trio { leader, mate, .. } = self.trio(tightest);
            self.measure(leader, mate)?;
        }
        Ok(self.try_beam(tightest, WIDE) || self.search_cube(tightest)?)
    }

    /// The table must be that of the first two of `roles`, and must end at the lower bound.
    fn try_beam(&mut self, roles: Roles, width: usize) -> bool {
        let (trio, steps) = (self.trio(roles), self.found.lower_bound);
        let Tuned { level, table, beam, .. } = self.tuned;
        let is_met = dispatch!(*level, simd => beam.run(simd, trio, table, steps, width));
        if is_met {
            self.found.keep(roles, || beam.trail.trace(trio, steps));
        }
        is_met
    }

    /// The table must be that of the first two of `roles`.
    fn search_cube(&mut self, roles: Roles) -> Result<bool, Stop> {
        let (trio, first_bound) = (self.trio(roles), self.found.lower_bound);
        self.tuned.cube.reset(trio, self.found.paths.is_some(), &mut self.charge)?;
        let mut horizon = first_bound;
        let steps = loop {
            // Wider bands are quicker by the step, but the last one overshoots.
            horizon = self.depth.min(horizon + BAND + (horizon - first_bound) / 4);
            self.extend_table(trio.leader, horizon)?;
            let Self { tuned: Tuned { level, table, cube, .. }, pacer, charge, .. } = self;
            let band =
                dispatch!(*level, simd => cube.add_band(simd, trio, table, horizon, pacer, charge));
            match band? {
                Band::Short => self.raise(horizon + 1)?,
                Band::Settled => return Ok(false),
                Band::Home(steps) => break steps,
            }
        };
        self.raise(steps)?;
        let trail = &mut self.tuned.cube.trail;
        self.found.keep(roles, || trail.take().expect("it was asked for").trace(trio, steps));
        Ok(true)
    }

    /// Fills the table for two agents until it holds their starts, and says whether it ever does.
    fn measure(&mut self, leader: &Trip, mate: &Trip) -> Result<bool, Stop> {
        self.tuned.table.reset(leader, mate.goal);
        loop {
            let (table, steps) = (&self.tuned.table, self.tuned.table.steps());
            if table.layer(steps, leader).contains([leader.start, mate.start]) {
                return Ok(true);
            }
            if table.is_settled() {
                return Ok(false);
            }
            self.raise(steps + 1)?;
            self.extend_table(leader, steps + 1)?;
        }
    }

    /// Completes the table up to `steps`.
    fn extend_table(&mut self, leader: &Trip, steps: u32) -> Result<(), Stop> {
        let Self { tuned: Tuned { level, table, .. }, maze, pacer, charge, .. } = self;
        while table.steps() < steps && !table.is_settled() {
            dispatch!(*level, simd => table.add_layer(simd, maze, leader, pacer, charge))?;
        }
        Ok(())
    }

    fn raise(&mut self, lower_bound: u32) -> Result<(), Stop> {
        self.found.lower_bound = self.found.lower_bound.max(lower_bound);
        self.check_depth()
    }

    fn check_depth(&self) -> Result<(), Stop> {
        if self.found.lower_bound > self.depth { Err(Stop::Depth) } else { Ok(()) }
    }

    fn trio(&self, roles: Roles) -> Trio<'a> {
        let [leader, mate, third] = roles.map(|agent| &self.trips[agent]);
        Trio { maze: self.maze, leader, mate, third }
    }
}
