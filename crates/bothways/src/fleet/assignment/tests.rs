//! Lists of goals through `solve`, against the brute force.

use bothways_search::{Budget, Length};
use fastrand::Rng;

use super::{Market, Ranking, Trials};
use crate::fleet::graph::Bfs;
use crate::fleet::problem::Incumbent;
use crate::fleet::testing::*;
use crate::fleet::{
    Agent, Goal, Instance, Objective, Proof, ProofCheck, Rules, Solution, check_proof, solve,
};
use crate::{Cell, Engine, Grid, Lane, Limits, Options, Status};

fn solved(instance: &Instance, objective: Objective, limits: Limits) -> Solution {
    solve(instance, &Options { objective, limits, ..Options::default().with_threads(1) })
}

/// The agents of `plain`, which all share a list of `goals` cells.
fn sharing(rng: &mut Rng, plain: &Instance, goals: usize) -> Instance {
    let list = Goal::any_of(rng.choose_multiple(plain.grid().free_cells(), goals));
    plain.with_goals((0..plain.agents().len()).map(|agent| (agent, list.clone())))
}

fn tiny_instances(count: u64) -> impl Iterator<Item = (Instance, Objective)> {
    (0..count).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let (mixed, goals) = (job_instance(rng, Lists::Some), rng.usize(1..5));
        let has_fixed = mixed.agents().iter().any(|agent| agent.goal == Goal::Fixed);
        let instance =
            if seed % 3 == 0 && !has_fixed { sharing(rng, &mixed, goals) } else { mixed };
        (instance, Objective::ALL[seed as usize % 2])
    })
}

#[test]
fn any_jobs_are_solved_exactly_and_their_proofs_hold() {
    for (instance, objective) in tiny_instances(400) {
        let Solution { outcome, proof, .. } = solved(&instance, objective, Limits::default());
        assert_exact(&instance, &outcome, least_cost(&instance, objective, None));
        assert_eq!(proof.lower_bound(), outcome.lower_bound());
        assert!(
            check_proof(&instance, &proof).is_ok_and(ProofCheck::holds),
            "{proof:?} {instance:?}"
        );
    }
}

#[test]
fn the_ranking_alone_finds_the_optimum() {
    let budget = &Budget::unlimited();
    for (instance, objective) in tiny_instances(200).filter(|(instance, _)| instance.has_lists()) {
        let (instance, problem) = (&instance, &problem_of(&instance));
        if problem.longest_length() == Bfs::FAR {
            continue;
        }
        let solver = |assigned: &Instance, share: &Budget| {
            let limits = Limits { depth: share.depth(), ..Limits::default() };
            solve(
                assigned,
                &Options { objective, limits, engine: Engine::Astar, ..Options::default() },
            )
        };
        let market = &Market::new(instance, problem, budget).unwrap();
        let mut incumbent = Incumbent::new(budget, objective, 0.0);
        let mut trials = Trials::new(instance, problem, market, objective, &solver, budget);
        Ranking::new(market, objective, 1, budget)
            .unwrap()
            .advance(u64::MAX, &mut trials, &mut incumbent)
            .unwrap();
        let outcome = incumbent.conclude(Some(problem), None).outcome;
        assert_exact(instance, &outcome, least_cost(instance, objective, None));
    }
}

#[test]
fn bounds_hold_wherever_the_search_is_stopped() {
    for (instance, objective) in tiny_instances(200) {
        let optimum = least_cost(&instance, objective, None);
        for power in 1..7 {
            let limits = Limits { polls: Some(3_u64.pow(power)), ..Limits::default() };
            assert_sound(&instance, &solved(&instance, objective, limits).outcome, optimum);
        }
    }
}

#[test]
fn a_limit_on_steps_is_met_or_refuted() {
    for ((instance, objective), steps) in tiny_instances(300).zip((0..5).cycle()) {
        let limits = Limits { depth: Some(steps), ..Limits::default() };
        let outcome = solved(&instance, objective, limits).outcome;
        assert_eq!(
            outcome.plan().map(Length::length),
            least_cost(&instance, objective, Some(steps)),
            "{instance:?}"
        );
        if outcome.status() == Status::Unsolvable {
            assert_eq!(brute_force(&instance), None, "{instance:?}");
        }
    }
}

