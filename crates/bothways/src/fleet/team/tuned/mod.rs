//! The fast path for up to three agents on a board of up to 16 x 16, under the default rules.
//!
//! A set of cells is one vector, so one agent of a search can be everywhere at once.
//!
//! 1. Each two agents get a [table](pair) of their exact distances, as if the third were not there.
//!    The largest is a lower bound, and in most mazes the answer.
//! 2. A narrow [beam] along the tightest table looks for a plan that meets the bound.
//! 3. Failing that, a [complete search](cube) along the same table allows more and more steps.

mod beam;
mod board;
mod cube;
mod maze;
mod meter;
mod pair;
mod trail;

use std::cmp::Reverse;

use bothways_search::{Budget, Outcome, Stop};
use fearless_simd::{Level, dispatch};

use self::beam::Beam;
use self::board::{Place, SIDE, cell_of};
use self::cube::{Band, Cube};
use self::maze::{Maze, Trip};
use self::meter::Meter;
use self::pair::PairTable;
use crate::fleet::{Instance, Plan, Rules};

/// The widths of the beam that is tried on each table that raises the bound, and of the one tried
/// last. The narrow one mostly succeeds; the wide one spares half of the complete searches left.
const NARROW: usize = 2;
const WIDE: usize = 8;
/// The steps that the first band of the complete search allows past the bound, and the least that
/// each later one adds. The third agent most often costs three steps or fewer.
const BAND: u32 = 3;

/// Whether [`Tuned`] can solve `instance`.
pub(crate) fn is_tuned_for(instance: &Instance) -> bool {
    let grid = instance.grid();
    (1..=3).contains(&instance.agents().len())
        && grid.width().max(grid.height()) as usize <= SIDE
        && instance.rules() == Rules::default()
}

/// The solver of instances for which [`is_tuned_for`] holds. It keeps its tables between mazes, as
/// fresh pages would cost more than the search.
pub(crate) struct Tuned {
    pub(super) level: Level,
    table: PairTable,

    beam: Beam,
    cube: Cube,
}

/// Three agents in their roles.
#[derive(Clone, Copy)]
struct Cast<'a> {
    maze: &'a Maze,
    lead: &'a Trip,
    mate: &'a Trip,
    third: &'a Trip,
}

/// The solving of one instance.
struct Run<'a> {
    level: Level,
    maze: &'a Maze,
    trips: &'a [Trip],
    depth: u32,
    meter: Meter<'a>,
    lower_bound: &'a mut u32,
    /// The paths by agent, if they are wanted.
    paths: Option<&'a mut Vec<Vec<Place>>>,
}

impl Default for Tuned {
    fn default() -> Self {
        let (table, beam, cube) = Default::default();
        Self { level: Level::new(), table, beam, cube }
    }
}

impl Tuned {
    pub fn solve(&mut self, instance: &Instance, budget: &Budget) -> Outcome<Plan> {
        let (mut lower_bound, mut paths) = (0, Vec::new());
        match self.run(instance, budget, &mut lower_bound, Some(&mut paths)) {
            Ok(true) => {
                let paths = paths.into_iter().map(|path| path.into_iter().map(cell_of).collect());
                Outcome::from_bounds(Some(Plan::new(paths.collect())), lower_bound, None)
            }
            Ok(false) => Outcome::Unsolvable,
            Err(stop) => Outcome::from_bounds(None, lower_bound, Some(stop)),
        }
    }

    /// The least makespan, or `None` if there is no plan. It spares the memory that a plan takes.
    pub fn fewest_steps(
        &mut self,
        instance: &Instance,
        budget: &Budget,
    ) -> Result<Option<u32>, Stop> {
        let mut lower_bound = 0;
        Ok(self.run(instance, budget, &mut lower_bound, None)?.then_some(lower_bound))
    }

