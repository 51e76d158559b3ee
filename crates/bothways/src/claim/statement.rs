//! The status and the bound that a result states, and whether its plan and proof bear them out.

use bothways_search::Length;

use crate::{Outcome, Status, Stop};

/// What is claimed of either kind of problem.
#[derive(Clone, Debug)]
pub struct Statement {
    pub status: Status,
    pub lower_bound: Option<u32>,
    pub stop: Option<Stop>,
}

impl Statement {
    /// The outcome that is claimed, if it follows from a valid plan and a proof of `proven`.
    pub(super) fn outcome<P: Length>(
        &self,
        plan: Option<P>,
        proven: Option<u32>,
    ) -> Result<Outcome<P>, String> {
        if let Some(cause) = self.contradiction(plan.as_ref().map(Length::length), proven) {
            return Err(cause);
        }
        let bounded = self.lower_bound.map(|bound| Outcome::from_bounds(plan, bound, self.stop));
        let outcome = bounded.unwrap_or(Outcome::Unsolvable);
        let (claimed, actual) = (self.status, outcome.status());
        if claimed != actual {
            return Err(format!(
                "the status is {claimed}, but the plan and the lower bound make it {actual}"
            ));
        }
        Ok(outcome)
    }

    /// How the lower bound, the proof and the plan's length disagree, if they do.
    fn contradiction(&self, length: Option<u32>, proven: Option<u32>) -> Option<String> {
        Some(match (self.lower_bound, proven, length) {
            (_, None, Some(_)) => "the proof says that no plan exists, but here is one".to_owned(),
            (_, Some(proven), Some(length)) if length < proven => {
                format!("the proof claims a bound of {proven}, but the plan's length is {length}")
            }
            (None, Some(proven), _) => {
                format!("the lower_bound is null, but the proof only claims a bound of {proven}")
            }
            (Some(bound), None, _) => {
                format!("the lower_bound is {bound}, but the proof says that no plan exists")
            }
            (Some(bound), Some(proven), _) if bound > proven => {
                format!("the lower_bound is {bound}, but the proof only claims {proven}")
            }
            _ => return None,
        })
    }
}
