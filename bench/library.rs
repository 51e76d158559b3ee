//! Times one call to the Rust library, for `bench/run`.
//!
//! The arguments are `OUTPUT SEED THREADS TIME_LIMIT PATIENCE` and the words of a job. It saves the
//! call's answer in `OUTPUT`, and prints the CPU seconds of each round.

use std::error::Error;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use bothways::contest::{Judge, Problem};
use bothways::files::{self, Loader, Output};
use bothways::fleet::Objective;
use bothways::formats::{Origin, movingai};
use bothways::generate::{self, HopPuzzles, Mazes, Warehouse};
use bothways::sweep::{Source, Sweep};
use bothways::{Options, Report, fleet, hop};
use cpu_time::ProcessTime;

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

struct Bench<'a> {
    output: &'a Path,
    options: Options,
    /// A call is repeated until it has taken this long in all.
    patience: Duration,
}

fn main() -> Fallible {
    let words: Vec<_> = env::args().skip(1).collect();
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let [output, seed, threads, time_limit, patience, job @ ..] = &words[..] else {
        return Err("this program is a part of bench/run".into());
    };
    let (seed, threads) = (seed.parse()?, Some(threads.parse()?));
    let mut options = Options::default().with_seed(seed);
    options.threads = threads;
    options.limits.time = Some(Duration::try_from_secs_f64(time_limit.parse()?)?);
    if value(job, "--objective") == Some("sum-of-costs") {
        options.objective = Objective::SumOfCosts;
    }
    options.gap = value(job, "--gap").map_or(Ok(0.0), str::parse)?;
    options.improve = job.contains(&"--improve");
    let patience = Duration::try_from_secs_f64(patience.parse()?)?;
    Bench { output: Path::new(output), options, patience }.run(job)
}

