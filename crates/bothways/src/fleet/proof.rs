//! The reasons behind lower bounds and unsolvability.

use serde::{Deserialize, Serialize};

use super::check::obstacle;
use super::{Agent, Goal, Impasse, Instance, Objective, PriceTable, Rules};
use crate::Cell;

/// Why no plan is shorter than a bound, or why there is no plan. Agents are given by index. Fixed
/// agents count as walls, so they stay where the others are removed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Proof {
    /// The bound is 0, which needs no proof.
    Trivial,
    /// One agent needs this long on an empty board.
    Distance {
        /// The agent.
        agent: usize,
        /// The length of its shortest path.
        steps: u32,
    },
    /// A few cells, each of which holds one agent at a time, lie in the way of many agents.
    Bottleneck {
        /// The cells.
        cells: Vec<Cell>,
        /// The agents that cannot avoid them.
        agents: Vec<usize>,
        /// No plan is shorter than this.
        steps: u32,
    },
    /// Agents must go through a corridor one cell wide, in which they cannot pass, and a complete search
    /// found no order for them that takes fewer steps.
    Corridor {
        /// The corridor, from end to end.
        cells: Vec<Cell>,
        /// The agents that cannot avoid it.
        agents: Vec<usize>,
        /// No plan is shorter than this.
        steps: u32,
    },
    /// Without following, each empty cell lets one agent move in a step, and a part of the board has few.
    Blanks {
        /// Any cell of that connected part.
        cell: Cell,
        /// Its empty cells.
        blanks: u32,
        /// The lengths of its agents' trips, added up.
        moves: u64,
        /// No plan is shorter than this.
        steps: u32,
    },
    /// A complete search found no shorter plan for some agents, even with the others removed.
    Search {
        /// The agents searched.
        agents: Vec<usize>,
        /// No plan is shorter than this.
        steps: u32,
    },
    /// The agents' costs add up to at least their distances.
    Distances {
        /// The sum of costs is no less.
        steps: u32,
    },
    /// Crowded cells have prices, and what the agents cannot avoid paying exceeds the sum of them.
    Prices {
        /// The prices.
        #[serde(flatten)]
        table: PriceTable,
        /// The sum of costs is no less.
        steps: u32,
    },
    /// A complete search found no plan with a lower sum of costs.
    CostSearch {
        /// The sum of costs is no less.
        steps: u32,
        /// Only plans of at most this many steps were searched.
        within: Option<u32>,
    },
    /// Agents with lists of goals outnumber the goals that they can reach in fewer steps.
    Shortage {
        /// The agents.
        agents: Vec<usize>,
        /// No plan is shorter than this.
        steps: u32,
    },
    /// The best assignment of listed goals has this sum of costs, even if agents never meet. With
    /// prices added, each agent's cheapest end sums to it, less the prices of all the ends.
    Assignment {
        /// The goals that have a price.
        prices: Vec<(Cell, u32)>,
        /// The price of ending anywhere.
        anywhere: u32,
        /// No plan has a smaller sum of costs.
        steps: u32,
    },
    /// Every quicker way of an agent to a listed goal stands on one of a few cells at a given step, and
    /// those are fewer than the agents that must end on their lists.
    Flow {
        /// The cells, each with its step.
        slots: Vec<(Cell, u32)>,
        /// No plan is shorter than this.
        steps: u32,
    },
    /// Agents with lists of goals outnumber the goals that they can reach at all.
    Unassignable {
        /// The agents.
        agents: Vec<usize>,
    },
    /// Walls, fixed agents or lanes part an agent from its goal or from a `via` cell.
    CutOff {
        /// The agent.
        agent: usize,
    },
    /// Agents cannot get round each other, by a test that misses no such fleet.
    Impasse(Impasse),
    /// Agents would have to change their order in a corridor or ring with no room to pass. It is found in
    /// saved results; the solver gives an [`Impasse`](Self::Impasse) instead.
    Order {
        /// Two agents in a corridor, or three in a ring.
        agents: Vec<usize>,
    },
    /// A complete search found no plan for some agents, even with the others removed.
    Exhausted {
        /// The agents searched.
        agents: Vec<usize>,
    },
}

