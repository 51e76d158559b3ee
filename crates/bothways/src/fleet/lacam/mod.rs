//! Some plan, quickly: a depth-first search whose successors come one at a time from [`pibt`].
//!
//! This is LaCAM (Okumura, "LaCAM: Search-based algorithm for quick multi-agent pathfinding", 2023).
//! When PIBT runs in circles, more and more agents have their moves dictated. Where that does
//! not free the last few, push and swap takes them home.

mod pibt;
mod priorities;

use std::rc::Rc;

use bothways_search::{Budget, Stop};
use fastrand::Rng;
use foldhash::{HashMap, HashMapExt};

pub use self::pibt::Pibt;
use self::priorities::Priorities;
use crate::fleet::graph::Vertex;
use crate::fleet::problem::{ABSENT, Path, Problem, Stage};
use crate::fleet::solvability;

/// The search has stalled after this many steps that brought no more agents home. That is long
/// enough for two to change places in an aisle.
const PATIENCE: usize = 200;
/// It waits longer for a crowd, which push and swap would take home one by one.
const PATIENCE_PER_AGENT: usize = 2;
/// Push and swap takes over if no more than this part of the way is left. Its plans are long.
const STRAGGLERS_DIVISOR: u64 = 16;

/// Each agent's vertex, and the stage of its job.
#[derive(PartialEq, Eq, Hash)]
pub struct Configuration {
    places: Vec<Vertex>,
    stages: Vec<Stage>,
}

struct Node {
    fleet: Rc<Configuration>,
    /// The agents on the board, by their [`Priorities`], and those that are home last.
    order: Vec<u32>,
    parent: Option<usize>,
    /// An odometer over the moves of the first agents in the order; `None` once it has run through.
    dictated: Option<Vec<u8>>,
}

/// The node with the fewest agents away from home.
struct Nearest {
    node: usize,
    away: usize,
    distance_left: u64,
}

/// A plan of any length, if one turns up within `attempts` steps, or within half as many of the last
/// step that brought more agents home.
pub fn search(
    problem: &Problem,
    pibt: &mut Pibt,
    attempts: u64,
    rng: Rng,
    budget: &Budget,
) -> Result<Option<Vec<Path>>, Stop> {
    let mut memory = budget.charge(0)?;
    let starts = problem.jobs.iter().map(|job| job.start).collect();
    let fleet = Rc::new(Configuration::entering(problem, starts, &vec![0; problem.agents()]));
    let order = problem.longest_first().into_iter().map(|agent| agent as u32).collect();
    let mut known = HashMap::new();
    known.insert(Rc::clone(&fleet), 0);
    let mut nodes = vec![Node { fleet, order, parent: None, dictated: Some(Vec::new()) }];
    let (mut stack, mut priorities) = (vec![0], Priorities::new(problem, rng));
    let mut nearest = Nearest { node: 0, away: usize::MAX, distance_left: u64::MAX };
    let (mut attempt, mut last_attempt) = (0, attempts);
    while attempt < last_attempt {
        attempt += 1;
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
        pibt.setbacks(&fleet).for_each(|(agent, setback)| priorities.note_move(agent, setback));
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
        if order.len() < nearest.away {
            let distance_left = priorities.distance_left(&order);
            nearest = Nearest { node: nodes.len(), away: order.len(), distance_left };
            last_attempt = last_attempt.max(attempt + attempts / 2);
        } else if nodes.len() == nearest.node + nearest.patience()
            && nearest.is_handed_over(problem)
        {
            break;
        }
        priorities.revise(nodes.len(), &mut order, &fleet.places);
        order.extend(home);
        let fleet = Rc::new(fleet);
        known.insert(Rc::clone(&fleet), nodes.len());
        stack.push(nodes.len());
        nodes.push(Node { fleet, order, parent: Some(current), dictated: Some(Vec::new()) });
    }
    if !nearest.is_handed_over(problem) {
        return Ok(None);
    }
    let opening = solvability::untangle(problem, &paths_to(&nodes, nearest.node), budget)?;
    // Push and swap needs the room.
    drop((nodes, known, memory));
    solvability::plan_from(problem, opening, budget)
}

impl Nearest {
    /// Whether push and swap is to go on from here, should the search stall.
    fn is_handed_over(&self, problem: &Problem) -> bool {
        self.distance_left <= problem.total_length() / STRAGGLERS_DIVISOR
            && solvability::is_pebble_motion(problem)
    }

    fn patience(&self) -> usize {
        PATIENCE + PATIENCE_PER_AGENT * self.away
    }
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
    use super::*;
    use crate::Grid;
    use crate::fleet::Rules;
    use crate::fleet::graph::Bfs;
    use crate::fleet::problem::makespan;
    use crate::fleet::testing::{
        ALL_RULES, Lists, assert_valid, brute_force, job_instance, narrow_instance, problem_of,
        random_instance, with_random_agents,
    };

    #[test]
    fn a_crowded_tree_has_a_plan_within_few_attempts() {
        for seed in 0..4 {
            let (rng, budget) = (&mut Rng::with_seed(seed), &Budget::unlimited());
            let comb = Grid::from_fn(60, 13, |cell| cell.y == 0 || cell.x % 2 == 0).unwrap();
            let instance = with_random_agents(rng, comb, 100, Rules::default());
            let problem = &problem_of(&instance);
            let mut pibt = Pibt::new(problem, rng.fork(), budget).unwrap();
            let paths = search(problem, &mut pibt, 1000, rng.fork(), budget).unwrap();
            assert_valid(&instance, problem, &paths.unwrap());
        }
    }

    #[test]
    fn any_part_of_a_plan_can_be_finished() {
        let mut finished = 0;
        for seed in 0..200 {
            let (rng, budget) = (&mut Rng::with_seed(seed), &Budget::unlimited());
            let instance = random_instance(rng, (6, 5), 0, 24, ALL_RULES[seed as usize % 4]);
            let problem = &problem_of(&instance);
            let mut pibt = Pibt::new(problem, rng.fork(), budget).unwrap();
            let whole = search(problem, &mut pibt, 200, rng.fork(), budget).unwrap();
            let Some(whole) = whole.filter(|_| solvability::is_pebble_motion(problem)) else {
                continue;
            };
            let steps = 1 + rng.u32(..=makespan(&whole)) as usize;
            let part =
                Vec::from_iter(whole.iter().map(|path| path[..steps.min(path.len())].to_vec()));
            let moves = solvability::untangle(problem, &part, budget);
            let paths = solvability::plan_from(problem, moves.unwrap(), budget);
            assert_valid(&instance, problem, &paths.unwrap().unwrap());
            finished += 1;
        }
        assert!(finished > 50, "{finished}");
    }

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
                let paths =
                    search(problem, &mut pibt, u64::MAX, Rng::with_seed(seed), budget).unwrap();
                assert_eq!(paths.is_some(), brute_force(&instance).is_some(), "{instance:?}");
                paths.inspect(|paths| assert_valid(&instance, problem, paths));
            }
        }
    }
}
