//! Lists of goals: as many agents must end on their lists as a maximum matching allows.
//!
//! The ends of a plan are a matching. It is a maximum one unless an augmenting path leads from an
//! agent that went without to a goal that is unused (Berge's lemma), so one search settles it.

use foldhash::{HashMap, HashSet};

use super::{Fault, blame};
use crate::Cell;
use crate::fleet::{Goal, Instance, Plan};

pub struct Lists<'a> {
    instance: &'a Instance,
    /// The cells of each list, by its address: a whole fleet may share one.
    sets: HashMap<*const Cell, HashSet<Cell>>,
}

impl<'a> Lists<'a> {
    pub fn of(instance: &'a Instance) -> Self {
        let mut sets = HashMap::default();
        for agent in instance.agents() {
            if let Goal::AnyOf(list) = &agent.goal {
                sets.entry(list.as_ptr()).or_insert_with(|| list.iter().copied().collect());
            }
        }
        Self { instance, sets }
    }

    /// Whether `cell` is an agent's goal, or on its list.
    pub fn is_goal(&self, agent: usize, cell: Cell) -> bool {
        match &self.instance.agents()[agent].goal {
            Goal::AnyOf(list) => self.sets[&list.as_ptr()].contains(&cell),
            goal => goal.cell() == Some(cell),
        }
    }

    /// Checks that no more agents could end on their lists. All other ends must be right.
    pub fn check_all_are_used(&self, plan: &Plan) -> Result<(), Fault> {
        if self.sets.is_empty() {
            return Ok(());
        }
        let (agents, paths) = (self.instance.agents(), plan.paths());
        let end = |agent: usize| paths[agent][paths[agent].len() - 1];
        let holds =
            |agent: usize| agents[agent].goal == Goal::Fixed || self.is_goal(agent, end(agent));
        let (holders, others): (Vec<_>, Vec<_>) = (0..agents.len()).partition(|&it| holds(it));
        let holders = HashMap::from_iter(holders.into_iter().map(|agent| (end(agent), agent)));
        let mut seen = HashSet::default();
        for first in others {
            let mut rivals = vec![first];
            while let Some(rival) = rivals.pop() {
                let list = agents[rival].goal.cells();
                for cell in if seen.insert(list.as_ptr()) { list } else { &[] } {
                    let Some(&holder) = holders.get(cell) else {
                        let (step, end) = (paths[first].len() - 1, end(first));
                        let deed = format!(
                            "ends at {end}, on none of its goals, while the goal {cell} goes unused"
                        );
                        return Err(blame(self.instance, step, &[first], end, deed));
                    };
                    rivals.push(holder);
                }
            }
        }
        Ok(())
    }
}
