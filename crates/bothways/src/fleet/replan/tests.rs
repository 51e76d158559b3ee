use bothways_search::{Length, Limits};
use fastrand::Rng;

use super::*;
use crate::fleet::testing::*;
use crate::fleet::{Agent, Goal, Plan, Rules, solve};
use crate::{Cell, Grid, Status};

fn options(objective: Objective, polls: u64) -> Options {
    let limits = Limits { polls: Some(polls), ..Limits::default() };
    Options { limits, ..Options::default() }.with_threads(1).with_objective(objective)
}

/// Some valid plan, seldom a good one.
fn any_plan(instance: &Instance) -> Option<Plan> {
    solve(instance, &options(Objective::Makespan, 500).with_gap(1000.0)).outcome.into_plan()
}

/// Fleets of thirty with their plans, under all rules.
fn for_planned_fleets(count: u64, mut test: impl FnMut(&mut Rng, &Instance, &Plan)) {
    for seed in 0..count {
        let rng = &mut Rng::with_seed(seed);
        let rules = random_rules(rng);
        let plain = random_instance(rng, (13, 10), 8, 30, rules);
        let instance =
            if seed % 3 == 0 { with_random_jobs(rng, &plain, Lists::None) } else { plain };
        any_plan(&instance).inspect(|plan| test(rng, &instance, plan));
    }
}

fn with_agents(instance: &Instance, agents: Vec<Agent>) -> Instance {
    Instance::new(instance.grid().clone(), agents, instance.rules()).unwrap()
}

fn walk(cells: &[(u32, u32)]) -> Vec<Cell> {
    cells.iter().map(|&cell| cell.into()).collect()
}

#[test]
fn any_initial_plan_leads_to_the_optimum() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let earlier = job_instance(rng, if seed % 2 == 0 { Lists::None } else { Lists::Some });
        let Some(plan) = any_plan(&earlier) else { continue };
        let (later, rest) = plan.advance(&earlier, rng.u32(..3));
        let instance = match seed % 3 {
            0 => later,
            1 => with_random_agents(rng, later.grid().clone(), later.agents().len(), later.rules()),
            _ => {
                let steps = |_| rng.u32(..3);
                let places = Vec::from_iter((0..plan.paths().len()).map(steps).enumerate());
                let late = |&(agent, step): &(usize, u32)| {
                    let mut moved = earlier.agents()[agent].clone();
                    moved.start = plan.cell_at(&earlier, agent, step)?;
                    Some(moved)
                };
                let agents = places.iter().filter_map(late).collect();
                Instance::new(earlier.grid().clone(), agents, earlier.rules()).unwrap_or(later)
            }
        };
        let initial = Initial::new(if rng.bool() { rest } else { plan });
        let objective = Objective::ALL[rng.usize(..2)];
        let optimum = least_cost(&instance, objective, None);
        let solution = replan(&instance, &initial, &options(objective, u64::MAX)).unwrap();
        assert_exact(&instance, &solution.outcome, optimum);
    }
}

#[test]
fn a_valid_plan_changes_only_to_gain_whenever_the_search_stops() {
    for_planned_fleets(24, |rng, instance, plan| {
        let (instance, rest) = plan.advance(instance, rng.u32(..6));
        for (objective, polls) in
            Objective::ALL.into_iter().flat_map(|it| [0, 40, 300].map(|polls| (it, polls)))
        {
            let solution =
                replan(&instance, &Initial::new(rest.clone()), &options(objective, polls));
            let (solution, old) = (solution.unwrap(), rest.clone().judged_by(objective));
            let new = solution.outcome.plan().unwrap();
            assert!(new.length() < old.length() || *new == old, "{instance:?}");
            assert_eq!(solution.kept == Some(old.paths().len()), *new == old);
        }
    });
}

#[test]
fn a_new_goal_changes_few_paths() {
    let (mut kept, mut all) = (0, 0);
    for_planned_fleets(30, |rng, instance, plan| {
        let (later, _) = plan.advance(instance, 3);
        let mut agents = later.agents().to_vec();
        let is_spare = |&cell: &Cell| !agents.iter().any(|agent| agent.destination() == cell);
        let goal = rng.choice(Vec::from_iter(later.grid().free_cells().filter(is_spare))).unwrap();
        agents[0] = Agent::new(agents[0].start, goal);
        agents.swap_remove(1);
        let (next, options) = (with_agents(&later, agents), options(Objective::Makespan, 3000));
        let solution =
            replan(&next, &Initial::new(plan.clone()), &options.with_gap(1000.0)).unwrap();
        solution.kept.inspect(|count| (kept, all) = (kept + count, all + next.agents().len()));
    });
    assert!(all > 400 && kept * 100 > all * 85, "{kept} of {all}");
}

#[test]
fn a_gain_leaves_the_other_paths_alone() {
    let instance = drawn("a...A/...../b.B..", Rules::default());
    let detour = walk(&[(0, 2), (0, 1), (1, 1), (1, 2), (2, 2)]);
    let slow = walk(&[(0, 0), (0, 0), (0, 0), (1, 0), (2, 0), (3, 0), (4, 0)]);
    let initial = Initial::new(Plan::new(vec![slow, detour.clone()]));
    let solution = replan(&instance, &initial, &Options::default()).unwrap();
    assert_eq!((solution.outcome.status(), solution.kept), (Status::Optimal, Some(1)));
    assert_eq!(solution.outcome.plan().unwrap().paths()[1], detour);
}

