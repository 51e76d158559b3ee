//! `bothways check`.

use std::io::{self, Write};

use bothways::fleet::ProofCheck;
use bothways::formats::json;
use bothways::{Rejection, Report, Status, files};

use crate::arguments::Subject;
use crate::evidence::{Verification, load_plan};
use crate::exit::{Exit, Failure, despite_closed_pipe, note};
use crate::summary::{costs, counted};

const EXAMPLES: &str = "\
Examples:
  bothways check plan.json
  bothways check warehouse.map warehouse.scen --plan result.txt --json
  bothways check robots.yaml --plan schedule.yaml --no-following

Exit codes:
  0  the plan is valid and the proof holds
  1  the plan or the proof is false
  2  a file cannot be read, or has a rule or proof that this release does not know
  4  the plan is valid, but a limit came before the proof was verified";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// Print the finding as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    verification: Verification,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let Arguments { subject, verification, .. } = arguments;
    let other_plan = subject.other_plan()?;
    let checked = if let Some(file) = other_plan {
        let (instance, _, plan) = load_plan(subject, file)?;
        let paths = plan.paths().len();
        if (1..instance.agents().len()).contains(&paths) {
            let first = counted(paths, "agent");
            note(format!("if the plan is meant for the first {first}, add `-n {paths}`"));
        }
        Report::of_plan(instance, plan)
            .map(|it| (it, ProofCheck::Verified))
            .map_err(Rejection::from)
    } else {
        files::load_result(&subject.file)?.check_within(&verification.options())
    };
    let text = match &checked {
        _ if arguments.json => json::describe_check(&checked),
        Err(rejection) => format!("invalid: {rejection}"),
        Ok((report, _)) if other_plan.is_some() => {
            format!("valid: {}\n{}", costs(report).unwrap_or_default(), standing(report))
        }
        Ok((report, proof)) => describe_result(report, *proof),
    };
    let exit = match checked {
        Ok((_, proof)) if proof.holds() => Exit::Success,
        Ok(_) => Exit::Unknown,
        Err(_) => Exit::Failed,
    };
    despite_closed_pipe(writeln!(io::stdout(), "{text}"), exit)
}

fn describe_result(report: &Report, proof: ProofCheck) -> String {
    let plan = costs(report).unwrap_or_else(|| "no plan".to_owned());
    format!(
        "valid: {plan}; status {}\n{}\nThe proof was {proof}.",
        report.status(),
        standing(report)
    )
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
