//! The orders in which a thorough pass routes the agents.

use bothways_search::{Budget, Stop};

use super::{PartialPlan, Pass};
use crate::fleet::graph::Graph;
use crate::fleet::problem::{Path, Problem};

/// The detour that a thorough pass allows: enough to reach a far-off alcove in a maze.
const MARGIN: u32 = 128;
/// An agent with less slack than this fraction of the longest trip cannot wait for a whole convoy.
const URGENT: u32 = 5;

impl PartialPlan {
    /// Another try, in which those that failed go first. If all find a way, it is a plan.
    pub fn retry(&self, problem: &Problem, horizon: u32, budget: &Budget) -> Result<Self, Stop> {
        let mut order = self.order.clone();
        order.sort_by_key(|&agent| !self.paths[agent].is_empty());
        Pass::thorough(problem, horizon, budget)?.route_all(&order, MARGIN)
    }

    /// A start for heavy traffic. Agents go through narrow ways in convoys, first one way and then
    /// the other, with the urgent ones of both ways ahead of all. None stays on its goal, where it
    /// might block the rest.
    pub fn in_convoys(problem: &Problem, horizon: u32, budget: &Budget) -> Result<Self, Stop> {
        let mut order = with_the_flow_first(problem, budget)?;
        let longest = problem.longest_length();
        order.sort_by_key(|&agent| longest - problem.jobs[agent].length > longest / URGENT);
        Pass::thorough(problem, horizon, budget)?.without_rests().route_all(&order, MARGIN)
    }
}

/// Splits the agents by whether their shortest paths run mostly with or against those of the longer
/// trips. A path that runs against the flow counts towards it in reverse.
fn with_the_flow_first(problem: &Problem, budget: &Budget) -> Result<Vec<usize>, Stop> {
    let mut flow = vec![[0_i32; 4]; problem.graph.span()];
    let (mut with, mut against) = (Vec::new(), Vec::new());
    problem.survey(&problem.longest_first(), 1, budget, |batch| {
        for (agent, table) in batch {
            let path: Path = table.shortest_path(&problem.graph).collect();
            let moves = path
                .array_windows()
                .map(|&[from, to]| (from as usize, to as usize, Graph::direction(from, to)));
            let agreement: i64 =
                moves.clone().map(|(from, _, way)| i64::from(flow[from][way as usize])).sum();
            let (sign, side) = if agreement >= 0 { (1, &mut with) } else { (-1, &mut against) };
            for (from, to, way) in moves {
                flow[from][way as usize] += sign;
                flow[to][way.opposite() as usize] -= sign;
            }
            side.push(agent);
        }
        Ok(())
    })?;
    Ok([with, against].concat())
}
