//! Every kind of bound and proof, on its own, against the brute force.

use bothways_search::{Budget, Outcome};
use fastrand::Rng;

use super::bottleneck::cuts::Cutter;
use super::bottleneck::{Bottlenecks, bound_of};
use super::corridor::Corridor;
use super::corridor::schedule::{Crossing, Gaps, Schedule, schedule};
use super::count_blanks;
use crate::fleet::graph::{Bfs, Graph};
use crate::fleet::problem::{Incumbent, Problem};
use crate::fleet::sat::Sat;
use crate::fleet::testing::{
    ALL_RULES, Lists, assert_exact, brute_force, drawn, job_instance, narrow_instance, problem_of,
    random_instance, random_rules, two_rooms, with_random_agents, with_random_jobs,
};
use crate::fleet::{Agent, Instance, Objective, Plan, Proof, ProofCheck, Rules, check_proof};
use crate::{Cell, Grid};

/// Calls `test` with narrow instances, some with jobs, in which every agent can finish on its
/// own, the longest such trip, and the optimum. Returns how many calls returned true.
fn count_over_instances(
    count: u64,
    mut test: impl FnMut(&Instance, &Problem, u32, Option<u32>) -> bool,
) -> usize {
    let holds = |&seed: &u64| {
        let (rng, has_jobs) = (&mut Rng::with_seed(seed), seed >= count);
        let rules = if has_jobs { random_rules(rng) } else { ALL_RULES[seed as usize % 4] };
        let plain = narrow_instance(rng, rules);
        let instance = if has_jobs { with_random_jobs(rng, &plain, Lists::None) } else { plain };
        let problem = problem_of(&instance);
        let longest = problem.longest_length();
        longest < Bfs::FAR && test(&instance, &problem, longest, brute_force(&instance))
    };
    (0..count + count / 4).filter(holds).count()
}

#[track_caller]
fn assert_holds(instance: &Instance, proof: &Proof, optimum: Option<u32>) {
    let is_sound =
        optimum.is_none_or(|optimum| proof.lower_bound().is_some_and(|bound| bound <= optimum));
    assert!(is_sound, "{proof:?} against {optimum:?}: {instance:?}");
}

#[test]
fn bottlenecks_hold_and_the_checker_agrees_to_the_step() {
    let (mut rng, budget) = (Rng::with_seed(1), Budget::unlimited());
    let raised = count_over_instances(1500, |instance, problem, longest, optimum| {
        let (vertices, mut bfs): (Vec<_>, _) =
            (problem.graph.vertices().collect(), Bfs::new(&problem.graph));
        let cuts =
            (0..12).map(|index| rng.choose_multiple(vertices.iter().copied(), 1 + index % 3));
        let proofs =
            cuts.filter_map(|cut| bound_of(problem, &cut, longest, &mut bfs, &budget).unwrap());
        let check = |proof: &Proof| {
            assert_holds(instance, proof, optimum);
            assert_eq!(check_proof(instance, proof), Ok(ProofCheck::Verified), "{proof:?}");
            if let (Proof::Bottleneck { cells, agents, .. }, Some(optimum)) =
                (proof.clone(), optimum)
            {
                assert!(
                    check_proof(instance, &Proof::Bottleneck { cells, agents, steps: optimum + 1 })
                        .is_err()
                );
            }
        };
        proofs.inspect(check).count() > 0
    });
    assert!(raised > 100, "{raised}");
}

#[test]
fn a_bottleneck_names_the_doorway_and_not_the_cell_beside_it() {
    let grid = two_rooms(0, Rules::DEFAULT).grid().clone();
    let agents = (0..30).map(|it| Agent::new((it % 6, it / 6), (20 - it % 5, it / 5))).collect();
    let instance = Instance::new(grid, agents, Rules::DEFAULT.with_following(false)).unwrap();
    let (problem, budget) = (problem_of(&instance), Budget::unlimited());
    for beside in [(9, 4), (11, 4)] {
        let (mut incumbent, cut) = (
            Incumbent::new(&budget, Objective::Makespan, 0.0),
            vec![problem.graph.vertex(beside.into())],
        );
        Bottlenecks::new(&problem, Rng::with_seed(0), &budget)
            .try_cut(cut, &mut incumbent)
            .unwrap();
        assert_eq!(incumbent.proof().cells(), [Cell::new(10, 4)]);
    }
}

