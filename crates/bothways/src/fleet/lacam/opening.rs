//! Turns steps of the whole fleet into moves of one agent at a time, for push and swap to go on from.

use bothways_search::{Budget, Stop};
use smallvec::SmallVec;

use crate::fleet::graph::Vertex;
use crate::fleet::problem::{ABSENT, Problem};
use crate::fleet::solvability::{BYTES_PER_MOVE, PebbleMove};

/// The moves that take the agents through their `places` at each step.
pub fn opening(
    problem: &Problem,
    places: &[&[Vertex]],
    budget: &Budget,
) -> Result<Vec<PebbleMove>, Stop> {
    let (mut opening, mut memory) = (Vec::new(), budget.charge(0)?);
    let mut onward = vec![ABSENT; problem.graph.span()];
    for &[before, after] in places.array_windows() {
        budget.poll()?;
        let moves = before.iter().zip(after).filter(|(from, to)| from != to);
        moves.clone().for_each(|(&from, &to)| onward[from as usize] = to);
        moves.for_each(|(&from, _)| move_queue(from, &mut onward, &mut opening));
        memory.resize(opening.len() * BYTES_PER_MOVE)?;
    }
    Ok(opening)
}

/// Logs the moves of the agent on `last` and of those ahead of it, the foremost first, and takes them
/// out of `onward`.
fn move_queue(last: Vertex, onward: &mut [Vertex], log: &mut Vec<PebbleMove>) {
    let ahead = |&vertex: &Vertex| {
        Some(std::mem::replace(&mut onward[vertex as usize], ABSENT)).filter(|&next| next != ABSENT)
    };
    let queue = SmallVec::<[Vertex; 8]>::from_iter(std::iter::successors(Some(last), ahead));
    match &queue[..] {
        [ring @ .., end] if !ring.is_empty() && *end == last => {
            log.push(PebbleMove::Rotation(ring.into()))
        }
        queue => log.extend(queue.array_windows().rev().map(|&ends| PebbleMove::Step(ends))),
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::fleet::lacam::{Pibt, search};
    use crate::fleet::model::place_at;
    use crate::fleet::problem::makespan;
    use crate::fleet::solvability;
    use crate::fleet::testing::{ALL_RULES, assert_valid, problem_of, random_instance};

    #[test]
    fn any_part_of_a_plan_can_be_finished() {
        let mut finished = 0;
        for seed in 0..200 {
            let (rng, budget) = (&mut Rng::with_seed(seed), &Budget::unlimited());
            let instance = random_instance(rng, (6, 5), 0, 24, ALL_RULES[seed as usize % 4]);
            let problem = &problem_of(&instance);
            let mut pibt = Pibt::new(problem, rng.fork(), budget).unwrap();
            let whole = search(problem, &mut pibt, 200, rng.fork(), budget).unwrap();
            let Some(whole) = whole.filter(|_| solvability::is_pebble_motion(problem)) else {
                continue;
            };
            let places =
                |step| Vec::from_iter(whole.iter().flat_map(|path| place_at(path, step, true)));
            let steps = Vec::from_iter((0..=rng.u32(..=makespan(&whole))).map(places));
            let moves = opening(problem, &Vec::from_iter(steps.iter().map(Vec::as_slice)), budget);
            let paths = solvability::plan_from(problem, moves.unwrap(), budget);
            assert_valid(&instance, problem, &paths.unwrap().unwrap());
            finished += 1;
        }
        assert!(finished > 50, "{finished}");
    }
}
