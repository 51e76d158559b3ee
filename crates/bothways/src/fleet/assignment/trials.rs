//! Hands assignments to the solver, and keeps of its answers only what holds for the lists.

use std::cmp::Reverse;
use std::rc::Rc;

use bothways_search::{Budget, Stop};
use foldhash::HashMap;

use super::ends::end_on_first_goals;
use super::market::Market;
use crate::Engine;
use crate::fleet::problem::{Incumbent, Path, Problem};
use crate::fleet::{Goal, Instance, Objective, Proof, Solution, joint};

/// Solves an instance without lists.
pub type Solver<'a> = &'a dyn Fn(&Instance, &Budget) -> Solution;

/// An assignment: the goal of each chooser.
pub type Goals = Rc<[u32]>;

/// What solving an assignment showed.
pub struct Trial {
    /// `None` if it has no plan within the limit on steps.
    pub bound: Option<u32>,
    /// All choosers, with those that are most to blame for its cost first.
    pub culprits: Vec<usize>,
}

pub struct Trials<'a> {
    instance: &'a Instance,
    problem: &'a Problem,
    market: &'a Market,
    objective: Objective,
    solver: Solver<'a>,
    budget: &'a Budget,
    /// The most promising assignment, while more effort on it may pay.
    favourite: Option<Goals>,
    /// The bounds of those that were favourites until they had no more to give.
    spent: HashMap<Goals, Option<u32>>,
    /// Whether the limit on steps has ruled out an assignment.
    is_cut_short: bool,
}

impl<'a> Trials<'a> {
    pub fn new(
        instance: &'a Instance,
        problem: &'a Problem,
        market: &'a Market,
        objective: Objective,
        solver: Solver<'a>,
        budget: &'a Budget,
    ) -> Self {
        let (favourite, spent, is_cut_short) = Default::default();
        Self {
            instance,
            problem,
            market,
            objective,
            solver,
            budget,
            favourite,
            spent,
            is_cut_short,
        }
    }

    pub fn attempt(
        &mut self,
        goals: &Goals,
        polls: u64,
        incumbent: &mut Incumbent,
    ) -> Result<Trial, Stop> {
        let mut culprits = Vec::from_iter(0..goals.len());
        if let Some(&bound) = self.spent.get(goals) {
            return Ok(Trial { bound, culprits });
        }
        let is_makespan = self.objective == Objective::Makespan;
        let steps = incumbent.upper().filter(|_| is_makespan).map(|cost| cost - 1);
        let share = self.budget.share(polls, steps.or(self.budget.depth()));
        let Solution { outcome, proof, .. } = (self.solver)(&self.assigned(goals), &share);
        let before = incumbent.upper();
        if let Some(mut paths) = outcome.plan().map(|plan| self.problem.paths(plan)) {
            end_on_first_goals(self.instance, self.problem, &mut paths);
            incumbent.offer(paths);
        }
        self.budget.poll()?;
        let is_too_long =
            !is_makespan && outcome.plan().is_none() && outcome.stop() == Some(Stop::Depth);
        self.is_cut_short |= is_too_long;
        let bound = outcome.lower_bound().filter(|_| !is_too_long);
        if bound.zip(incumbent.wanted()).is_some_and(|(bound, wanted)| bound <= wanted) {
            if outcome.stop() == Some(Stop::Memory) {
                return Err(Stop::Memory);
            }
            if self.favourite.is_none() || incumbent.upper() != before {
                self.favourite = Some(Rc::clone(goals));
            }
        } else if let Some(goals) = self.favourite.take_if(|favourite| favourite == goals) {
            self.spent.insert(goals, bound);
        }
        let mut is_named = vec![false; self.problem.agents()];
        proof.agents().iter().for_each(|&agent| is_named[agent] = true);
        culprits.sort_by_cached_key(|&chooser| {
            let (agent, cost) =
                (self.market.choosers[chooser], self.market.cost(chooser, goals[chooser]));
            let delay = outcome.plan().map(|plan| plan.paths()[agent].len() as u32 - cost);
            Reverse((is_named[agent], delay, cost))
        });
        Ok(Trial { bound, culprits })
    }

    pub fn pursue_favourite(&mut self, polls: u64, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let Some(goals) = self.favourite.clone().filter(|_| incumbent.is_open()) else {
            return Ok(());
        };
        self.attempt(&goals, polls, incumbent).map(drop)
    }

    /// Takes the `paths` of a flow, by chooser: as a plan if they are one, or else for their ends.
    pub fn adopt(&mut self, paths: Vec<Path>, incumbent: &mut Incumbent) {
        let Self { problem, market, .. } = *self;
        let movers = problem.jobs.iter().filter(|job| problem.graph.is_free(job.start));
        if problem.rules.lead() == 0 && movers.count() == paths.len() {
            let mut plan = Vec::from_iter(problem.jobs.iter().map(|job| vec![job.start]));
            market.choosers.iter().zip(paths).for_each(|(&agent, path)| plan[agent] = path);
            return incumbent.offer(plan);
        }
        let vertices = market.cells.iter().map(|&cell| problem.graph.vertex(cell));
        let goals = HashMap::from_iter(vertices.zip(0..));
        let goal = |path: &Path| goals.get(path.last()?).copied();
        self.favourite =
            Some(paths.iter().map(|it| goal(it).unwrap_or(market.anywhere())).collect());
    }

    /// Searches the joint states under all assignments at once.
    pub fn search_jointly(&self, polls: u64, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let Self { instance, problem, objective, budget, .. } = *self;
        let (everyone, share) =
            (Vec::from_iter(0..problem.agents()), &budget.share(polls, budget.depth()));
        let outcome =
            joint::solve_group(instance, &problem.graph, &everyone, objective, Engine::Auto, share);
        match incumbent.absorb(problem, everyone, outcome) {
            Err(Stop::Effort | Stop::Memory) => budget.poll(),
            ending => ending,
        }
    }

    /// Takes in the `least` bound of any assignment that may have a plan.
    pub fn prove(&self, least: Option<u32>, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let agents = || (0..self.problem.agents()).collect();
        match least.into_iter().chain(incumbent.upper()).min() {
            Some(steps) if steps <= incumbent.lower() => {}
            Some(steps) if self.objective == Objective::Makespan => {
                incumbent.prove(Proof::Search { agents: agents(), steps })
            }
            Some(steps) => {
                incumbent.prove(Proof::CostSearch { steps, within: self.budget.depth() })
            }
            None if self.is_cut_short => return Err(Stop::Depth),
            None => incumbent.prove(Proof::Exhausted { agents: agents() }),
        }
        Ok(())
    }

    fn assigned(&self, goals: &[u32]) -> Instance {
        let goal = |&goal: &u32| {
            self.market.cells.get(goal as usize).map_or(Goal::Anywhere, |&it| it.into())
        };
        self.instance.with_goals(self.market.choosers.iter().copied().zip(goals.iter().map(goal)))
    }
}
