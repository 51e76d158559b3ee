//! Each part of the search against a plain twin.

use std::collections::BTreeSet;
use std::sync::Arc;

use bothways_search::Budget;
use fastrand::Rng;

use super::super::cores::Strengthener;
use super::super::delays::Delays;
use super::super::detour;
use super::super::diagrams::{Cap, Diagrams};
use super::super::domains::Domains;
use super::super::maxsat::Progress;
use super::super::mdd::{Mdd, NOWHERE};
use super::super::meter::Meter;
use super::super::search::{Feasibility, PathSearch};
use crate::fleet::Rules;
use crate::fleet::graph::Bfs;
use crate::fleet::model::Move;
use crate::fleet::testing::{
    Lists, assert_valid, job_instance, problem_of, random_instance, random_rules, with_random_jobs,
};

/// A node for each agent.
type Joint = Vec<usize>;

fn successors(mdds: &[Arc<Mdd>], rules: Rules, step: usize, from: &Joint) -> Vec<Joint> {
    let mut partial: Vec<(Joint, Vec<Move<u32>>)> = vec![Default::default()];
    for (agent, mdd) in mdds.iter().enumerate() {
        let place = |step, node: usize| match mdd.layer(step).places[node] {
            NOWHERE => NOWHERE - agent as u32,
            place => place,
        };
        for (nodes, moves) in std::mem::take(&mut partial) {
            for head in mdd.layer(step).successors(from[agent]) {
                let next = Move { from: place(step, from[agent]), to: place(step + 1, head) };
                if moves.iter().all(|&other| !rules.forbids(other, next)) {
                    partial.push(([&nodes[..], &[head]].concat(), [&moves[..], &[next]].concat()));
                }
            }
        }
    }
    // With at most five agents on a grid, a ring has four.
    let has_ring = |moves: &[Move<u32>]| {
        let ahead = |one: &&Move<u32>| {
            moves.iter().find(|other| other.from == one.to && other.to != one.to)
        };
        moves.iter().any(|first| std::iter::successors(Some(first), ahead).nth(4).is_some())
    };
    partial.retain(|(_, moves)| rules.rotations || !has_ring(moves));
    partial.into_iter().map(|(nodes, _)| nodes).collect()
}

/// By step, the joint nodes that can be reached without a collision.
fn reachable(mdds: &[Arc<Mdd>], rules: Rules) -> Vec<BTreeSet<Joint>> {
    let mut layers = vec![BTreeSet::from([vec![0; mdds.len()]])];
    for step in 0..=mdds.iter().map(|mdd| mdd.last_step()).max().unwrap() {
        layers.push(
            layers[step].iter().flat_map(|from| successors(mdds, rules, step, from)).collect(),
        );
    }
    layers
}

#[test]
fn a_linked_pair_keeps_just_the_nodes_on_joint_paths() {
    let (budget, mut pruned, mut wide) = (Budget::unlimited(), 0, 0);
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (rules, is_roomy) = (random_rules(rng), seed % 40 == 0);
        let plain = random_instance(rng, if is_roomy { (11, 9) } else { (5, 3) }, 15, 2, rules);
        let problem = problem_of(&with_random_jobs(rng, &plain, Lists::None));
        if problem.longest_length() >= Bfs::FAR {
            continue;
        }
        let (meter, mut diagrams) =
            (&mut Meter::new(&budget), Diagrams::new(&problem, &budget).unwrap());
        let mut domains = Domains::new(2, rules);
        let mdds = [0, 1].map(|agent| {
            let delay = if is_roomy && agent == 0 { 14 } else { rng.u32(..3) };
            let cap = Cap::new(agent, delay);
            domains.set(cap, diagrams.get(cap, usize::MAX, meter).unwrap().unwrap());
            domains[agent].mdd.clone()
        });
        domains.link([0, 1], meter).unwrap();
        let mut layers = reachable(&mdds, rules);
        assert_eq!(
            domains.propagate(meter).unwrap().is_some(),
            layers.last().unwrap().is_empty(),
            "{seed}"
        );
        let mut later = layers.pop().unwrap();
        while let Some(mut joints) = layers.pop().filter(|_| !later.is_empty()) {
            let step = layers.len();
            joints.retain(|from| {
                successors(&mdds, rules, step, from).iter().any(|to| later.contains(to))
            });
            for (agent, layer) in mdds.iter().map(|mdd| mdd.layer(step)).enumerate() {
                let kept: BTreeSet<_> = (0..layer.places.len())
                    .filter(|&node| layer.holds(&domains[agent].alive, node))
                    .collect();
                assert_eq!(kept, joints.iter().map(|joint| joint[agent]).collect(), "{seed}");
                pruned += layer.places.len() - kept.len();
                wide += usize::from(layer.words().len() > 1);
            }
            later = joints;
        }
    }
    assert!(pruned > 100 && wide > 0, "{pruned}, {wide}");
}