#[test]
fn blanks_bound_the_makespan_and_the_checker_agrees_to_the_step() {
    let (rng, mut raised) = (&mut Rng::with_seed(4), 0);
    for round in 0..1500 {
        let size = [(3, 2), (2, 2), (5, 1)][round % 3];
        let instance = match round % 2 {
            0 => job_instance(rng, Lists::None),
            _ => random_instance(rng, size, 10, 3 + round % 4 / 2, ALL_RULES[1]),
        };
        let problem = problem_of(&instance);
        let longest = problem.longest_length();
        let Some(proof) = (longest < Bfs::FAR).then(|| count_blanks(&problem)).flatten() else {
            continue;
        };
        let Proof::Blanks { cell, blanks, moves, steps } = proof else { panic!("{proof:?}") };
        let optimum = brute_force(&instance);
        assert_holds(&instance, &proof, optimum);
        assert_eq!(check_proof(&instance, &proof), Ok(ProofCheck::Verified), "{instance:?}");
        for false_proof in [
            Proof::Blanks { cell, blanks, moves, steps: steps + 1 },
            Proof::Blanks { cell, blanks, moves: moves + 1, steps },
            Proof::Blanks { cell, blanks: blanks - 1, moves, steps },
            Proof::Blanks { cell: Cell::new(99, 99), blanks, moves, steps },
        ] {
            assert!(check_proof(&instance, &false_proof).is_err(), "{false_proof:?}");
        }
        raised += usize::from(optimum.is_some() && steps > longest);
    }
    assert!(raised > 30, "{raised}");
}

#[test]
fn blanks_prove_nothing_where_agents_follow_or_vanish() {
    let queue = |rules| {
        let agents = (0..3).map(|x| Agent::new((x, 0), (x + 1, 0))).collect();
        Instance::new(Grid::from_fn(4, 1, |_| true).unwrap(), agents, rules).unwrap()
    };
    let proof = Proof::Blanks { cell: Cell::new(0, 0), blanks: 1, moves: 3, steps: 3 };
    let holds = ALL_RULES.map(|rules| check_proof(&queue(rules), &proof).is_ok());
    assert_eq!(holds, [false, true, false, false]);
    assert_eq!(ALL_RULES.map(|rules| count_blanks(&problem_of(&queue(rules))).is_some()), holds);
}

#[test]
fn corridor_bounds_hold_at_every_cell() {
    let budget = Budget::unlimited();
    let exact = count_over_instances(3000, |instance, problem, longest, optimum| {
        let narrow = problem.graph.vertices().filter(|&vertex| problem.graph.degree(vertex) == 2);
        let corridors =
            narrow.filter_map(|vertex| Corridor::through(problem, vertex, &budget).unwrap());
        let proofs =
            corridors.filter_map(|corridor| corridor.prove(longest, &mut 1_000_000).unwrap());
        let bounds = proofs
            .inspect(|proof| assert_holds(instance, proof, optimum))
            .map(|proof| proof.lower_bound());
        bounds.max() == Some(optimum)
    });
    assert!(exact > 100, "{exact}");
}

#[test]
fn an_agent_that_starts_in_a_doorway_takes_its_turn() {
    let instance = drawn("B.#../..a../..#bA", Rules::default());
    let budget = Budget::unlimited();
    let problem = problem_of(&instance);
    let door = problem.jobs[0].start;
    let corridor = Corridor::through(&problem, door, &budget).unwrap().unwrap();
    let appointments = corridor.appointments(20, &mut 1000).unwrap().unwrap();
    assert_eq!(appointments.visits, [(0, 0), (1, 3)]);
}

/// The instance must have a plan, and `steps` is its longest trip.
fn solve_by_sat(problem: &Problem, steps: u32) -> Outcome<Plan> {
    let budget = Budget::unlimited();
    let mut incumbent = Incumbent::new(&budget, Objective::Makespan, 0.0);
    incumbent.prove(Proof::Distance { agent: problem.longest_first()[0], steps });
    Sat::new(problem, &budget).advance(1 << 40, &mut incumbent).unwrap();
    incumbent.conclude(Some(problem), None).outcome
}

#[test]
fn sat_alone_finds_the_optimum() {
    let raised = count_over_instances(400, |instance, problem, steps, optimum| {
        if optimum.is_some() {
            assert_exact(instance, &solve_by_sat(problem, steps), optimum);
        }
        optimum > Some(steps)
    });
    assert!(raised > 50, "{raised}");
}

