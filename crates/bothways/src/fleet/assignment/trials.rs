//! Hands assignments to the solver, and keeps of its answers only what holds for the lists.

use std::cmp::Reverse;
use std::rc::Rc;

use bothways_search::{Budget, Stop};
use foldhash::HashMap;

use super::market::Market;
use crate::Engine;
use crate::fleet::prioritised::polish;
use crate::fleet::problem::{Incumbent, Path, Problem};
use crate::fleet::{Goal, Instance, Objective, Plan, Proof, Solution, joint};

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
        outcome.plan().inspect(|plan| incumbent.offer(self.paths_of(plan)));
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
    pub fn adopt(&mut self, paths: Vec<Path>, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let Self { problem, market, .. } = *self;
        let movers = problem.jobs.iter().filter(|job| problem.graph.is_free(job.start));
        let is_plan = problem.rules.lead() == 0 && movers.count() == paths.len();
        let mut plan = Vec::from_iter(problem.jobs.iter().map(|job| vec![job.start]));
        market.choosers.iter().zip(paths).for_each(|(&agent, path)| plan[agent] = path);
        if is_plan {
            return self.offer_polished(&problem.plan(&plan), incumbent);
        }
        self.favourite = Some(self.goals_of(&problem.plan(&plan)));
        Ok(())
    }

    /// Searches the joint states under all assignments at once.
    pub fn search_jointly(&self, polls: u64, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let Self { instance, problem, objective, budget, .. } = *self;
        let (everyone, share) =
            (Vec::from_iter(0..problem.agents()), &budget.share(polls, budget.depth()));
        let outcome =
            joint::solve_group(instance, &problem.graph, &everyone, objective, Engine::Auto, share);
        let plan = outcome.plan().cloned();
        match incumbent.absorb(problem, everyone, outcome) {
            Err(Stop::Effort | Stop::Memory) => budget.poll(),
            ending => ending.and(plan.map_or(Ok(()), |plan| self.offer_polished(&plan, incumbent))),
        }
    }

    /// Neither a flow nor a search for the makespan has a reason not to wander.
    fn offer_polished(&self, plan: &Plan, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let mut paths = self.problem.paths(plan);
        incumbent.offer(paths.clone());
        polish(
            &Problem::of(&self.assigned(&self.goals_of(plan)), self.budget)?,
            &mut paths,
            self.budget,
        )?;
        incumbent.offer(self.paths_of(&self.problem.plan(&paths)));
        Ok(())
    }

    /// The goals on which a plan's choosers end.
    fn goals_of(&self, plan: &Plan) -> Goals {
        let goals = HashMap::from_iter(self.market.cells.iter().zip(0..));
        let goal =
            |&agent: &usize| plan.paths()[agent].last().and_then(|end| goals.get(end)).copied();
        self.market
            .choosers
            .iter()
            .map(|agent| goal(agent).unwrap_or(self.market.anywhere()))
            .collect()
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

    /// An assignment's plan as one for the lists, where agents vanish on the first goal that they reach.
    fn paths_of(&self, plan: &Plan) -> Vec<Path> {
        let mut paths = self.problem.paths(plan);
        for &agent in self.market.choosers.iter().filter(|_| self.problem.rules.vanish) {
            let (job, list) =
                (&self.problem.jobs[agent], self.instance.agents()[agent].goal.cells());
            let mut stage = 0;
            let end = paths[agent].iter().position(|&vertex| {
                stage = job.stage_on(vertex, stage);
                stage == job.last_stage() && list.contains(&self.problem.graph.cell(vertex))
            });
            paths[agent].truncate(end.map_or(usize::MAX, |step| step + 1));
        }
        paths
    }
}
