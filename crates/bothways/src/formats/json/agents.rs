//! The fields `agents` and `goal_lists` of a result.

use serde::{Deserialize, Serialize};

use super::fields::Fields;
use crate::Cell;
use crate::fleet::{Agent, Goal};
use crate::formats::jobs::present;
use crate::formats::{GoalKeys, GoalLists, InputError, check_names};

/// An item of `agents`. An unknown key may be a constraint, so it is refused.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    start: Cell,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    via: Vec<Cell>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    goal: Option<Option<Cell>>,
    /// An index into `goal_lists`.
    #[serde(skip_serializing_if = "Option::is_none")]
    goal_list: Option<usize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    fixed: bool,
}

impl Entry {
    pub fn new(agent: &Agent, goal_list: Option<usize>) -> Self {
        let Agent { name, start, via, goal } = agent.clone();
        let fixed = goal == Goal::Fixed;
        let goal = (!fixed && goal_list.is_none()).then(|| goal.cell());
        Self { name, start, via, goal, goal_list, fixed }
    }
}

pub fn read(fields: &Fields<'_>) -> Result<Vec<Agent>, InputError> {
    let (lists, mut shared) =
        (fields.get::<Option<Vec<Vec<Cell>>>>("goal_lists")?, GoalLists::default());
    let lists: Vec<_> = lists.iter().flatten().map(|cells| shared.share(cells)).collect();
    let agent = |(index, entry): (usize, Entry)| {
        let Entry { name, start, via, goal, goal_list, fixed } = entry;
        let error = |cause| fields.error("agents", Some(index), format!("agent {index} {cause}"));
        let list =
            |list: usize| lists.get(list).cloned().ok_or_else(|| error("has an unknown goal_list"));
        let keys = GoalKeys { goal, potential_goals: goal_list.map(list).transpose()?, fixed };
        Ok(Agent { name, start, via, goal: keys.resolve(start).map_err(error)? })
    };
    let entries = fields.get::<Vec<Entry>>("agents")?.into_iter().enumerate();
    let agents = entries.map(agent).collect::<Result<Vec<_>, InputError>>()?;
    check_names(&agents).map_err(|error| fields.error("agents", Some(error.agent), error))?;
    Ok(agents)
}
