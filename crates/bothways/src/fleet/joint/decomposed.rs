//! The joint states of any jobs, under any rules and either objective, by operator decomposition.
//!
//! After Standley, "Finding optimal solutions to cooperative pathfinding problems", 2010. Agents
//! take a step one after another, and each move or wait is a transition of cost 1. Under the makespan
//! a step therefore costs as much as there are agents. Under the sum of costs, an agent that has made
//! its last move is passed over for nothing.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use bothways_search::{Budget, DEAD_END, Outcome, Space, Stop, astar, bfs, deepening};
use smallvec::SmallVec;

use super::member::Member;
use crate::Engine;
use crate::fleet::assignment::to_serve;
use crate::fleet::graph::{Bfs, Graph, Vertex};
use crate::fleet::model::Move;
use crate::fleet::problem::{ABSENT, Stage};
use crate::fleet::{Instance, Objective, Plan, Rules};

/// The states of up to this many agents take no allocation.
const INLINE_AGENTS: usize = 4;
/// An engine polls about once for so many agents in the states that it handles.
const AGENTS_PER_POLL: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct AgentState {
    /// Agents that have vanished are each on a vertex of their own, off the graph.
    vertex: Vertex,
    /// Where it was when the step began.
    origin: Vertex,
    stage: Stage,
    has_made_last_move: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    agents: SmallVec<[AgentState; INLINE_AGENTS]>,
    /// The agent that is next. Those before it have taken the step.
    next: u32,
    /// The steps completed, if they are limited and the cost does not tell them.
    steps: u32,
}

struct Decomposed<'a> {
    graph: &'a Graph,
    rules: Rules,
    members: Vec<Member>,
    /// How many agents must end on their lists.
    to_serve: usize,
    is_makespan: bool,
    most_steps: Option<u32>,
}

/// Solves a `group` of agents whose fixed ones are walls in `graph`. It has no single end state, so
/// [`Engine::Bidirectional`] searches breadth-first from the start.
pub fn solve(
    group: &Instance,
    graph: &Graph,
    objective: Objective,
    engine: Engine,
    budget: &Budget,
) -> Result<Outcome<Plan>, Stop> {
    let to_serve = to_serve(group, budget)?;
    let (members, _memory) = Member::all(group, graph, to_serve, budget)?;
    let (is_makespan, cap) = (objective == Objective::Makespan, budget.depth());
    let scale = if is_makespan { members.len().max(1) as u32 } else { 1 };
    let (depth, most_steps) = match is_makespan {
        true => (cap.map(|steps| steps.saturating_mul(scale)), None),
        false => (None, cap),
    };
    let space =
        &Decomposed { graph, rules: group.rules(), members, to_serve, is_makespan, most_steps };
    let (start, share) = (space.start(), &budget.share(u64::MAX, depth));
    let (is_goal, estimate) = (|at: &State| space.is_goal(at), |at: &State| space.estimate(at));
    let least = estimate(&start);
    if least == DEAD_END {
        return Ok(Outcome::Unsolvable);
    }
    let search = match engine {
        Engine::Bfs | Engine::Bidirectional => bfs(space, start, is_goal, share),
        Engine::Deepening => deepening(space, start, is_goal, estimate, share),
        Engine::Auto | Engine::Astar => astar(space, start, is_goal, estimate, share),
    };
    let plan = search.outcome.plan().map(|path| space.plan(path.states()).judged_by(objective));
    Ok(match (search.outcome.lower_bound(), most_steps) {
        (Some(bound), _) => {
            Outcome::from_bounds(plan, bound.max(least).div_ceil(scale), search.outcome.stop())
        }
        (None, Some(steps)) => Outcome::from_bounds(None, least.max(steps + 1), Some(Stop::Depth)),
        (None, None) => Outcome::Unsolvable,
    })
}

