//! Whatever is written reads back as it was.

use bothways::files::Format;
use bothways::fleet::{Agent, Instance, Plan, Rules};
use bothways::formats::{self, Origin, json, maze, movingai, yaml};
use bothways::{Cell, Grid, Options, Outcome, Report, fleet, hop};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{written, written_as};

fn grid(random: &mut fastrand::Rng, longest_side: usize) -> Grid {
    let (width, height) = (random.usize(1..=longest_side), random.usize(1..=longest_side));
    Grid::from_fn(width, height, |cell| cell == Cell::new(0, 0) || random.u8(..4) > 0).unwrap()
}

/// Two lists of up to `most` distinct free cells.
fn ends(random: &mut fastrand::Rng, grid: &Grid, most: usize) -> [Vec<Cell>; 2] {
    let mut free: Vec<_> = grid.free_cells().collect();
    let count = random.usize(1..=most.min(free.len()));
    [(); 2].map(|()| {
        random.shuffle(&mut free);
        free[..count].to_vec()
    })
}

fn instance(seed: u64, longest_side: usize, names: &[Option<String>], rules: Rules) -> Instance {
    let mut random = fastrand::Rng::with_seed(seed);
    let grid = grid(&mut random, longest_side);
    let [starts, goals] = ends(&mut random, &grid, names.len());
    let agents = starts.into_iter().zip(goals).zip(names.iter().cloned());
    let agents = agents
        .map(|((start, goal), name)| name.into_iter().fold(Agent::new(start, goal), Agent::named));
    Instance::new(grid, agents.collect(), rules).unwrap()
}

/// Walks from the starts that heed no rule but the length of a step.
fn walks(seed: u64, instance: &Instance) -> Plan {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut walk = |agent: &Agent| {
        let mut path = vec![agent.start];
        for step in 0..random.usize(..20) {
            let Cell { x, y } = path[step];
            let next = [(x, y), (x + 1, y), (x, y + 1), (x.max(1) - 1, y), (x, y.max(1) - 1)];
            path.push(next[random.usize(..5)].into());
        }
        path
    };
    Plan::new(instance.agents().iter().map(&mut walk).collect())
}

/// Distinct names, many of which mean something in YAML.
fn names() -> impl Strategy<Value = Vec<Option<String>>> {
    let name = "[ -~]{0,6}|\\PC{1,4}|null|No|~|007|1e3|0x1F|agent[0-3]|<<|-|2001-01-01";
    prop::collection::btree_set(name, 1..6).prop_map(|names| names.into_iter().map(Some).collect())
}

fn through_json(report: &Report) -> Report {
    json::parse(&written_as(Format::Json, report)).unwrap().check().unwrap().0
}

/// Options that often stop a search midway, so that every status occurs.
fn cut_short(polls: u64) -> Options {
    let mut options = Options::default().with_threads(1);
    options.limits.polls = Some(polls);
    options
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn maps_and_scenarios(seed: u64, map_name in "[a-z]{1,5}( [0-9a-z]{1,3})?\\.map") {
        let instance = instance(seed, 14, &vec![None; 9], Rules::default());
        let grid = movingai::parse_map(&written(|out| movingai::write_map(instance.grid(), out)))?;
        let scenario = written(|out| movingai::write_scenario(&instance, &map_name, out));
        prop_assert_eq!(movingai::parse_scenario(grid, &scenario, None, Rules::default())?, instance);
    }

    #[test]
    fn yaml_instances(seed: u64, names in names()) {
        let instance = instance(seed, 12, &names, Rules::default());
        let text = written(|out| yaml::write_instance(&instance, out));
        prop_assert_eq!(yaml::parse_instance(&text, Rules::default())?, instance);
    }

    #[test]
    fn mazes(seed: u64) {
        let letters: Vec<_> = ('a'..='e').map(|letter| Some(letter.to_string())).collect();
        let instance = instance(seed, 12, &letters, Rules::default());
        let mut text = Vec::new();
        // A drawing cannot show two letters on one cell.
        if maze::write(&instance, &mut text).is_ok() {
            prop_assert_eq!(maze::parse(str::from_utf8(&text)?, Rules::default())?, instance);
        } else {
            let agents = instance.agents();
            prop_assert!(agents.iter().any(|one| agents.iter().any(|other| one.start == other.destination())));
        }
    }

    #[test]
    fn plans(seed: u64, names in names(), named: bool) {
        let names = if named { names } else { vec![None; 12] };
        let instance = instance(seed, 12, &names, Rules::default());
        let plan = walks(seed, &instance);
        // The goals tell a reader of the tracker's format which way is up.
        let ends = instance.agents().iter().zip(plan.paths()).map(|(agent, path)| {
            agent.name.iter().fold(Agent::new(agent.start, path[path.len() - 1]), Agent::named)
        });
        let open = Grid::from_fn(32, 32, |_| true)?;
        let instance = Instance::new(open, ends.collect(), Rules::default().with_vanish(true))?;
        let outcome = Outcome::from_bounds(Some(plan.clone()), 0, None);
        let report = Report::Fleet(instance.clone(), fleet::Solution::new(outcome, fleet::Proof::Trivial));
        for format in [Format::Json, Format::Yaml, Format::Tracker, Format::StepLines, Format::AgentLines] {
            let text = written_as(format, &report);
            prop_assert_eq!(&formats::plan::parse(&text, &instance, &Origin::default())?, &plan, "{}", text);
        }
    }

    #[test]
    fn fleet_results(seed: u64, names in names(), following: bool, vanish: bool, polls in 0..60_u64) {
        let instance = instance(seed, 4, &names[..names.len().min(3)], Rules::default().with_following(following).with_vanish(vanish));
        let mut solution = fleet::solve(&instance, &cut_short(polls));
        let read = through_json(&Report::Fleet(instance.clone(), solution.clone()));
        // A check measures what the search had no time for.
        if let Report::Fleet(_, checked) = &read {
            solution.sum_of_distances = solution.sum_of_distances.or(checked.sum_of_distances);
        }
        prop_assert!(matches!(read, Report::Fleet(a, b) if a == instance && b == solution));
    }

    #[test]
    fn hop_puzzles_and_results(seed: u64, directions in 0..3_usize, chains: bool, polls in 0..20_u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let grid = grid(&mut random, 4);
        let [start, goal] = ends(&mut random, &grid, 3);
        let directions = [hop::Directions::Four, hop::Directions::Six, hop::Directions::Eight][directions];
        let rules = hop::Rules { directions, chains };
        let puzzle = hop::Puzzle::new(grid, start, goal, rules)?;
        let text = written(|out| formats::hop::write(&puzzle, out));
        prop_assert_eq!(&formats::hop::parse(&text, rules)?, &puzzle);

        let solution = hop::solve(&puzzle, &cut_short(polls));
        let read = through_json(&Report::Hop(puzzle.clone(), solution.clone()));
        prop_assert!(matches!(read, Report::Hop(a, b) if a == puzzle && b == solution));
    }
}
