//! What a picture says in words.

use serde::Serialize;

use crate::{Grid, Report, Status, fleet};

#[derive(Clone, Debug, Serialize)]
pub struct Caption {
    /// That of the outcome, or `invalid`, or `not solved`.
    pub status: String,
    pub headline: String,
    pub reason: String,
    pub lower_bound: Option<u32>,
    /// What the plan costs, in the same terms as the bound.
    pub cost: Option<u32>,
    /// Further figures, each with its name.
    pub facts: Vec<(&'static str, String)>,
}

impl Caption {
    /// That of a plan whose length is counted in `unit`s.
    pub fn on(report: &Report, unit: &str) -> Self {
        let (status, lower_bound, grid) = (report.status(), report.lower_bound(), report.grid());
        let count = |count: Option<u32>| match count.unwrap_or(0) {
            1 => format!("1 {unit}"),
            count => format!("{count} {unit}s"),
        };
        let (length, least) = (count(report.length()), count(lower_bound));
        let headline = match status {
            Status::Optimal => format!("{length}, and no plan is shorter"),
            Status::Feasible => format!(
                "{length}, not proven shortest; any plan needs {} or more",
                lower_bound.unwrap_or(0)
            ),
            Status::Unsolvable => "No plan exists".to_owned(),
            Status::Unknown => format!("No plan found; any needs {least} or more"),
        };
        let reasons =
            [report.reason()].into_iter().chain(report.stop().map(|stop| stop.to_string()));
        let reason = reasons.map(sentence).collect::<Vec<_>>().join(" ");
        let cost = report.length();
        let facts = cost.zip(lower_bound).and_then(gap).into_iter().chain([size(grid)]).collect();
        Self { status: status.to_string(), headline, reason, lower_bound, cost, facts }
    }

    pub fn before_solving(grid: &Grid) -> Self {
        Self {
            status: "not solved".to_owned(),
            headline: "No plan has been sought yet".to_owned(),
            reason: String::new(),
            lower_bound: None,
            cost: None,
            facts: vec![size(grid)],
        }
    }

    pub fn on_fault(fault: &fleet::Fault) -> Self {
        Self {
            status: "invalid".to_owned(),
            headline: "The plan is invalid".to_owned(),
            reason: format!("At {fault}."),
            lower_bound: None,
            cost: None,
            facts: Vec::new(),
        }
    }
}

/// How far a plan may be above the optimum. It is rounded up, so as to claim no more than is proven.
fn gap((cost, bound): (u32, u32)) -> Option<(&'static str, String)> {
    let tenths = || (1000 * u64::from(cost - bound)).div_ceil(bound.into());
    (0 < bound && bound < cost)
        .then(tenths)
        .map(|it| ("Gap", format!("at most {}.{}%", it / 10, it % 10)))
}

fn size(grid: &Grid) -> (&'static str, String) {
    ("Board", format!("{} × {}", grid.width(), grid.height()))
}

fn sentence(mut words: String) -> String {
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words + "."
}
