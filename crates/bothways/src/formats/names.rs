//! Agents' names, as files may hold them.

use foldhash::HashMap;

use super::error::quote;
use crate::fleet::Agent;

/// Even with every character escaped, this many fit a YAML key.
const LONGEST: usize = 100;

/// Why an agent's name cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct NameError {
    /// The index of the agent.
    pub agent: usize,
    cause: String,
}

/// Checks that every format can hold the agents' names, and tell the agents apart by them. The
/// readers do this by themselves.
pub fn check_names(agents: &[Agent]) -> Result<(), NameError> {
    if agents.iter().all(|agent| agent.name.is_none()) {
        return Ok(());
    }
    let mut owners = HashMap::default();
    for (agent, Agent { name, .. }) in agents.iter().enumerate() {
        let name = name_or_number(name.as_deref(), agent);
        let cause = if name.chars().count() > LONGEST {
            format!("the name {} is past the limit of {LONGEST} characters", quote(&name))
        } else if name.contains(char::is_control) {
            format!("the name {} holds a control character", quote(&name))
        } else if let Some(owner) = owners.insert(name.clone(), agent) {
            format!("agents {owner} and {agent} share the name {}", quote(&name))
        } else {
            continue;
        };
        return Err(NameError { agent, cause });
    }
    Ok(())
}

/// What a file that needs a name calls an agent. The numbering is libMultiRobotPlanning's.
pub(super) fn name_or_number(name: Option<&str>, agent: usize) -> String {
    name.map_or_else(|| format!("agent{agent}"), str::to_owned)
}
