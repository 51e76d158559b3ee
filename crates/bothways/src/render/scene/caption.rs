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
        Self { status: status.to_string(), headline, reason, lower_bound, facts: vec![size(grid)] }
    }

    pub fn before_solving(grid: &Grid) -> Self {
        Self {
            status: "not solved".to_owned(),
            headline: "No plan has been sought yet".to_owned(),
            reason: String::new(),
            lower_bound: None,
            facts: vec![size(grid)],
        }
    }

    pub fn on_fault(fault: &fleet::Fault) -> Self {
        Self {
            status: "invalid".to_owned(),
            headline: "The plan is invalid".to_owned(),
            reason: format!("At {fault}."),
            lower_bound: None,
            facts: Vec::new(),
        }
    }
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
