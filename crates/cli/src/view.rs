//! `bothways view`.

use std::path::{Path, PathBuf};

use bothways::files::{self, Output};
use bothways::fleet::{Fault, Instance, Plan};
use bothways::formats::{InputError, Origin};
use bothways::render::Scene;
use bothways::{Rejection, Report};

use crate::arguments::Subject;
use crate::evidence::{Verification, load_plan};
use crate::exit::{Exit, Failure, note};

const EXAMPLES: &str = "\
Examples:
  bothways view plan.json -o plan.html
  bothways view plan.json -o slide.gif -o figure.svg
  bothways view warehouse.map warehouse.scen -n 200 --plan result.txt -o plan.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// Where to draw; repeatable. The extension picks the format: .html (a viewer that needs no
    /// network), .svg (a still) or .gif (an animation). A valid plan may take any other format too
    #[arg(short, long, value_name = "OUT", required = true)]
    output: Vec<PathBuf>,
    #[command(flatten)]
    verification: Verification,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    match arguments.subject.other_plan()? {
        Some(plan_file) => view_plan(arguments, plan_file)?,
        None => view_result(arguments)?,
    }
    Ok(Exit::Success)
}

fn view_plan(arguments: &Arguments, plan_file: &Path) -> Result<(), Failure> {
    let (instance, origin, plan) = load_plan(&arguments.subject, plan_file)?;
    let outputs = Outputs::new(arguments, &[&origin.map, &origin.scenario, plan_file], &origin)?;
    match Report::of_plan(instance.clone(), plan.clone()) {
        Ok(report) => outputs.save(&report),
        Err(fault) => outputs.draw_fault(&instance, &plan, &fault),
    }
}

fn view_result(arguments: &Arguments) -> Result<(), Failure> {
    let file = &arguments.subject.file;
    let (claim, origin) = (files::load_result(file)?, Origin::of_file(file));
    let outputs = Outputs::new(arguments, &[file], &origin)?;
    match (claim.clone().check_within(&arguments.verification.options()), claim.fleet_plan()) {
        (Ok((report, proof)), _) => {
            if !proof.holds() {
                note(format!("the proof was {proof}"));
            }
            outputs.save(&report)
        }
        (Err(Rejection::FleetPlan(fault)), Some((instance, plan))) => {
            outputs.draw_fault(instance, plan, &fault)
        }
        (Err(rejection), _) => {
            Err(InputError::new(format!("the result is damaged: {rejection}")).in_file(file).into())
        }
    }
}

/// The files to write, each known to be writable and to be no input.
struct Outputs<'a> {
    files: Vec<Output>,
    origin: &'a Origin,
}

impl<'a> Outputs<'a> {
    fn new(arguments: &Arguments, inputs: &[&Path], origin: &'a Origin) -> Result<Self, Failure> {
        let files = arguments.output.iter().map(|path| Output::new(path, inputs));
        Ok(Self { files: files.collect::<Result<_, _>>()?, origin })
    }

    fn save(&self, report: &Report) -> Result<(), Failure> {
        Ok(self.files.iter().try_for_each(|file| file.save(report, self.origin))?)
    }

    fn draw_fault(&self, instance: &Instance, plan: &Plan, fault: &Fault) -> Result<(), Failure> {
        note(format!("the plan is invalid at {fault}"));
        let title = self.origin.title();
        let scene = Scene::of_fault(instance, plan, fault, &title);
        Ok(self.files.iter().try_for_each(|file| file.draw(&scene))?)
    }
}