    /// Raises `lower_bound` to the least makespan, and says whether there is one.
    fn run(
        &mut self,
        instance: &Instance,
        budget: &Budget,
        lower_bound: &mut u32,
        paths: Option<&mut Vec<Vec<Place>>>,
    ) -> Result<bool, Stop> {
        let maze = &Maze::new(instance.grid());
        let trips: &Vec<_> = &instance.agents().iter().map(|agent| Trip::of(maze, agent)).collect();
        *lower_bound = trips.iter().map(Trip::length).max().unwrap_or(0);
        if *lower_bound == Trip::UNREACHED {
            return Ok(false);
        }
        let meter = Meter::new(budget, self.table.bytes() + self.cube.bytes())?;
        let depth = budget.depth().unwrap_or(u32::MAX);
        let run = &mut Run { level: self.level, maze, trips, depth, meter, lower_bound, paths };
        run.raise(0)?;
        match &trips[..] {
            [only] => run.keep([0], || only.path(maze).into_iter().map(|place| [place]).collect()),
            [lead, mate] if run.measure(&mut self.table, lead, mate)? => {
                run.keep([0, 1], || self.table.walk(maze, lead, mate));
            }
            [_, _, _] => return self.solve_trio(run),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn solve_trio(&mut self, run: &mut Run<'_>) -> Result<bool, Stop> {
        let mut tightest = [0, 1, 2];
        tightest.sort_by_key(|&agent| Reverse(run.trips[agent].length()));
        let [long, middle, short] = tightest;
        let last = [middle, short, long];
        for roles in [tightest, [long, short, middle], last] {
            let cast = run.cast(roles);
            if !run.measure(&mut self.table, cast.lead, cast.mate)? {
                return Ok(false);
            }
            if self.table.steps() == *run.lower_bound {
                tightest = roles;
                if self.try_beam(run, roles, NARROW) {
                    return Ok(true);
                }
            }
        }
        if tightest != last {
            let cast = run.cast(tightest);
            run.measure(&mut self.table, cast.lead, cast.mate)?;
        }
        Ok(self.try_beam(run, tightest, WIDE) || self.search_cube(run, tightest)?)
    }

    /// The table must be that of the first two of `roles`, and must end at the lower bound.
    fn try_beam(&mut self, run: &mut Run<'_>, roles: [usize; 3], width: usize) -> bool {
        let (cast, steps) = (run.cast(roles), *run.lower_bound);
        let is_met =
            dispatch!(run.level, simd => self.beam.run(simd, cast, &self.table, steps, width));
        if is_met {
            run.keep(roles, || self.beam.trail.trace(cast, steps));
        }
        is_met
    }

    /// The table must be that of the first two of `roles`.
    fn search_cube(&mut self, run: &mut Run<'_>, roles: [usize; 3]) -> Result<bool, Stop> {
        let cast = run.cast(roles);
        self.cube.reset(cast, run.paths.is_some(), &mut run.meter)?;
        let (first_bound, mut horizon) = (*run.lower_bound, *run.lower_bound);
        loop {
            // Wider bands are quicker by the step, but the last one overshoots.
            horizon = run.depth.min(horizon + BAND + (horizon - first_bound) / 4);
            run.extend(&mut self.table, cast.lead, horizon)?;

            let band = dispatch!(run.level, simd => {
                self.cube.add_band(simd, cast, &self.table, horizon, &mut run.meter)
            });
            match band? {
                Band::Short => run.raise(horizon + 1)?,
                Band::Settled => return Ok(false),
                Band::Home(steps) => {
                    run.raise(steps)?;
                    run.keep(roles, || {
                        self.cube.trail.take().unwrap_or_default().trace(cast, steps)
                    });
                    return Ok(true);
                }
            }
        }
    }
}

impl<'a> Run<'a> {
    fn cast(&self, [lead, mate, third]: [usize; 3]) -> Cast<'a> {
        let trips = self.trips;
        Cast { maze: self.maze, lead: &trips[lead], mate: &trips[mate], third: &trips[third] }
    }

    fn raise(&mut self, lower_bound: u32) -> Result<(), Stop> {
        *self.lower_bound = lower_bound.max(*self.lower_bound);
        if *self.lower_bound > self.depth { Err(Stop::Depth) } else { Ok(()) }
    }

    /// Completes `table` up to `steps`.
    fn extend(&mut self, table: &mut PairTable, lead: &Trip, steps: u32) -> Result<(), Stop> {
        while table.steps() < steps && !table.is_settled() {
            dispatch!(self.level, simd => table.add_layer(simd, self.maze, lead, &mut self.meter))?;
        }
        Ok(())
    }

    /// Fills `table` for two agents until it holds their starts, and says whether it ever does.
    fn measure(&mut self, table: &mut PairTable, lead: &Trip, mate: &Trip) -> Result<bool, Stop> {
        table.reset(lead, mate.goal);
        while !table.layer(table.steps(), lead).contains([lead.start, mate.start]) {
            if table.is_settled() {
                return Ok(false);
            }
            self.raise(table.steps() + 1)?;
            self.extend(table, lead, table.steps() + 1)?;
        }
        Ok(true)
    }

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
            paths[agent] = places.iter().map(|places| places[column]).collect();
        }
    }
}
