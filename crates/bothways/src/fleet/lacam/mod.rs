//! Some plan, quickly: a depth-first search whose successors come one at a time from [`pibt`].
//!
//! This is LaCAM (Okumura, "LaCAM: Search-based algorithm for quick multi-agent pathfinding", 2023).
//! When PIBT runs in circles, more and more agents have their moves dictated. Where that does
//! not free the last few, push and swap takes them home.

mod pibt;

use std::rc::Rc;

use bothways_search::{Budget, Stop};
use foldhash::{HashMap, HashMapExt};

pub use self::pibt::Pibt;
use crate::fleet::graph::Vertex;
use crate::fleet::problem::{ABSENT, Path, Problem, Stage};
use crate::fleet::solvability;

/// The search has stalled after this many steps that brought no more agents home. That is long
/// enough for two to change places in an aisle.
const PATIENCE: usize = 200;
/// Push and swap takes over if no more than this part of the agents are left. Its plans are long.
const STRAGGLERS_DIVISOR: usize = 16;

/// Each agent's vertex, and the stage of its job.
#[derive(PartialEq, Eq, Hash)]
pub struct Configuration {
    places: Vec<Vertex>,
    stages: Vec<Stage>,
}

struct Node {
    fleet: Rc<Configuration>,
    /// The agents on the board, with those that have been away from their goals longest first.
    order: Vec<u32>,
    parent: Option<usize>,
    /// An odometer over the moves of the first agents in the order; `None` once it has run through.
    dictated: Option<Vec<u8>>,
}

/// A plan of any length, if one turns up within `attempts` steps.
pub fn search(
    problem: &Problem,
    pibt: &mut Pibt,
    attempts: u64,
    budget: &Budget,
) -> Result<Option<Vec<Path>>, Stop> {
    let mut memory = budget.charge(0)?;
    let starts = problem.jobs.iter().map(|job| job.start).collect();
    let fleet = Rc::new(Configuration::entering(problem, starts, &vec![0; problem.agents()]));
    let order = problem.longest_first().into_iter().map(|agent| agent as u32).collect();
    let mut known = HashMap::new();
    known.insert(Rc::clone(&fleet), 0);
    let mut nodes = vec![Node { fleet, order, parent: None, dictated: Some(Vec::new()) }];
    let mut stack = vec![0];
    // The fewest agents that were ever away from home, and the node in which they were.
    let mut nearest = (usize::MAX, 0);
    for _ in 0..attempts {
        budget.poll()?;
        let Some(&current) = stack.last() else { break };
        let node = &mut nodes[current];
        if node.order.iter().all(|&agent| node.fleet.is_home(problem, agent)) {
            return Ok(Some(paths_to(&nodes, current)));
        }
        let Some(forced) = node.next_dictation(problem) else {
            stack.pop();
            continue;
        };
        let Some(fleet) = pibt.step(&node.fleet, &node.order, &forced) else { continue };
        if let Some(&earlier) = known.get(&fleet) {
            stack.push(earlier);
            continue;
        }
        // Places and order are kept, and the plan is written out from them in the end.
        memory.grow(
            3 * size_of_val(&fleet.places[..])
                + size_of_val(&fleet.stages[..])
                + 2 * size_of::<Node>(),
        )?;
        let present = node.order.iter().filter(|&&agent| fleet.places[agent as usize] != ABSENT);
        let (home, mut order): (Vec<u32>, Vec<u32>) =
            present.partition(|&&agent| fleet.is_home(problem, agent));
        nearest = nearest.min((order.len(), nodes.len()));
        if nodes.len() == nearest.1 + PATIENCE
            && nearest.0 * STRAGGLERS_DIVISOR <= problem.agents()
            && let Some(paths) = finish(problem, &nodes, nearest.1, budget)?
        {
            return Ok(Some(paths));
        }
        order.extend(home);
        let fleet = Rc::new(fleet);
        known.insert(Rc::clone(&fleet), nodes.len());
        stack.push(nodes.len());
        nodes.push(Node { fleet, order, parent: Some(current), dictated: Some(Vec::new()) });
    }
    Ok(None)
}

