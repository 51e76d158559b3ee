//! What a picture says in words.

use serde::Serialize;

use crate::fleet::Objective;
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
    pub fn on(report: &Report) -> Self {
        let (status, lower_bound, cost) = (report.status(), report.lower_bound(), report.length());
        let headline = headline(report);
        let reasons =
            [report.reason()].into_iter().chain(report.stop().map(|stop| stop.to_string()));
        let reason = reasons.map(sentence).collect::<Vec<_>>().join(" ");
        let facts = vec![size(report.grid())];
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

fn headline(report: &Report) -> String {
    let (cost, bound) = (report.length().unwrap_or(0), report.lower_bound().unwrap_or(0));
    let count = |unit| format!("{cost} {unit}{}", if cost == 1 { "" } else { "s" });
    let (plan, better, best, needs) = match report {
        Report::Fleet(_, solution) if solution.objective == Objective::SumOfCosts => {
            (format!("Sum of costs {cost}"), "costs less", "least", "costs")
        }
        Report::Fleet(..) => (count("step"), "is shorter", "shortest", "needs"),
        Report::Hop(..) => (count("move"), "is shorter", "shortest", "needs"),
    };
    let within =
        if let Report::Fleet(_, solution) = report { solution.proof.within() } else { None };
    let within = within.map(|most| format!(" of at most {most} steps")).unwrap_or_default();
    let above = |gap: f64| format!("; {gap:.1}% above the bound of {bound}");
    match report.status() {
        Status::Optimal => format!("{plan}, and no plan{within} {better}"),
        Status::Feasible => {
            format!("{plan}, not proven {best}{}", report.gap().map(above).unwrap_or_default())
        }
        Status::Unsolvable => "No plan exists".to_owned(),
        Status::Unknown => format!("No plan found; any{within} {needs} {bound} or more"),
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