#[test]
fn verdicts_and_strengthened_cores_are_true() {
    let (budget, mut cores) = (Budget::unlimited(), 0);
    for seed in 0..400 {
        let (rng, rules) = (&mut Rng::with_seed(seed), random_rules(&mut Rng::with_seed(!seed)));
        let instance = if rng.bool() {
            job_instance(rng, Lists::None)
        } else {
            random_instance(rng, (3, 3), 0, 5, rules)
        };
        let problem = &problem_of(&instance);
        if problem.longest_length() >= Bfs::FAR {
            continue;
        }
        let (meter, diagrams) =
            (&mut Meter::new(&budget), &mut Diagrams::new(problem, &budget).unwrap());
        let mut own_diagrams = Diagrams::new(problem, &budget).unwrap();
        // Longer delays would make the twin slow, and a core holds for all shorter ones.
        let mut mdd = |cap: Cap| {
            let cap = Cap::new(cap.agent, cap.delay.min(6));
            own_diagrams.get(cap, usize::MAX, &mut Meter::new(&budget)).unwrap().unwrap()
        };
        let (fleet, mut core) = (&mut PathSearch::new(problem), Strengthener::new(problem));
        let mut caps: Vec<_> =
            (0..problem.agents()).map(|agent| Cap::new(agent, rng.u32(..3))).collect();
        caps.iter().for_each(|&cap| fleet.set(cap, mdd(cap)));
        let Feasibility::Infeasible(culprits) = fleet.run(u64::MAX / 2, meter).unwrap() else {
            let paths: Vec<_> =
                fleet.traffic.paths.iter().map(|path| diagrams.path(path)).collect();
            assert_valid(&instance, problem, &paths);
            assert!(caps.iter().all(|cap| paths[cap.agent].len() as u32
                <= problem.jobs[cap.agent].length + cap.delay + 1));
            continue;
        };
        caps.retain(|cap| culprits.contains(&cap.agent));
        core.begin(fleet, &culprits, 0);
        while core.step(fleet, diagrams, meter).unwrap() {}
        for caps in [caps, core.caps] {
            let mdds: Vec<_> = caps.into_iter().map(&mut mdd).collect();
            assert!(reachable(&mdds, problem.rules).last().unwrap().is_empty(), "{seed}");
        }
        cores += 1;
    }
    assert!(cores > 50, "{cores}");
}

#[test]
fn no_path_gets_past_the_parked_agents_of_a_detour() {
    let (budget, mut finite, mut endless) = (Budget::unlimited(), 0, 0);
    for seed in 0..2500 {
        let rng = &mut Rng::with_seed(seed);
        let (agents, rules) = (rng.usize(2..=4), random_rules(rng).with_vanish(false));
        let plain = random_instance(rng, (7, 3), 15, agents, rules);
        let problem = &problem_of(&with_random_jobs(rng, &plain, Lists::None));
        let parks = |&agent: &usize| !problem.jobs[agent].ends_anywhere;
        let parked =
            (1..agents).filter(parks).map(|agent| Cap { only_parks: true, ..Cap::new(agent, 0) });
        let caps: Vec<_> = parked.chain([Cap::new(0, 0)]).collect();
        if problem.longest_length() >= Bfs::FAR {
            continue;
        }
        let (bfs, meter) = (&mut Bfs::new(&problem.graph), &mut Meter::new(&budget));
        let Some(longest) = detour::longest_caps(problem, &caps, bfs, meter).unwrap() else {
            continue;
        };
        let mut diagrams = Diagrams::new(problem, &budget).unwrap();
        let mut mdd =
            |cap: &Cap| diagrams.get(Cap { delay: cap.delay.min(20), ..*cap }, usize::MAX, meter);
        let mdds: Vec<_> = longest.iter().map(|cap| mdd(cap).unwrap().unwrap()).collect();
        assert!(reachable(&mdds, problem.rules).last().unwrap().is_empty(), "{seed}");
        *if longest[caps.len() - 1].delay < 20 { &mut finite } else { &mut endless } += 1;
    }
    assert!(finite > 10 && endless > 10, "{finite}, {endless}");
}

#[test]
fn delays_are_the_least_that_break_every_core() {
    const AGENTS: usize = 4;
    const DELAYS: u32 = 7;
    let budget = Budget::unlimited();
    for seed in 0..20 {
        let (rng, meter) = (&mut Rng::with_seed(seed), &mut Meter::new(&budget));
        let decode =
            |code: u32| std::array::from_fn(|agent| code / DELAYS.pow(agent as u32) % DELAYS);
        let mut open: Vec<[u32; AGENTS]> = (0..DELAYS.pow(AGENTS as u32)).map(decode).collect();
        let mut delays = Delays::new(vec![0; AGENTS], &budget);
        for _ in 0..25 {
            let agents = rng.usize(1..=AGENTS).max(rng.usize(1..=AGENTS));
            let core = rng.choose_multiple(0..AGENTS, agents).into_iter();
            let core: Vec<_> = core.map(|agent| (agent, rng.u32(..DELAYS - 1))).collect();
            open.retain(|delays| core.iter().any(|&(agent, cap)| delays[agent] > cap));
            delays.require(core.into_iter(), 0, meter).unwrap();
            assert!(open.iter().any(|open| open[..] == delays.chosen));
            if rng.u8(..8) == 0 {
                delays.start_afresh();
            }
            while delays.advance(meter).unwrap() != Progress::Optimal {}
            assert!(open.iter().any(|open| open[..] == delays.chosen));
            let optimum = open.iter().map(|delays| delays.iter().sum()).min();
            assert_eq!([Some(delays.bound), Some(delays.chosen.iter().sum())], [optimum; 2]);
        }
    }
}
