//! `bothways view`.

use std::path::{Path, PathBuf};

use bothways::Report;
use bothways::fleet::{self, Instance, Plan};
use bothways::formats::{self, InputError, Origin, Output};
use bothways::render::Scene;

use crate::arguments::Subject;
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
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let Subject { file, scenario, fleet, .. } = &arguments.subject;
    if let Some(plan_file) = arguments.subject.other_plan()? {
        let (instance, origin) = fleet.load(file, scenario.as_ref())?;
        let outputs = arguments.prepare(&[&origin.map, &origin.scenario, plan_file])?;
        let plan = formats::load_plan(plan_file, &instance, &origin)?;
        if draw_if_invalid(&instance, &plan, &origin, &outputs)? {
            return Ok(Exit::Success);
        }
        let report = Report::of_plan(instance, plan).map_err(InputError::new)?;
        return save(&report, &origin, &outputs);
    }
    let claim = formats::load_result(file)?;
    let (origin, outputs) = (Origin::of_file(file), arguments.prepare(&[file])?);
    if let Some((instance, plan)) = claim.fleet_plan()
        && draw_if_invalid(instance, plan, &origin, &outputs)?
    {
        return Ok(Exit::Success);
    }
    let damaged = |rejection| InputError::new(format!("the result is damaged: {rejection}"));
    let (report, _) = claim.check().map_err(|rejection| damaged(rejection).in_file(file))?;
    save(&report, &origin, &outputs)
}

impl Arguments {
    fn prepare(&self, inputs: &[&Path]) -> Result<Vec<Output>, Failure> {
        self.output.iter().map(|path| Ok(Output::new(path, inputs)?)).collect()
    }
}

fn save(report: &Report, origin: &Origin, outputs: &[Output]) -> Result<Exit, Failure> {
    outputs.iter().try_for_each(|output| output.save(report, origin))?;
    Ok(Exit::Success)
}

/// Draws the plan with its first fault if it has one, and says whether it had.
fn draw_if_invalid(
    instance: &Instance,
    plan: &Plan,
    origin: &Origin,
    outputs: &[Output],
) -> Result<bool, Failure> {
    let Err(fault) = fleet::check_plan(instance, plan) else { return Ok(false) };
    note(format!("the plan is invalid at {fault}"));
    let title = origin.title();
    let scene = Scene::of_fault(instance, plan, &fault, &title);
    outputs.iter().try_for_each(|output| output.draw(&scene))?;
    Ok(true)
}
