//! Hands out turns on a few cells to the agents that must cross them: a bipartite matching.

/// The steps that an agent needs to reach one cell, and from there to its goal.
#[derive(Clone, Copy)]
pub struct Passage {
    pub before: u32,
    pub after: u32,
}

/// Agents that have fewer turns between them within `horizon` than there are agents.
///
/// `passages[agent][cell]` describes each way across. A turn lasts `spacing` steps.
pub fn overflow(passages: &[Vec<Passage>], horizon: u32, spacing: u32) -> Option<Vec<usize>> {
    let per_cell = (horizon / spacing + 1) as usize;
    let turns_of = |agent: usize| {
        let open =
            passages[agent].iter().enumerate().filter(|(_, way)| way.before + way.after <= horizon);
        open.map(move |(cell, way)| {
            let turn = |step: u32| cell * per_cell + (step / spacing) as usize;
            (turn(way.before), turn(horizon - way.after))
        })
    };
    let turns = per_cell * passages.first()?.len();
    let (mut holders, mut held) = (vec![None; turns], vec![None; passages.len()]);
    let (mut vacant, mut offered_to) = (Remaining::all(turns), vec![0; turns]);
    // Earliest deadline first is a perfect rule for one cell, and a good start for several.
    let mut order: Vec<usize> = (0..passages.len()).collect();
    order
        .sort_by_key(|&agent| std::cmp::Reverse(passages[agent].iter().map(|way| way.after).min()));
    for newcomer in order {
        let (mut rivals, mut unseen) = (vec![newcomer], None);
        let mut index = 0;
        let mut turn = loop {
            let Some(&agent) = rivals.get(index) else { return Some(rivals) };
            index += 1;
            let vacancies = turns_of(agent).map(|(first, last)| (vacant.next(first), last));
            let earliest = vacancies
                .filter(|(turn, last)| turn <= last)
                .min_by_key(|(turn, _)| turn % per_cell);
            if let Some((turn, _)) = earliest {
                offered_to[turn] = agent;
                break turn;
            }
            let unseen = unseen.get_or_insert_with(|| Remaining::all(turns));
            for (first, last) in turns_of(agent) {
                while let Some(turn) = Some(unseen.next(first)).filter(|&turn| turn <= last) {
                    unseen.remove(turn);
                    offered_to[turn] = agent;
                    rivals.extend(holders[turn]);
                }
            }
        };
        vacant.remove(turn);
        loop {
            holders[turn] = Some(offered_to[turn]);
            let Some(given_up) = held[offered_to[turn]].replace(turn) else { break };
            turn = given_up;
        }
    }
    None
}

/// A shrinking set of turns, in which the next member is found in nearly constant time.
struct Remaining(Vec<usize>);

impl Remaining {
    fn all(turns: usize) -> Self {
        Self((0..=turns).collect())
    }

    fn remove(&mut self, turn: usize) {
        self.0[turn] = turn + 1;
    }

    fn next(&mut self, mut turn: usize) -> usize {
        while self.0[turn] != turn {
            self.0[turn] = self.0[self.0[turn]];
            turn = self.0[turn];
        }
        turn
    }
}