#[test]
fn names_say_whose_path_is_whose() {
    let idle = |name, start| Agent::new(start, Goal::Anywhere).named(name);
    let grid = Grid::from_fn(4, 1, |_| true).unwrap();
    let instance = Instance::new(grid, vec![idle("late", (0, 0))], Rules::default()).unwrap();
    let plan = Plan::new(vec![walk(&[(0, 0)]), walk(&[(1, 0), (2, 0)])]);
    let initial = Initial::new(plan).named(["gone", "late"].map(|name| Some(name.into())));
    assert_eq!(initial.remainder(&instance).unwrap().paths(), [walk(&[(0, 0), (1, 0), (2, 0)])]);
}

#[test]
fn a_closed_cell_is_repaired_and_another_floor_is_refused() {
    let open = drawn("a...........A/.............", Rules::default());
    let initial = Initial::new(any_plan(&open).unwrap());
    let attempt = |rows, initial: &Initial| {
        let solution = replan(&drawn(rows, Rules::default()), initial, &Options::default());
        solution.map(|it| it.outcome.lower_bound()).map_err(|error| error.to_string())
    };
    assert_eq!(attempt("a.....#.....A/.............", &initial), Ok(Some(14)));
    assert!(attempt("a###########A/.............", &initial).unwrap_err().contains("11 of the 13"));
    assert!(attempt("a.A", &initial).unwrap_err().contains("(3, 0), off the 3 x 1 map"));
    assert!(
        attempt("a...........A", &initial.made_for(&open)).unwrap_err().contains("13 x 2, not")
    );
}

/// Runs robots that begin and complete their moves at random, and hold both cells meanwhile. True if
/// all finish. The moves of a ring are made as one if `turns_rings`.
fn execute(rng: &mut Rng, instance: &Instance, order: &Dependencies, turns_rings: bool) -> bool {
    let agents = instance.agents().len();
    let mut places = Vec::from_iter(instance.agents().iter().map(|agent| agent.start));
    let (mut done, mut is_moving) = (vec![0; agents], vec![false; agents]);
    let sloth = Vec::from_iter((0..agents).map(|_| 1 << rng.u32(..6)));
    loop {
        let next = |agent: usize| order.moves[agent].get(done[agent]);
        let is_ready = |&agent: &usize| {
            next(agent).is_some_and(|it| it.after.is_none_or(|id| done[id.agent] > id.index))
        };
        let ready = Vec::from_iter((0..agents).filter(is_ready));
        let is_due = |ring: &&Vec<ActionId>| ring.iter().all(|id| done[id.agent] == id.index);
        if let Some(ring) = order.rings.iter().find(is_due).filter(|_| turns_rings) {
            for id in ring {
                (places[id.agent], done[id.agent]) =
                    (order.moves[id.agent][id.index].to, id.index + 1);
            }
            continue;
        }
        let Some(agent) = rng.choice(ready) else {
            return (0..agents).all(|it| next(it).is_none());
        };
        let to = order.moves[agent][done[agent]].to;
        for other in (0..agents).filter(|&other| other != agent) {
            let is_present = instance.stays(other) || next(other).is_some();
            let is_coming = is_moving[other] && next(other).unwrap().to == to;
            assert!(!(is_present && places[other] == to || is_coming), "{instance:?}");
        }
        is_moving[agent] = rng.u32(..sloth[agent]) > 0;
        if !is_moving[agent] {
            (places[agent], done[agent]) = (to, done[agent] + 1);
        }
    }
}

#[test]
fn robots_that_obey_the_dependencies_never_collide_and_only_rings_stall() {
    let mut rings = 0;
    let mut test = |rng: &mut Rng, instance: &Instance, plan: &Plan| {
        let (order, rules) = (Dependencies::of(instance, plan), instance.rules());
        assert_eq!(order.moves.iter().flatten().count() as u64, plan.sum_of_moves());
        assert!(order.rings.is_empty() || rules.rotations && rules.following);
        assert_eq!(order.warning().is_some(), !order.rings.is_empty());
        assert_eq!(execute(rng, instance, &order, false), order.rings.is_empty());
        assert!(execute(rng, instance, &order, true));
        rings += order.rings.len();
    };
    for_planned_fleets(20, &mut test);
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let instance = job_instance(rng, Lists::None);
        any_plan(&instance).inspect(|plan| test(rng, &instance, plan));
    }
    assert!(rings > 0);
}

#[test]
fn no_dependency_follows_from_the_others() {
    for_planned_fleets(12, |_, instance, plan| {
        let order = Dependencies::of(instance, plan);
        for (agent, moves) in order.moves.iter().enumerate().filter(|_| order.rings.is_empty()) {
            for (index, awaited) in
                moves.iter().enumerate().filter_map(|(at, it)| Some((at, it.after?)))
            {
                let (mut known, mut open) = (vec![0; order.moves.len()], vec![(agent, index)]);
                while let Some((agent, count)) = open.pop() {
                    let news = order.moves[agent].get(known[agent]..count).unwrap_or_default();
                    open.extend(
                        news.iter().filter_map(|it| it.after).map(|id| (id.agent, id.index + 1)),
                    );
                    known[agent] = count.max(known[agent]);
                }
                assert!(known[awaited.agent] <= awaited.index, "{instance:?}");
            }
        }
    });
}
