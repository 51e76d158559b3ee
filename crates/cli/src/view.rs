//! `bothways view`.

use std::fs;
use std::path::{Path, PathBuf};

use bothways::files::{self, Format, Output};
use bothways::fleet::{Fault, Instance, Plan};
use bothways::formats::{InputError, Origin, Remedy};
use bothways::render::Scene;
use bothways::{Claim, Rejection, Report, hop};
use clap::builder::Resettable;

use crate::arguments::Subject;
use crate::evidence::{Verification, load_plan};
use crate::exit::{Exit, Failure, note, warn};
use crate::hop::HopRules;

const EXAMPLES: &str = "\
Examples:
  bothways view plan.json -o plan.html
  bothways view plan.json -o slide.gif -o figure.svg
  bothways view warehouse.map warehouse.scen -n 200 --plan result.txt -o plan.html
  bothways view warehouse.scen -n 16 -o floor.svg
  bothways view ros-map.yaml --cell-size 0.5m -o floor.html
  bothways view star.txt --directions 6 -o puzzle.svg";

const FILE_HELP: &str = "A saved JSON result; or a floor, a fleet instance or a hop puzzle, to be \
                         drawn unsolved or with --plan";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("file", |file| file.help(FILE_HELP)))]
#[command(mut_arg("scenario", |scenario| scenario.requires(Resettable::Reset)))]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    hop_rules: HopRules,
    /// Where to draw; repeatable. The extension picks the format: .html (a viewer that needs no
    /// network), .svg (a still) or .gif (an animation). A valid plan may take any other format too
    #[arg(short, long, value_name = "OUT", required = true)]
    output: Vec<PathBuf>,
    #[command(flatten)]
    verification: Verification,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let Arguments { subject, hop_rules, .. } = arguments;
    let contents = Contents::of(subject);
    if contents != Contents::Puzzle && hop_rules.rules() != hop::Rules::default() {
        let message = "--directions and --chains are only for a hop puzzle that is not yet solved";
        return Err(Failure::new(Exit::BadInput, message));
    }
    match (contents, subject.other_plan()) {
        (Contents::Fleet, Ok(Some(plan_file))) => view_plan(arguments, plan_file)?,
        (Contents::Fleet, _) => view_instance(arguments)?,
        (Contents::Puzzle, Ok(_)) => view_puzzle(arguments)?,
        (Contents::Puzzle, Err(_)) => {
            let message = "a hop puzzle takes neither -n nor a fleet's rules";
            return Err(Failure::new(Exit::BadInput, message));
        }
        (Contents::Result, fleet_options) => {
            fleet_options?;
            view_result(arguments)?;
        }
    }
    Ok(Exit::Success)
}

#[derive(Clone, Copy, PartialEq)]
enum Contents {
    Result,
    Fleet,
    Puzzle,
}

impl Contents {
    fn of(subject: &Subject) -> Self {
        let Subject { file, scenario, .. } = subject;
        let is_named = |name| file.extension().is_some_and(|it| it.eq_ignore_ascii_case(name));
        let has_plan = matches!(subject.other_plan(), Ok(Some(_)));
        if has_plan || scenario.is_some() || ["yaml", "yml", "png", "pgm"].into_iter().any(is_named)
        {
            return Self::Fleet;
        }
        // A pipe can be read only once.
        if is_named("json") || !file.is_file() {
            return Self::Result;
        }
        // Dropping all but visible ASCII makes every encoding of these marks look the same.
        let mut marks = fs::read(file).unwrap_or_default();
        marks.retain(u8::is_ascii_graphic);
        match marks.first() {
            None | Some(b'{') => Self::Result,
            // In a maze, an agent `o` has a goal `O`, and the other formats have words.
            _ if marks.contains(&b'o')
                && !marks.iter().any(|&it| it != b'o' && it.is_ascii_alphabetic()) =>
            {
                Self::Puzzle
            }
            _ => Self::Fleet,
        }
    }
}

fn view_instance(arguments: &Arguments) -> Result<(), Failure> {
    let Subject { file, scenario, fleet, .. } = &arguments.subject;
    let (instance, origin) = match fleet.load(file, scenario.as_ref()) {
        Err(error) if error.remedy == Some(Remedy::Agents) && scenario.is_none() => {
            let floor = files::load_floor(file, fleet.scale.cell_size)?;
            floor.warnings.iter().for_each(warn);
            floor.into_instance(file)
        }
        loaded => loaded?,
    };
    Outputs::new(arguments, &origin.files(), &origin)?
        .draw(&Scene::of_instance(&instance, &origin.title()))
}

fn view_puzzle(arguments: &Arguments) -> Result<(), Failure> {
    let file = &arguments.subject.file;
    let (puzzle, origin) =
        (files::load_hop(file, arguments.hop_rules.rules())?, Origin::of_file(file));
    Outputs::new(arguments, &[file], &origin)?.draw(&Scene::of_puzzle(&puzzle, &origin.title()))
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
    let check = match outputs.other_than_pictures() {
        Some(_) => Claim::check_within,
        None => Claim::check_for_picture,
    };
    match (check(claim.clone(), &arguments.verification.options()), claim.fleet_plan()) {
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

    fn other_than_pictures(&self) -> Option<&Output> {
        self.files.iter().find(|file| !matches!(file.format(), Format::Picture(_)))
    }

    fn save(&self, report: &Report) -> Result<(), Failure> {
        Ok(self.files.iter().try_for_each(|file| file.save(report, self.origin))?)
    }

    fn draw_fault(&self, instance: &Instance, plan: &Plan, fault: &Fault) -> Result<(), Failure> {
        note(format!("the plan is invalid at {fault}"));
        self.draw(&Scene::of_fault(instance, plan, fault, &self.origin.title()))
    }

    fn draw(&self, scene: &Scene) -> Result<(), Failure> {
        if let Some(file) = self.other_than_pictures() {
            let message =
                format!("{}: without a valid plan, use .html, .svg or .gif", file.path().display());
            return Err(Failure::new(Exit::BadInput, message));
        }
        Ok(self.files.iter().try_for_each(|file| file.draw(scene))?)
    }
}