impl Node {
    fn next_dictation(&mut self, problem: &Problem) -> Option<Vec<(u32, Vertex)>> {
        let mut digits = self.dictated.take()?;
        let options = |agent: u32| {
            let here = self.fleet.places[agent as usize];
            problem.graph.moves(here).map(|(_, next)| next).chain([here])
        };
        let dictate =
            |(&agent, &digit): (&u32, &u8)| Some((agent, options(agent).nth(digit.into())?));
        let forced = self.order.iter().zip(&digits).map(dictate).collect();
        let rolls_over = self.order.iter().zip(&mut digits).rev().all(|(&agent, digit)| {
            *digit = (*digit + 1) % options(agent).count() as u8;
            *digit == 0
        });
        if rolls_over {
            digits.push(0);
        }
        self.dictated = (digits.len() <= self.order.len()).then_some(digits);
        forced
    }
}

impl Configuration {
    /// The fleet on `places`, having been in `stages` a step before.
    fn entering(problem: &Problem, places: Vec<Vertex>, stages: &[Stage]) -> Self {
        let agents = problem.jobs.iter().zip(&places).zip(stages);
        let stages = agents.map(|((job, &place), &stage)| job.stage_on(place, stage)).collect();
        Self { places, stages }
    }

    fn is_home(&self, problem: &Problem, agent: u32) -> bool {
        let (job, agent) = (&problem.jobs[agent as usize], agent as usize);
        job.may_stop_on(self.places[agent]) && self.stages[agent] == job.last_stage()
    }
}

/// The way to a node, and a constructed plan from there.
fn finish(
    problem: &Problem,
    nodes: &[Node],
    last: usize,
    budget: &Budget,
) -> Result<Option<Vec<Path>>, Stop> {
    let Configuration { places, stages } = &*nodes[last].fleet;
    if places.contains(&ABSENT) {
        return Ok(None);
    }
    let Some(rest) = solvability::plan(&problem.resumed(places, stages, budget)?, budget)? else {
        return Ok(None);
    };
    let steps = std::iter::successors(Some(last), |&node| nodes[node].parent).count();
    let join = |(mut path, rest): (Path, Path)| {
        if rest.len() > 1 {
            path.resize(steps, rest[0]);
            path.extend(&rest[1..]);
        }
        path
    };
    Ok(Some(paths_to(nodes, last).into_iter().zip(rest).map(join).collect()))
}

fn paths_to(nodes: &[Node], last: usize) -> Vec<Path> {
    let mut paths = vec![Path::new(); nodes[last].fleet.places.len()];
    for node in std::iter::successors(Some(&nodes[last]), |node| Some(&nodes[node.parent?])) {
        for (path, &place) in paths.iter_mut().zip(&node.fleet.places) {
            if place != ABSENT && path[..] != [place] {
                path.push(place);
            }
        }
    }
    paths.iter_mut().for_each(|path| path.reverse());
    paths
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::fleet::graph::Bfs;
    use crate::fleet::testing::{
        ALL_RULES, Lists, assert_valid, brute_force, job_instance, narrow_instance, problem_of,
    };

    #[test]
    fn lacam_finds_a_plan_exactly_when_there_is_one() {
        for seed in 0..1200 {
            let instance = match &mut Rng::with_seed(seed) {
                rng if seed < 600 => narrow_instance(rng, ALL_RULES[seed as usize % 4]),
                rng => job_instance(rng, Lists::None),
            };
            let (problem, budget) = (&problem_of(&instance), &Budget::unlimited());
            if problem.longest_length() < Bfs::FAR {
                let mut pibt = Pibt::new(problem, Rng::with_seed(seed), budget).unwrap();
                let paths = search(problem, &mut pibt, u64::MAX, budget).unwrap();
                assert_eq!(paths.is_some(), brute_force(&instance).is_some(), "{instance:?}");
                paths.inspect(|paths| assert_valid(&instance, problem, paths));
            }
        }
    }
}
