//! Bounds from a few agents searched exactly on their own. What a group cannot do with the board to
//! itself, the fleet cannot do either; this holds under all rules, with lanes, and for every job
//! but a list of goals. Fixed agents stay, as walls.

use bothways_search::{Budget, Stop};
use foldhash::{HashSet, HashSetExt};

use crate::Engine;
use crate::fleet::joint::{self, POLL_WORK};
use crate::fleet::problem::{Incumbent, Method, Problem};
use crate::fleet::{Instance, Objective};

/// A fleet with few joint states is searched whole, with a full slice. Otherwise groups get this part
/// of one: in a large fleet a small group is seldom the cause.
const GROUP_DIVISOR: u64 = 32;
/// A group that is the cause is usually solved within this many polls. Longer searches mostly fill
/// memory, so they get only this part of the polls that are due.
const AMPLE_POLLS: u64 = 500;
const EXCESS_DIVISOR: u64 = 8;

pub struct Subgroups<'a> {
    instance: &'a Instance,
    problem: &'a Problem,
    budget: &'a Budget,
    has_few_states: bool,
    /// The groups whose optimum is known.
    solved: HashSet<Vec<usize>>,
}

impl<'a> Subgroups<'a> {
    pub fn new(instance: &'a Instance, problem: &'a Problem, budget: &'a Budget) -> Self {
        Self {
            instance,
            problem,
            budget,
            has_few_states: joint::has_few_states(instance),
            solved: HashSet::new(),
        }
    }

    /// Searches ever more of the `suspects`, until a search runs out of effort.
    pub fn advance(
        &mut self,
        effort: u64,
        suspects: &[usize],
        incumbent: &mut Incumbent,
    ) -> Result<(), Stop> {
        if self.has_few_states {
            let (everyone, budget) =
                (0..self.instance.agents().len(), self.budget.share(effort / POLL_WORK, None));
            return self.search(everyone.collect(), &budget, incumbent).map(drop);
        }
        let polls = effort / GROUP_DIVISOR / POLL_WORK;
        let budget = self.budget.share(polls.min(AMPLE_POLLS + polls / EXCESS_DIVISOR), None);
        for size in 2..=suspects.len() {
            let mut group = suspects[..size].to_vec();
            group.sort_unstable();
            if !self.search(group, &budget, incumbent)? {
                break;
            }
        }
        Ok(())
    }

    /// Whether the group was solved and a larger one is worth a try.
    fn search(
        &mut self,
        group: Vec<usize>,
        budget: &Budget,
        incumbent: &mut Incumbent,
    ) -> Result<bool, Stop> {
        if !incumbent.is_open() || self.solved.contains(&group) {
            return Ok(incumbent.is_open());
        }
        let outcome = joint::solve_group(
            self.instance,
            &self.problem.graph,
            &group,
            Objective::Makespan,
            Engine::Auto,
            budget,
        );
        incumbent.note(Method::Subgroups);
        match incumbent.absorb(self.problem, group.clone(), outcome) {
            Ok(()) => Ok(self.solved.insert(group)),
            Err(Stop::Effort) => self.budget.poll().map(|()| false),
            Err(stop) => Err(stop),
        }
    }
}