impl Bench<'_> {
    fn run(&self, job: &[&str]) -> Fallible {
        let mut loader = Loader::default();
        loader.rules = fleet::Rules::default()
            .with_following(!job.contains(&"--no-following"))
            .with_vanish(job.contains(&"--vanish"))
            .with_rotations(!job.contains(&"--no-rotations"));
        loader.cell_size = value(job, "--cell-size").map(str::parse).transpose()?;
        let load = |file: &str| loader.load(file, None);
        match *job {
            ["judge", "halloween", file] => self.judge(Problem::Halloween, file),
            ["judge", "solitaire", file] => self.judge(Problem::Solitaire, file),
            ["solve", floor, scenario, "--cell-size", _] => self.save(&self.time(|| {
                let (instance, _) = loader.load(floor, Some(Path::new(scenario)))?;
                let solution = fleet::solve(&instance, &self.options);
                Ok(Report::Fleet(instance, solution))
            })?),
            ["solve", file, "--initial", plan] => {
                let (instance, origin) = load(file)?;
                let solution = self.time(|| {
                    let initial = files::load_initial(plan, &instance, &origin)?;
                    Ok(fleet::replan(&instance, &initial, &self.options)?)
                })?;
                self.save(&Report::Fleet(instance, solution))
            }
            ["solve", file, ..] => {
                let (instance, _) = load(file)?;
                let solution = self.time(|| Ok(fleet::solve(&instance, &self.options)))?;
                self.save(&Report::Fleet(instance, solution))
            }
            ["hop", file, "--directions", directions, ..] => {
                let directions = directions.parse()?;
                let rules = hop::Rules { directions, chains: job.contains(&"--chains") };
                let puzzle = files::load_hop(file, rules)?;
                let solution = self.time(|| Ok(hop::solve(&puzzle, &self.options)))?;
                self.save(&Report::Hop(puzzle, solution))
            }
            ["check", file] => self.save_costs(&self.time(|| load_report(file))?),
            ["check", file, "--plan", plan] => self.save_costs(&self.time(|| {
                let (instance, origin) = load(file)?;
                let plan = files::load_plan(plan, &instance, &origin)?;
                Ok(Report::of_plan(instance, plan)?)
            })?),
            ["view", file] => {
                let report = load_report(file)?;
                self.time(|| self.save(&report))
            }
            ["sweep", file, "-n", counts] => self.sweep(file, counts),
            ["generate", ref request @ ..] => self.generate(request),
            _ => Err(format!("unknown job {job:?}").into()),
        }
    }

    fn judge(&self, problem: Problem, file: &str) -> Fallible {
        let input = files::read_file(file)?;
        let mut judge = Judge { problem, options: self.options.clone(), shows_plans: false };
        judge.options.limits.time = None;
        let answers = self.time(|| {
            let mut answers = Vec::new();
            judge.answer(&input, &mut answers)?;
            Ok(answers)
        })?;
        Ok(fs::write(self.output, answers)?)
    }

    fn sweep(&self, file: &str, counts: &str) -> Fallible {
        let sweep = Sweep {
            sources: vec![Source { scenario: file.into(), map: None }],
            counts: counts.split(',').map(str::parse).collect::<Result<_, _>>()?,
            options: self.options.clone(),
            ..Sweep::default()
        };
        self.time(|| {
            // Rows that are there already would be skipped.
            fs::write(self.output, "")?;
            sweep.run(self.output, |_| ())?;
            Ok(())
        })
    }

    fn generate(&self, request: &[&str]) -> Fallible {
        let seed = self.options.seed;
        let options = &Options::default().with_seed(seed);
        let mazes =
            |side, is_hard| Mazes { width: side, height: side, agents: 3, steps: None, is_hard };
        match *request {
            ["map", "--size", side] => {
                let side = side.parse()?;
                let grid = self.time(|| Ok(generate::map(side, side, 20, seed)?))?;
                movingai::write_map(&grid, fs::File::create(self.output)?)?;
            }
            ["scenario", map, "-n", agents] => {
                let grid = files::load_map(map)?;
                let make = || Ok(generate::scenario(grid.clone(), agents.parse()?, seed)?);
                files::save_fleet(&self.time(make)?, self.output)?;
            }
            ["floor", "--size", side, "-n", agents, "--idle", idle] => {
                let mut request = Warehouse::default();
                (request.width, request.height) = (side.parse()?, side.parse()?);
                (request.agents, request.idle) = (agents.parse()?, idle.parse()?);
                let instance = self.time(|| Ok(generate::floor(&request, seed)?))?;
                files::save_fleet(&instance, self.output)?;
            }
            ["maze", "--size", side, "--hard"] => {
                let (mazes, rules) = (mazes(side.parse()?, true), fleet::Rules::default());
                let puzzle = self.time(|| Ok(generate::maze(&mazes, rules, options)?))?;
                files::save_fleet(&puzzle.instance, self.output)?;
            }
            ["hop", "--size", side, "--pieces", pieces, "--moves", moves] => {
                let (side, pieces, moves) = (side.parse()?, pieces.parse()?, moves.parse()?);
                let rules = hop::Rules::default();
                let puzzles = HopPuzzles { width: side, height: side, pieces, moves, rules };
                let puzzle = self.time(|| Ok(generate::hop(&puzzles, options)?))?;
                files::save_hop(&puzzle, self.output)?;
            }
            ["halloween", "--cases", cases, ..] => {
                let (mazes, cases) = (mazes(16, request.contains(&"--hard")), cases.parse()?);
                let file = self.time(|| Ok(generate::halloween(&mazes, cases, options)?))?;
                fs::write(self.output, file.input)?;
            }
            ["solitaire", "--cases", cases] => {
                let file =
                    self.time(|| Ok(generate::solitaire(cases.parse()?, false, options)?))?;
                fs::write(self.output, file.input)?;
            }
            _ => return Err(format!("unknown request {request:?}").into()),
        }
        Ok(())
    }

    /// Prints the CPU time of each round of `call`, and returns the last answer.
    fn time<T>(&self, call: impl Fn() -> Fallible<T>) -> Fallible<T> {
        let mut rounds = Vec::new();
        let mut total = Duration::ZERO;
        loop {
            let began = ProcessTime::now();
            let answer = call()?;
            let round = began.elapsed();
            rounds.push(round.as_secs_f64().to_string());
            total += round;
            if total >= self.patience {
                println!("{}", rounds.join(" "));
                return Ok(answer);
            }
        }
    }

    fn save(&self, report: &Report) -> Fallible {
        Ok(Output::new(self.output, &[])?.save(report, &Origin::default())?)
    }

    fn save_costs(&self, report: &Report) -> Fallible {
        let (_, plan) = report.fleet_plan().ok_or("the result has no fleet plan")?;
        let (makespan, sum) = (plan.makespan(), plan.sum_of_costs());
        Ok(fs::write(self.output, format!("makespan {makespan}, sum of costs {sum}"))?)
    }
}

/// The word after an option.
fn value<'a>(job: &[&'a str], option: &str) -> Option<&'a str> {
    job.iter().copied().skip_while(|&word| word != option).nth(1)
}

fn load_report(file: &str) -> Fallible<Report> {
    let (report, proof) = files::load_result(file)?.check()?;
    if proof.holds() { Ok(report) } else { Err(format!("the proof was {proof}").into()) }
}