impl Proof {
    /// The bound that it proves; `None` for a proof that there is no plan.
    pub fn lower_bound(&self) -> Option<u32> {
        match self {
            Self::Trivial => Some(0),
            Self::Distance { steps, .. }
            | Self::Bottleneck { steps, .. }
            | Self::Corridor { steps, .. }
            | Self::Blanks { steps, .. }
            | Self::Shortage { steps, .. }
            | Self::Assignment { steps, .. }
            | Self::Flow { steps, .. }
            | Self::Search { steps, .. }
            | Self::Distances { steps }
            | Self::Prices { steps, .. }
            | Self::CostSearch { steps, .. } => Some(*steps),
            Self::CutOff { .. }
            | Self::Impasse(_)
            | Self::Order { .. }
            | Self::Exhausted { .. }
            | Self::Unassignable { .. } => None,
        }
    }

    /// Whether its bound holds for `objective`. A bound on the makespan is one on the sum of costs too.
    pub fn bounds(&self, objective: Objective) -> bool {
        objective == Objective::SumOfCosts
            || !matches!(
                self,
                Self::Distances { .. }
                    | Self::Prices { .. }
                    | Self::CostSearch { .. }
                    | Self::Assignment { .. }
            )
    }

    /// If it holds only for plans of at most some number of steps, that number.
    pub fn within(&self) -> Option<u32> {
        if let Self::CostSearch { within, .. } = self { *within } else { None }
    }

    /// The agents that it is about.
    pub fn agents(&self) -> &[usize] {
        match self {
            Self::Assignment { .. }
            | Self::Flow { .. }
            | Self::Trivial
            | Self::Blanks { .. }
            | Self::Distances { .. }
            | Self::Prices { .. }
            | Self::CostSearch { .. } => &[],
            Self::Impasse(impasse) => impasse.agents(),
            Self::Distance { agent, .. } | Self::CutOff { agent } => std::slice::from_ref(agent),
            Self::Bottleneck { agents, .. }
            | Self::Corridor { agents, .. }
            | Self::Search { agents, .. }
            | Self::Shortage { agents, .. }
            | Self::Unassignable { agents }
            | Self::Order { agents }
            | Self::Exhausted { agents } => agents,
        }
    }

