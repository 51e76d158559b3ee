//! What a pass leaves behind, and the orders in which another pass can try again.

use bothways_search::{Budget, Stop};

use super::Pass;
use crate::fleet::Rules;
use crate::fleet::board::{Graph, Path, Problem};

/// The detour that a thorough pass allows.
const MARGIN: u32 = 128;
/// An agent with less slack than this fraction of the longest trip cannot wait for a whole convoy.
const URGENT: u32 = 5;

/// Paths that do not collide while under way. An agent that found no way has an empty one.
pub struct Draft {
    pub paths: Vec<Path>,
    /// The order in which the agents were routed.
    pub(super) order: Vec<usize>,
    /// So many failed that the rest were not tried.
    pub is_hopeless: bool,
}

impl Draft {
    /// Another try, in which those that failed go first. If all find a way, the draft is a plan.
    pub fn retry(&self, problem: &Problem, horizon: u32, budget: &Budget) -> Result<Self, Stop> {
        let mut order = self.order.clone();
        order.sort_by_key(|&agent| !self.paths[agent].is_empty());
        Self::in_order(problem, &order, problem.rules, horizon, budget)
    }

    /// A start for heavy traffic. Agents go through narrow ways in convoys, first one way and then
    /// the other, with the urgent ones of both ways ahead of all. None stays on its goal, where it
    /// might block the rest.
    pub fn in_convoys(problem: &Problem, horizon: u32, budget: &Budget) -> Result<Self, Stop> {
        let mut order = with_the_flow_first(problem, budget)?;
        let longest = problem.trips.iter().map(|trip| trip.length).max().unwrap_or(0);
        order.sort_by_key(|&agent| longest - problem.trips[agent].length > longest / URGENT);
        Self::in_order(problem, &order, Rules { vanish: true, ..problem.rules }, horizon, budget)
    }

    pub fn unrouted(&self) -> usize {
        self.paths.iter().filter(|path| path.is_empty()).count()
    }

    fn in_order(
        problem: &Problem,
        order: &[usize],
        rules: Rules,
        horizon: u32,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut pass = Pass::thorough(problem.atlas, rules, horizon, budget)?;
        problem.atlas.survey(order, MARGIN, budget, |batch| {
            batch.iter().try_for_each(|(agent, compass)| pass.route(*agent, compass))
        })?;
        Ok(pass.finish())
    }
}

/// Splits the agents by whether their shortest paths run mostly with or against those of the longer
/// trips. A path that runs against the flow counts towards it in reverse.
fn with_the_flow_first(problem: &Problem, budget: &Budget) -> Result<Vec<usize>, Stop> {
    let mut flow = vec![[0_i32; 4]; problem.graph.span()];
    let (mut with, mut against) = (Vec::new(), Vec::new());
    problem.atlas.survey(&problem.longest_first(), 1, budget, |batch| {
        for (agent, compass) in batch {
            let path: Path = compass.way_home(problem.graph).collect();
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