impl Decomposed<'_> {
    fn start(&self) -> State {
        let status = |Member { job, .. }: &Member| AgentState {
            vertex: job.start,
            origin: job.start,
            stage: job.stage_on(job.start, 0),
            has_made_last_move: !self.graph.is_free(job.start),
        };
        State { agents: self.members.iter().map(status).collect(), next: 0, steps: 0 }
    }

    fn steps_left(&self, agent: usize, status: AgentState) -> u32 {
        match status.has_made_last_move {
            true => 0,
            false => self.members[agent].steps_left(status.vertex, status.stage),
        }
    }

    fn estimate(&self, state: &State) -> u32 {
        let (agents, next) = (state.agents.len() as u32, state.next);
        let (mut sum, mut steps) = (0_u32, u32::from(next > 0));
        for (agent, &status) in state.agents.iter().enumerate() {
            let left = self.steps_left(agent, status);
            if left == Bfs::FAR {
                return DEAD_END;
            }
            (sum, steps) = (sum + left, steps.max(left + u32::from(agent < next as usize)));
        }
        if self.is_makespan { steps * agents - next } else { sum }
    }

    fn is_goal(&self, state: &State) -> bool {
        let agents = || state.agents.iter().copied().enumerate();
        let is_served = |&(agent, status): &(usize, AgentState)| {
            let member = &self.members[agent];
            member.has_list() && (!member.job.stays || member.is_listed(status.vertex))
        };
        let may_rest = |agent| self.at_rest(state, agent).is_some();
        (state.next == 0 || !self.is_makespan)
            && agents().all(|(agent, status)| self.steps_left(agent, status) == 0)
            && (state.next as usize..state.agents.len()).all(may_rest)
            && agents().filter(is_served).count() == self.to_serve
    }

    /// An agent's status after the step if it never moves again, unless it has to.
    fn at_rest(&self, state: &State, agent: usize) -> Option<AgentState> {
        let now = state.agents[agent];
        let vertex =
            if self.members[agent].job.stays { now.vertex } else { ABSENT - agent as Vertex };
        let resting = AgentState { vertex, has_made_last_move: true, ..now };
        (self.steps_left(agent, now) == 0 && self.allows(state, agent, vertex)).then_some(resting)
    }

    /// Whether an agent that has yet to take the step may go to `to`.
    fn allows(&self, state: &State, agent: usize, to: Vertex) -> bool {
        let (moved, unmoved) = state.agents.split_at(state.next as usize);
        let own = Move { from: state.agents[agent].vertex, to };
        let clashes = |other: &AgentState| {
            self.rules.forbids(own, Move { from: other.origin, to: other.vertex })
        };
        // One that is in the way has to leave in this step. If it cannot, that is known now.
        let blocks = |other: &AgentState| {
            other.vertex == to && (other.has_made_last_move || self.rules.lead() > 0)
        };
        let onward = |&cell: &Vertex| Some(moved.iter().find(|it| it.origin == cell)?.vertex);
        let closes_ring = || std::iter::successors(Some(to), onward).any(|cell| cell == own.from);
        !moved.iter().any(clashes)
            && (to == own.from
                || !(unmoved.iter().any(blocks) || (self.rules.tests_rings() && closes_ring())))
    }

    /// The moves and the wait of the next agent, with the best last.
    fn options(&self, state: &State) -> SmallVec<[AgentState; 5]> {
        let (agent, now) = (state.next as usize, state.agents[state.next as usize]);
        let job = &self.members[agent].job;
        if now.has_made_last_move || (!job.stays && self.steps_left(agent, now) == 0) {
            return self.at_rest(state, agent).filter(|_| self.is_makespan).into_iter().collect();
        }
        let moves = self.graph.moves(now.vertex).map(|(_, to)| to).chain([now.vertex]);
        let open = moves.filter(|&to| self.allows(state, agent, to));
        let enter = |vertex| AgentState { vertex, stage: job.stage_on(vertex, now.stage), ..now };
        let steps = self.most_steps.map_or(Bfs::FAR, |most| most - state.steps);
        let is_in_time = |&status: &AgentState| self.steps_left(agent, status) < steps;
        let mut options: SmallVec<_> = open.map(enter).filter(is_in_time).collect();
        options.sort_by_key(|&status| Reverse(self.steps_left(agent, status)));
        options
    }

    /// Lets the next agent take its step.
    fn advance(&self, state: &mut State, status: AgentState) {
        state.agents[state.next as usize] = status;
        state.next += 1;
        if state.next as usize == state.agents.len() {
            state.agents.iter_mut().for_each(|status| status.origin = status.vertex);
            (state.next, state.steps) = (0, state.steps + u32::from(self.most_steps.is_some()));
        }
    }

    fn plan(&self, states: &[State]) -> Plan {
        let agents = self.members.len();
        let mut paths = Vec::from_iter(self.members.iter().map(|member| vec![member.job.start]));
        for state in &states[1..] {
            let mover = (state.next as usize + agents - 1) % agents;
            let status = state.agents[mover];
            paths[mover].extend((!status.has_made_last_move).then_some(status.vertex));
        }
        let cells = |path: Vec<_>| path.into_iter().map(|vertex| self.graph.cell(vertex)).collect();
        Plan::new(paths.into_iter().map(cells).collect())
    }
}

impl Space for Decomposed<'_> {
    type State = State;

    fn successors(
        &self,
        state: &State,
        mut visit: impl FnMut(State) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut state = state.clone();
        for _ in 0..self.members.len() {
            for status in self.options(&state) {
                let mut next = state.clone();
                self.advance(&mut next, status);
                visit(next)?;
            }
            let resting = self.at_rest(&state, state.next as usize);
            let Some(resting) = resting.filter(|_| !self.is_makespan) else { break };
            self.advance(&mut state, resting);
        }
        ControlFlow::Continue(())
    }

    fn heap_bytes(&self) -> usize {
        let agents = self.members.len();
        if agents > INLINE_AGENTS {
            agents.next_power_of_two() * size_of::<AgentState>()
        } else {
            0
        }
    }

    fn poll_interval(&self) -> usize {
        AGENTS_PER_POLL.div_ceil(self.members.len().max(1))
    }
}
