//! `bothways check`.

use std::io::{self, Write};
use std::path::Path;

use bothways::fleet::{Proof, ProofCheck, Solution};
use bothways::{Report, Status, files};

use crate::arguments::Subject;
use crate::exit::{Exit, Failure, despite_closed_pipe};
use crate::summary::{costs, counted};

const EXAMPLES: &str = "\
Examples:
  bothways check plan.json
  bothways check warehouse.map warehouse.scen -n 200 --plan result.txt
  bothways check robots.yaml --plan schedule.yaml --no-following";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
}

/// What to print about a plan that passed, or about one that did not.
type Finding = Result<String, String>;

pub fn run(Arguments { subject }: &Arguments) -> Result<Exit, Failure> {
    let finding = match subject.other_plan()? {
        Some(plan) => other_plan(subject, plan)?,
        None => saved_result(&subject.file)?,
    };
    match finding {
        Ok(text) => despite_closed_pipe(writeln!(io::stdout(), "{text}"), Exit::Success),
        Err(text) => despite_closed_pipe(writeln!(io::stdout(), "invalid: {text}"), Exit::Failed),
    }
}

fn saved_result(file: &Path) -> Result<Finding, Failure> {
    let checked = files::load_result(file)?.check().map_err(|rejection| rejection.to_string());
    Ok(checked.map(|(report, proof)| {
        let plan = costs(&report).unwrap_or_else(|| "no plan".to_owned());
        let proof = match proof {
            ProofCheck::Verified => "The proof was verified again.".to_owned(),
            ProofCheck::NotRepeated => format!(
                "The proof was not verified: it rests on {}, which this check has not repeated.",
                basis(&report)
            ),
        };
        format!("valid: {plan}; status {}\n{}\n{proof}", report.status(), standing(&report))
    }))
}

/// What a proof that the check cannot derive again rests on.
fn basis(report: &Report) -> &'static str {
    match report {
        Report::Fleet(_, Solution { proof: Proof::Corridor { .. }, .. }) => {
            "the solver's search for an order in which the agents can pass"
        }
        Report::Fleet(_, Solution { proof: Proof::Order { .. }, .. }) => {
            "the solver's argument that the agents cannot pass each other"
        }
        _ => "the solver's search",
    }
}

fn other_plan(subject: &Subject, file: &Path) -> Result<Finding, Failure> {
    let (instance, origin) = subject.fleet.load(&subject.file, subject.scenario.as_ref())?;
    let plan = files::load_plan(file, &instance, &origin)?;
    let paths = plan.paths().len();
    let hint = if (1..instance.agents().len()).contains(&paths) {
        format!("\nIf it is meant for the first {}, add `-n {paths}`.", counted(paths, "agent"))
    } else {
        String::new()
    };
    Ok(match Report::of_plan(instance, plan) {
        Ok(report) => {
            Ok(format!("valid: {}\n{}", costs(&report).unwrap_or_default(), standing(&report)))
        }
        Err(fault) => Err(format!("{fault}{hint}")),
    })
}

/// How far the plan is from the lower bound, and where that bound comes from.
fn standing(report: &Report) -> String {
    let reason = report.reason();
    match (report.lower_bound(), report.length()) {
        (None, _) => format!("No plan exists: {reason}."),
        (Some(bound), None) => format!("The lower bound is {bound}: {reason}."),
        (Some(bound), _) if report.status() == Status::Optimal => {
            format!("It meets the lower bound of {bound}, so it is optimal: {reason}.")
        }
        (Some(bound), Some(length)) => {
            format!("It is {} above the lower bound of {bound}: {reason}.", length - bound)
        }
    }
}
