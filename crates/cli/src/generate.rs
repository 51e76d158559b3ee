//! `bothways generate`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bothways::Options;
use bothways::files::{self, Destination};
use bothways::formats::{hop, maze, movingai, yaml};
use bothways::generate::{self, GenerateError, HopPuzzles, Mazes, TestFile, Warehouse};
use clap::{Args, Subcommand, ValueHint};

use crate::arguments::{RuleSwitches, seconds};
use crate::exit::{Exit, Failure, note};
use crate::hop::HopRules;

const EXAMPLES: &str = "\
Examples:
  bothways generate map --size 64x64 --walls 20 -o random.map
  bothways generate scenario random.map -n 500 --seed 7 -o random.scen
  bothways generate floor --size 61x33 -n 100 --idle 20 --charging 12 -o floor.yaml
  bothways generate halloween --cases 40 --hard -o mazes.in --answers mazes.out
  bothways generate solitaire --cases 2000 -o games.in --answers games.out
  bothways generate maze --size 9x7 -n 3 --steps 30 --hard
  bothways generate hop --size 6x6 --pieces 4 --moves 10";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    kind: Product,
    /// The seed of every random choice
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Where to write. A scenario or a maze may be .yaml [default: standard output]
    #[arg(short, long, global = true, value_name = "OUT", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Give up the search for one puzzle after this long; `inf` for never
    #[arg(long, global = true, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    time_limit: std::time::Duration,
}

#[derive(Subcommand)]
enum Product {
    /// A MovingAI map with walls at random
    #[command(after_help = example("map"))]
    Map {
        /// Columns and rows
        #[arg(long, value_name = "WxH", default_value = "32x32", value_parser = size)]
        size: (usize, usize),
        /// The chance that a cell is a wall
        #[arg(long, value_name = "PERCENT", default_value_t = 20)]
        walls: u32,
    },
    /// A MovingAI scenario that is solvable under all rules
    #[command(after_help = example("scenario"))]
    Scenario {
        /// A MovingAI map
        map: PathBuf,
        /// How many agents
        #[arg(short = 'n', long, value_name = "N")]
        agents: usize,
    },
    /// A YAML warehouse with one-way aisles and jobs, solvable under all rules
    #[command(after_help = example("floor"))]
    Floor(FloorShape),
    /// A test file for "The Morning after Halloween"
    #[command(after_help = example("halloween"))]
    Halloween {
        #[command(flatten)]
        file: ContestFile,
        #[command(flatten)]
        mazes: MazeShape,
    },
    /// A test file for "Solitaire"
    #[command(after_help = example("solitaire"))]
    Solitaire {
        #[command(flatten)]
        file: ContestFile,
        /// Begin with the number of cases, as on SPOJ
        #[arg(long)]
        counted: bool,
    },
    /// A drawn maze with a proven optimum
    #[command(after_help = example("maze"))]
    Maze {
        #[command(flatten)]
        mazes: MazeShape,
        #[command(flatten)]
        rules: RuleSwitches,
    },
    /// A hop puzzle with a proven optimum
    #[command(after_help = example("hop"))]
    Hop {
        /// Columns and rows
        #[arg(long, value_name = "WxH", default_value = "8x8", value_parser = size)]
        size: (usize, usize),
        /// How many pieces
        #[arg(long, value_name = "N", default_value_t = 4)]
        pieces: usize,
        /// The fewest moves that solve it
        #[arg(long, value_name = "N", default_value_t = 8)]
        moves: u32,
        #[command(flatten)]
        rules: HopRules,
    },
}

impl Product {
    /// What its files may be called, besides `.txt`.
    fn extensions(&self) -> &'static [&'static str] {
        match self {
            Self::Map { .. } => &["map"],
            Self::Scenario { .. } => &["scen", "yaml", "yml"],
            Self::Halloween { .. } | Self::Solitaire { .. } => &["in", "out", "ans"],
            Self::Maze { .. } | Self::Floor(_) => &["yaml", "yml"],
            Self::Hop { .. } => &["hop"],
        }
    }
}

#[derive(Args)]
struct FloorShape {
    /// Columns and rows
    #[arg(long, value_name = "WxH", default_value = "41x21", value_parser = size)]
    size: (usize, usize),
    /// How many robots. Those that are not idle, fixed or charging are pickers
    #[arg(short = 'n', long, value_name = "N", default_value_t = 20)]
    agents: usize,
    /// How many cells each picker visits before its goal
    #[arg(long, value_name = "N", default_value_t = 1)]
    via: usize,
    /// How many robots have no goal
    #[arg(long, value_name = "N", default_value_t = 0)]
    idle: usize,
    /// How many robots never move
    #[arg(long, value_name = "N", default_value_t = 0)]
    fixed: usize,
    /// How many robots share a list of as many chargers
    #[arg(long, value_name = "N", default_value_t = 0)]
    charging: usize,
}

impl FloorShape {
    fn warehouse(&self) -> Warehouse {
        let mut request = Warehouse::default();
        ((request.width, request.height), request.agents) = (self.size, self.agents);
        (request.via, request.idle) = (self.via, self.idle);
        (request.fixed, request.charging) = (self.fixed, self.charging);
        request
    }
}