    /// The cells that it is about, if any.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Bottleneck { cells, .. } | Self::Corridor { cells, .. } => cells,
            Self::Impasse(impasse) => impasse.cells(),
            Self::Prices { table, .. } => &table.cells[..table.cells.len().min(MOST_LISTED)],
            _ => &[],
        }
    }

    /// Whether this kind of argument is sound under the rules of `instance`. The patterns leave
    /// nothing out, so a new rule or kind of proof has to be weighed here.
    pub(super) fn applies_to(&self, instance: &Instance) -> bool {
        let Rules { following, vanish, rotations: _ } = instance.rules();
        let goals = || self.agents().iter().map(|&agent| &instance.agents()[agent].goal);
        match self {
            Self::Trivial
            | Self::Distance { .. }
            | Self::Bottleneck { .. }
            | Self::Distances { .. }
            | Self::Prices { .. }
            | Self::CostSearch { .. }
            | Self::Assignment { .. }
            | Self::Flow { .. }
            | Self::CutOff { .. } => true,
            Self::Shortage { .. } | Self::Unassignable { .. } => goals().all(Goal::is_list),
            Self::Blanks { .. } => !following && !vanish,
            // With rivals removed, more agents would have to end on their lists.
            Self::Search { agents, .. } | Self::Exhausted { agents } => {
                vanish || agents.len() == instance.agents().len() || !goals().any(Goal::is_list)
            }
            // An agent that vanishes inside never has to come out.
            Self::Corridor { cells, .. } => goals()
                .all(|goal| goal.cell().is_some_and(|goal| !vanish || !cells.contains(&goal))),
            // It compares the starts with the one arrangement in which all must end.
            Self::Impasse(_) => {
                let has_one_end = |agent: &Agent| matches!(agent.goal, Goal::At(_) | Goal::Fixed);
                let mut agents = instance.agents().iter().enumerate();
                agents.all(|(index, agent)| instance.stays(index) && has_one_end(agent))
            }
            // Any agent that vanishes makes room for the others.
            Self::Order { .. } => !vanish && goals().all(|goal| goal.cell().is_some()),
        }
    }

    /// The reason in plain words, such as "agent 17 needs 53 steps alone".
    pub fn explain(&self, instance: &Instance) -> String {
        let who = match self.agents() {
            [agent] => format!("agent {}", instance.name(*agent)),
            few @ [_, ..] if few.len() <= MOST_LISTED => {
                format!("agents {}", list(few.iter().map(|&agent| instance.name(agent)), "and"))
            }
            many => format!("{} agents", many.len()),
        };
        let steps = match self.lower_bound() {
            Some(1) => "1 step".to_owned(),
            steps => format!("{} steps", steps.unwrap_or(0)),
        };
        match self {
            Self::Trivial => "no plan has fewer than 0 steps".to_owned(),
            Self::Distance { .. } => format!("{who} needs {steps} alone"),
            Self::Bottleneck { cells, .. } => {
                let place = list(cells.iter().map(Cell::to_string), "or");
                format!("{who} must pass {place}, which takes at least {steps}")
            }
            Self::Corridor { cells, .. } => {
                let place = match &cells[..] {
                    [first, .., last] => format!("the corridor from {first} to {last}"),
                    door => format!("the doorway {}", list(door.iter().map(Cell::to_string), "")),
                };
                format!("{who} must take turns in {place}, which takes at least {steps}")
            }
            Self::Blanks { blanks, moves, .. } => format!(
                "the agents need {moves} moves, and the empty cells allow {blanks} a step, which takes at least {steps}"
            ),
            Self::Search { agents, .. } => {
                let need = if agents.len() == 1 { "needs" } else { "need" };
                format!("a complete search shows that {who} {need} at least {steps}")
            }
            Self::Distances { .. } => format!("the agents' trips add up to at least {steps}"),
            Self::Prices { .. } => {
                let dearest = list(self.cells().iter().map(Cell::to_string), "and");
                format!(
                    "the costs add up to at least {steps}, by prices on crowded cells that are highest on {dearest}"
                )
            }
            Self::CostSearch { within, .. } => {
                let limit = within.map(|most| format!(" in plans of at most {most} steps"));
                format!(
                    "a complete search shows that the costs add up to at least {steps}{}",
                    limit.unwrap_or_default()
                )
            }
            Self::Shortage { agents, .. } if agents.len() == 1 => {
                format!("{who} needs {steps} to the nearest of its goals")
            }
            Self::Shortage { .. } => {
                format!("{who} need at least {steps} to reach enough of their goals")
            }
            Self::Assignment { .. } => format!("the best assignment of goals takes {steps} in all"),
            Self::Flow { slots, .. } => {
                format!(
                    "in less than {steps}, there is room for only {} to reach the listed goals",
                    slots.len()
                )
            }
            Self::Unassignable { agents } if agents.len() == 1 => {
                format!("{who} can reach none of its goals")
            }
            Self::Unassignable { .. } => format!("{who} can reach too few of their goals"),
            Self::CutOff { agent } => {
                let (cause, stop) = obstacle(instance, *agent);
                format!("{cause} cut {who} off from {stop}")
            }
            Self::Impasse(impasse) => impasse.explain(&who),
            Self::Order { .. } => format!("{who} must change order, with no room to pass"),
            Self::Exhausted { .. } => format!("a complete search finds no plan for {who}"),
        }
    }
}

/// Beyond this many, a count reads better than a list of names.
const MOST_LISTED: usize = 5;

fn list(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    match &items.collect::<Vec<_>>()[..] {
        [first @ .., last] if !first.is_empty() => {
            format!("{} {conjunction} {last}", first.join(", "))
        }
        short => short.concat(),
    }
}
