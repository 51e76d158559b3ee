//! `bothways check`.

use std::io::{self, Write};

use bothways::fleet::ProofCheck;
use bothways::formats::json;
use bothways::{Rejection, Report, Status, files};

use crate::arguments::Subject;
use crate::evidence::{Verification, load_plan};
use crate::exit::{Exit, Failure, despite_closed_pipe, note};
use crate::summary::{costs, counted, figure, status};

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
            let plan = costs(report).unwrap_or_default();
            format!("valid: {plan}\n{}{}", standing(report), effort(report))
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
    let (status, standing, effort) = (status(report), standing(report), effort(report));
    format!("valid: {plan}; status {status}\n{standing}{effort}\nThe proof was {proof}.")
}

/// A further line on how far a fleet drives, and how far it has to.
fn effort(report: &Report) -> String {
    let (Report::Fleet(_, solution), Some((_, plan))) = (report, report.fleet_plan()) else {
        return String::new();
    };
    let distances =
        solution.sum_of_distances.map(|sum| format!(", and the sum of distances {sum}"));
    format!("\nThe sum of moves is {}{}.", plan.sum_of_moves(), distances.unwrap_or_default())
}

/// How far the plan is from the lower bound, and where that bound comes from.
fn standing(report: &Report) -> String {
    let reason = report.reason();
    let Some(least) = report.lower_bound() else { return format!("No plan exists: {reason}.") };
    let bound = figure(report, least);
    match report.length().map(|length| figure(report, length - least)) {
        None => format!("The lower bound is {bound}: {reason}."),
        Some(_) if report.status() == Status::Optimal => {
            format!("It meets the lower bound of {bound}, so it is optimal: {reason}.")
        }
        Some(excess) => format!("It is {excess} above the lower bound of {bound}: {reason}."),
    }
}