#[derive(Args)]
struct ContestFile {
    /// How many cases
    #[arg(long, value_name = "N", default_value_t = 10)]
    cases: usize,
    /// Write the expected output here
    #[arg(long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    answers: Option<PathBuf>,
}

#[derive(Args)]
struct MazeShape {
    /// Columns and rows
    #[arg(long, value_name = "WxH", default_value = "16x16", value_parser = size)]
    size: (usize, usize),
    /// How many agents
    #[arg(short = 'n', long, value_name = "N", default_value_t = 3)]
    agents: usize,
    /// The least makespan [default: any]
    #[arg(long, value_name = "N")]
    steps: Option<u32>,
    /// Make the least makespan at least twice the longest single trip
    #[arg(long)]
    hard: bool,
}

impl MazeShape {
    fn mazes(&self) -> Mazes {
        let &Self { size: (width, height), agents, steps, hard } = self;
        Mazes { width, height, agents, steps, is_hard: hard }
    }
}

fn example(kind: &str) -> String {
    let line = EXAMPLES.lines().find(|line| line.split_whitespace().nth(2) == Some(kind));
    format!("Example:\n{}", line.unwrap_or_default())
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
    sides.ok_or("expected columns and rows, such as 16x12")
}

impl From<GenerateError> for Failure {
    fn from(error: GenerateError) -> Self {
        let is_request = matches!(error, GenerateError::Request(_));
        Self::new(if is_request { Exit::BadInput } else { Exit::Unknown }, error)
    }
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let Arguments { kind, seed, output, time_limit } = arguments;
    let (input, answers) = match kind {
        Product::Scenario { map, .. } => (Some(map.as_path()), None),
        Product::Halloween { file, .. } | Product::Solitaire { file, .. } => {
            (None, file.answers.as_ref())
        }
        _ => (None, None),
    };
    if answers.zip(output.as_ref()).is_some_and(|(one, other)| is_same_path(one, other)) {
        return Err(Failure::new(Exit::BadInput, "the cases and the answers need two files"));
    }
    let prepare = |path: &PathBuf| Destination::for_text(path, input.as_slice(), kind.extensions());
    let extension = output.as_deref().and_then(Path::extension).unwrap_or_default();
    let as_yaml = ["yaml", "yml"].iter().any(|known| extension.eq_ignore_ascii_case(known));
    let output = output.as_ref().map(prepare).transpose()?;
    let answers = answers.map(prepare).transpose()?;
    let options = Options::default().with_seed(*seed).with_time(*time_limit);
    let (text, answer_text) = make(kind, as_yaml, &options)?;
    if let Some(answers) = answers {
        answers.write(|out| out.write_all(&answer_text))?;
    }
    match output {
        Some(output) => output.write(|out| out.write_all(&text))?,
        None => io::stdout().write_all(&text)?,
    }
    Ok(Exit::Success)
}

/// Whether two paths name one file, which need not exist yet.
fn is_same_path(one: &Path, other: &Path) -> bool {
    let resolved = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    resolved(one) == resolved(other)
}

/// The text of what is made, and that of its answers if it is a contest's file.
fn make(kind: &Product, as_yaml: bool, options: &Options) -> Result<(Vec<u8>, Vec<u8>), Failure> {
    let texts = |file: TestFile| (file.input.into_bytes(), file.answers.into_bytes());
    let mut text = Vec::new();
    match kind {
        Product::Map { size: (width, height), walls } => {
            movingai::write_map(&generate::map(*width, *height, *walls, options.seed)?, &mut text)?;
        }
        Product::Scenario { map, agents } => {
            let instance = generate::scenario(files::load_map(map)?, *agents, options.seed)?;
            let name = map.file_name().unwrap_or_default().to_string_lossy();
            if as_yaml {
                yaml::write_instance(&instance, &mut text)?;
            } else {
                movingai::write_scenario(&instance, &name, &mut text)?;
            }
        }
        Product::Floor(shape) => {
            yaml::write_instance(&generate::floor(&shape.warehouse(), options.seed)?, &mut text)?;
        }
        Product::Halloween { file, mazes } => {
            return Ok(texts(generate::halloween(&mazes.mazes(), file.cases, options)?));
        }
        Product::Solitaire { file, counted } => {
            return Ok(texts(generate::solitaire(file.cases, *counted, options)?));
        }
        Product::Maze { mazes, rules } => {
            let puzzle = generate::maze(&mazes.mazes(), rules.rules(), options)?;
            note(format!(
                "least makespan {}, longest single trip {}",
                puzzle.makespan, puzzle.longest_trip
            ));
            if as_yaml {
                yaml::write_instance(&puzzle.instance, &mut text)?;
            } else {
                maze::write(&puzzle.instance, &mut text)?;
            }
        }
        &Product::Hop { size: (width, height), pieces, moves, ref rules } => {
            let puzzles = HopPuzzles { width, height, pieces, moves, rules: rules.rules() };
            hop::write(&generate::hop(&puzzles, options)?, &mut text)?;
        }
    }
    Ok((text, Vec::new()))
}
