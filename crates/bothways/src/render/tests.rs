//! What stills show of jobs, objectives and unsolved problems.

use super::ink::Ink;
use super::{Picture, Scene};
use crate::fleet::{Agent, Goal, Instance, Objective, Plan, PriceTable, Proof, Rules, Solution};
use crate::formats::maze;
use crate::{Cell, Grid, Lane, Outcome, Report, hop};

fn still(scene: &Scene) -> String {
    let mut file = Vec::new();
    Picture::Svg.write(scene, &mut file).unwrap();
    String::from_utf8(file).unwrap()
}

/// The elements of one of a still's layers.
fn layer<'a>(still: &'a str, id: &str) -> Vec<&'a str> {
    let from = still.lines().skip_while(|line| *line != format!(r#"<g id="{id}">"#));
    from.skip(1).take_while(|line| *line != "</g>").collect()
}

fn count(layer: &[&str], part: &str) -> usize {
    layer.iter().filter(|element| element.contains(part)).count()
}

#[test]
fn a_floor_shows_its_lanes_and_every_kind_of_job() {
    let lanes = [(Cell::new(2, 0), Lane::Right), (Cell::new(3, 2), Lane::Up)];
    let grid = Grid::from_fn(7, 3, |_| true).unwrap().with_lanes(lanes);
    let docks = Goal::any_of([(6, 1), (6, 2)]);
    let agents = vec![
        Agent::new((0, 0), (0, 2)).via([(6, 0), (4, 1)]),
        Agent::new((1, 0), docks.clone()),
        Agent::new((1, 1), docks),
        Agent::new((3, 0), Goal::Anywhere),
        Agent::new((5, 2), Goal::Fixed),
    ];
    let instance = Instance::new(grid, agents, Rules::default()).unwrap();
    let scene = Scene::of_instance(&instance, "");
    let (still, fill) = (still(&scene), |ink: Ink| format!(r#"fill="{ink}""#));

    assert_eq!(layer(&still, "lanes").len(), 2);
    assert_eq!(count(&layer(&still, "common-goals"), &fill(Ink::Grey)), 2);
    let goals = layer(&still, "goals");
    assert_eq!([">0<", ">1<", ">2<", ">3<"].map(|text| count(&goals, text)), [1, 1, 1, 0]);
    assert_eq!(count(&goals, "<polygon"), 2 * 2);
    let mut bodies = layer(&still, "pieces");
    bodies.retain(|element| element.starts_with("<rect"));
    assert_eq!([Ink::Floor, Ink::Grey].map(|ink| count(&bodies, &fill(ink))), [1, 1]);
    assert!(scene.congestion().iter().all(|&steps| steps == 0));
}

#[test]
fn a_puzzle_is_drawn_without_its_answer() {
    let grid = Grid::from_fn(3, 1, |_| true).unwrap();
    let [start, goal] = [0, 2].map(|x| vec![Cell::new(x, 0)]);
    let puzzle = hop::Puzzle::new(grid, start, goal, hop::Rules::default()).unwrap();
    let still = still(&Scene::of_puzzle(&puzzle, ""));
    let sizes = ["pieces", "common-goals", "moves"].map(|id| layer(&still, id).len());
    assert_eq!(sizes, [1, 3, 0]);
    assert!(still.contains("No plan has been sought yet"));
}

#[test]
fn a_sum_of_costs_has_its_gap_and_its_priced_cells() {
    let instance = maze::parse("a..A", Rules::default()).unwrap();
    let path = [0, 0, 1, 2, 3].map(|x| Cell::new(x, 0)).to_vec();
    let plan = Plan::new(vec![path]).judged_by(Objective::SumOfCosts);
    let slots = [(1, 1, 5), (2, 2, 4), (2, 3, 6)].map(|(x, step, it)| (Cell::new(x, 0), step, it));
    let proof = Proof::Prices { table: PriceTable::new(10, slots.into_iter(), vec![39]), steps: 3 };
    let mut solution = Solution::new(Outcome::from_bounds(Some(plan), 3, None), proof);
    solution.objective = Objective::SumOfCosts;
    let still = still(&Scene::new(&Report::Fleet(instance, solution), ""));

    assert!(still.contains("Sum of costs 4, not proven least; 33.4% above the bound of 3"));
    let tints = [r#"opacity="0.7""#, r#"opacity="0.35""#];
    assert_eq!(tints.map(|tint| count(&layer(&still, "prices"), tint)), [1, 1]);
}
