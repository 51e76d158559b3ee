//! Moves a fleet along its plan.

use crate::fleet::{Instance, Plan};

impl Plan {
    /// The instance after so many steps of this plan, and the rest of the plan. Agents that have
    /// vanished by then are left out of both, and so are the `via` cells that have been visited.
    ///
    /// # Panics
    ///
    /// The plan must be valid for `instance`. If it is not, this may panic.
    pub fn advance(&self, instance: &Instance, steps: u32) -> (Instance, Self) {
        let (mut agents, mut paths) = (Vec::new(), Vec::new());
        for (index, (agent, path)) in instance.agents().iter().zip(self.paths()).enumerate() {
            let Some(start) = self.cell_at(instance, index, steps) else { continue };
            let (mut agent, now) = (agent.clone(), (steps as usize).min(path.len() - 1));
            let visited = path[..=now].iter().fold(0, |visited, cell| {
                visited + agent.via[visited..].iter().take_while(|&via| via == cell).count()
            });
            agent.via.drain(..visited);
            agent.start = start;
            agents.push(agent);
            paths.push(path[now..].to_vec());
        }
        let later = Instance::new(instance.grid().clone(), agents, instance.rules());
        (later.expect("a valid plan keeps its agents apart and on the floor"), Self::new(paths))
    }
}