#[test]
fn no_assignment_proof_passes_that_claims_too_much() {
    let mut tight = 0;
    for ((instance, _), seed) in tiny_instances(300).zip(0..) {
        let Some(optimum) = least_cost(&instance, Objective::SumOfCosts, None) else { continue };
        let rng = &mut Rng::with_seed(seed);
        for _ in 0..8 {
            let prices =
                Vec::from_iter(instance.grid().free_cells().map(|cell| (cell, rng.u32(..9) / 7)));
            let anywhere = rng.u32(..3);
            let holds = |steps| {
                check_proof(
                    &instance,
                    &Proof::Assignment { prices: prices.clone(), anywhere, steps },
                )
                .is_ok()
            };
            assert!(!holds(optimum + 1), "{prices:?} {anywhere} {instance:?}");
            tight += usize::from(holds(optimum));
        }
    }
    assert!(tight > 100, "{tight}");
}

#[test]
fn improving_keeps_the_makespan_and_finds_the_least_sum_within_it() {
    for (instance, _) in tiny_instances(150).filter(|(instance, _)| instance.has_lists()) {
        let plan =
            solve(&instance, &Options { improve: true, ..Options::default() }).outcome.into_plan();
        let makespan = brute_force(&instance);
        let sum = least_cost(&instance, Objective::SumOfCosts, makespan);
        assert_eq!(
            plan.map(|it| (it.makespan(), it.sum_of_costs() as u32)),
            makespan.zip(sum),
            "{instance:?}"
        );
    }
}

#[test]
fn a_lane_that_cuts_off_a_goal_is_named() {
    let grid = Grid::from_fn(3, 1, |_| true).unwrap().with_lanes([((1, 0).into(), Lane::Left)]);
    let reason = |agent| {
        let instance = Instance::new(grid.clone(), vec![agent], Rules::DEFAULT).unwrap();
        solve(&instance, &Options::default()).proof.explain(&instance)
    };
    assert_eq!(reason(Agent::new((0, 0), (2, 0))), "one-way lanes cut agent 0 off from its goal");
    assert_eq!(
        reason(Agent::new((0, 0), (0, 0)).via([(1, 0)])),
        "one-way lanes cut agent 0 off from its via cell (1, 0)"
    );
    assert_eq!(
        reason(Agent::new((0, 0), Goal::any_of([(2, 0)]))),
        "agent 0 can reach none of its goals"
    );
}

#[test]
fn a_rush_through_a_door_is_settled_by_the_flow() {
    let grid = two_rooms(0, Rules::DEFAULT).grid().clone();
    let cells =
        |left: u32, count: u32| (0..count).map(move |it| Cell::new(left + it % 10, it / 10));
    for (rules, goals) in [
        (Rules::DEFAULT, 30),
        (Rules::DEFAULT.with_rotations(false), 20),
        (Rules::DEFAULT.with_vanish(true), 3),
    ] {
        let list = Goal::any_of(cells(11, goals));
        let agents = cells(0, 30).map(|start| Agent::new(start, list.clone())).collect();
        let instance = Instance::new(grid.clone(), agents, rules).unwrap();
        let limits = Limits { polls: Some(200_000), ..Limits::default() };
        let Solution { outcome, proof, .. } = solved(&instance, Objective::Makespan, limits);
        assert_eq!(outcome.status(), Status::Optimal);
        assert_eq!(check_proof(&instance, &proof), Ok(ProofCheck::Verified));
        let Proof::Flow { slots, steps } = proof else { panic!("{proof:?}") };
        assert!(check_proof(&instance, &Proof::Flow { slots, steps: steps + 1 }).is_err());
    }
}

#[test]
fn an_agent_with_no_list_makes_way_for_one_that_has() {
    let grid = Grid::from_fn(5, 2, |cell| cell.y == 0 || cell.x == 2).unwrap();
    let [far, near] = [(4, 0), (3, 0)].map(|cell| Goal::any_of([cell]));
    let both = Goal::any_of([(4, 0), (3, 0)]);
    for (first, second, sum) in
        [(both.clone(), both, 6), (far, Goal::Anywhere, 6), (near, Goal::Anywhere, 5)]
    {
        let agents = vec![Agent::new((0, 0), first), Agent::new((1, 0), second)];
        let instance = Instance::new(grid.clone(), agents, Rules::DEFAULT).unwrap();
        assert_exact(
            &instance,
            &solved(&instance, Objective::SumOfCosts, Limits::default()).outcome,
            Some(sum),
        );
    }
}