#[test]
fn sat_alone_finds_the_optimum_of_jobs_and_turns_no_ring() {
    let mut rng = Rng::with_seed(3);
    let jobs = (0..600).map(|_| job_instance(&mut rng, Lists::None));
    // Rings of four and of six, each with room beside it, in which all agents move on by one.
    let rings = [2, 3].map(|width| {
        let grid = Grid::from_fn(width as usize + 1, 2, |_| true).unwrap();
        let ring = (0..width).map(|x| (x, 0)).chain((0..width).rev().map(|x| (x, 1)));
        let agents = ring.clone().zip(ring.cycle().skip(1)).map(|(from, to)| Agent::new(from, to));
        Instance::new(grid, agents.collect(), Rules::DEFAULT.with_rotations(false)).unwrap()
    });
    for instance in jobs.chain(rings) {
        let (problem, optimum) = (problem_of(&instance), brute_force(&instance));
        if optimum.is_some() {
            assert_exact(&instance, &solve_by_sat(&problem, problem.longest_length()), optimum);
        }
    }
}

#[test]
fn the_lane_scheduler_agrees_with_trying_every_order() {
    fn fits(waiting: &[Crossing], last: Option<(bool, u32)>, gaps: Gaps) -> bool {
        waiting.is_empty()
            || waiting.iter().enumerate().any(|(index, next)| {
                let gap = |was_forward| {
                    if was_forward == next.is_forward { gaps.same_way } else { gaps.turnaround }
                };
                let step = last
                    .map_or(0, |(was_forward, step)| step + gap(was_forward))
                    .max(next.earliest);
                let rest = [&waiting[..index], &waiting[index + 1..]].concat();
                step <= next.latest && fits(&rest, Some((next.is_forward, step)), gaps)
            })
    }
    let (mut rng, mut impossible) = (Rng::with_seed(2), 0);
    for _ in 0..4000 {
        let gaps = Gaps { same_way: rng.u32(1..=2), turnaround: rng.u32(3..6) };
        let crossing = |_| {
            let earliest = rng.u32(..14);
            Crossing { is_forward: rng.bool(), earliest, latest: earliest + rng.u32(..12) }
        };
        let crossings: Vec<_> = (0..7).map(crossing).collect();
        let verdict =
            schedule(&crossings, gaps, &mut u64::MAX.clone(), &Budget::unlimited()).unwrap();
        assert_eq!(
            verdict != Schedule::Impossible,
            fits(&crossings, None, gaps),
            "{crossings:?} {gaps:?}"
        );
        let hurried =
            schedule(&crossings, gaps, &mut rng.u64(..400), &Budget::unlimited()).unwrap();
        assert!(hurried == Schedule::Undecided || hurried == verdict);
        impossible += usize::from(verdict == Schedule::Impossible);
    }
    assert!((1000..3000).contains(&impossible), "{impossible}");
}

#[test]
fn the_least_cut_between_two_rooms_is_their_doors() {
    let instance = drawn("...#.../......./.a.#.A./......./...#...", Rules::default());
    let (graph, budget) = (Graph::new(instance.grid()), Budget::unlimited());
    let sources: Vec<_> = graph.vertices().filter(|&vertex| graph.cell(vertex).x < 2).collect();
    let cut = |most| {
        Cutter::new(&graph, &budget).cut(&sources, |vertex| graph.cell(vertex).x > 4, most).unwrap()
    };
    let rows: Vec<_> = cut(2).unwrap().iter().map(|&vertex| graph.cell(vertex).y).collect();
    assert_eq!((rows, cut(1)), (vec![1, 3], None));
}

#[test]
fn bounds_for_fleets_beyond_the_brute_force_agree_with_sat() {
    let (budget, mut raised) = (Budget::unlimited(), 0);
    for seed in 0..60 {
        // Two rooms, joined by a corridor of one to three cells and at times by a second.
        let mut rng = Rng::with_seed(seed);
        let (length, rows) = (rng.u32(1..=3), [rng.u32(..4), rng.u32(..12)]);
        let is_free = |cell: Cell| !(3..3 + length).contains(&cell.x) || rows.contains(&cell.y);
        let grid = Grid::from_fn(6 + length as usize, 4, is_free).unwrap();
        let instance = with_random_agents(&mut rng, grid, 6, ALL_RULES[seed as usize % 4]);
        let problem = problem_of(&instance);
        let graph = &problem.graph;
        let longest = problem.jobs[problem.longest_first()[0]].length;
        let optimum = solve_by_sat(&problem, longest).lower_bound();
        for vertex in graph.vertices().filter(|&vertex| graph.degree(vertex) == 2) {
            let corridor = Corridor::through(&problem, vertex, &budget).unwrap();
            let by_corridor =
                corridor.and_then(|corridor| corridor.prove(longest, &mut 1_000_000).unwrap());
            let by_cut =
                bound_of(&problem, &[vertex], longest, &mut Bfs::new(graph), &budget).unwrap();
            for proof in by_corridor.iter().chain(&by_cut) {
                assert_holds(&instance, proof, optimum);
                raised += 1;
            }
        }
    }
    assert!(raised > 20, "{raised}");
}
