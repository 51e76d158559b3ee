//! Hands out time slots on a few cells to the agents that must cross them: a bipartite matching.

use std::cmp::Reverse;
use std::ops::Range;

/// The steps that an agent needs to reach one cell, and from there to finish its job.
#[derive(Clone, Copy)]
pub struct Passage {
    pub before: u32,
    pub after: u32,
}

/// A Hall violator: agents that have fewer slots between them within `horizon` than there are agents.
///
/// `passages[agent][cell]` describes each way across. A slot lasts `spacing` steps, but the first is
/// shorter by `phase`.
pub fn hall_violator(
    passages: &[Vec<Passage>],
    horizon: u32,
    spacing: u32,
    phase: u32,
) -> Option<Vec<usize>> {
    let per_cell = ((horizon + phase) / spacing + 1) as usize;
    let slots_on = |(cell, way): (usize, &Passage)| {
        let slot = |step: u32| cell * per_cell + ((step + phase) / spacing) as usize;
        (way.before + way.after <= horizon).then(|| slot(way.before)..slot(horizon - way.after) + 1)
    };
    let wishes = passages.iter().map(|ways| ways.iter().enumerate().filter_map(slots_on).collect());
    let wishes: Vec<_> = wishes.collect();
    let mut matching = Matching::new(&wishes, per_cell, passages.first()?.len());
    // Earliest deadline first is a perfect rule for one cell, and a good start for several.
    let mut order = Vec::from_iter(0..passages.len());
    order.sort_by_key(|&agent| Reverse(passages[agent].iter().map(|way| way.after).min()));
    order.into_iter().find_map(|agent| matching.admit(agent).err())
}

/// Slots are numbered cell by cell.
struct Matching<'a> {
    /// For each agent, the slots that it could take.
    wishes: &'a [Vec<Range<usize>>],
    per_cell: usize,
    vacant: Remaining,
    /// By slot, and by agent.
    holders: Vec<Option<usize>>,
    held: Vec<Option<usize>>,
    /// By slot, the agent that would take it over to make room for the newcomer.
    offered_to: Vec<usize>,
}

impl<'a> Matching<'a> {
    fn new(wishes: &'a [Vec<Range<usize>>], per_cell: usize, cells: usize) -> Self {
        let slots = per_cell * cells;
        let (holders, held) = (vec![None; slots], vec![None; wishes.len()]);
        let (vacant, offered_to) = (Remaining::all(slots), vec![0; slots]);
        Self { wishes, per_cell, vacant, holders, held, offered_to }
    }

    /// Gives the newcomer a slot, or else returns the rivals among which there is none left.
    fn admit(&mut self, newcomer: usize) -> Result<(), Vec<usize>> {
        let vacancy = self.find_vacancy(newcomer)?;
        self.vacant.remove(vacancy);
        let mut next = Some(vacancy);
        while let Some(slot) = next {
            let agent = self.offered_to[slot];
            self.holders[slot] = Some(agent);
            next = self.held[agent].replace(slot);
        }
        Ok(())
    }

    /// Searches breadth-first, from each agent to those that hold the slots that it could take.
    fn find_vacancy(&mut self, newcomer: usize) -> Result<usize, Vec<usize>> {
        let (mut rivals, mut unseen, mut asked) = (vec![newcomer], None, 0);
        while let Some(&agent) = rivals.get(asked) {
            asked += 1;
            let vacancies = self.wishes[agent].iter().filter_map(|wish| self.vacant.first_in(wish));
            if let Some(slot) = vacancies.min_by_key(|slot| slot % self.per_cell) {
                self.offered_to[slot] = agent;
                return Ok(slot);
            }
            let unseen = unseen.get_or_insert_with(|| Remaining::all(self.holders.len()));
            for wish in &self.wishes[agent] {
                while let Some(slot) = unseen.first_in(wish) {
                    unseen.remove(slot);
                    self.offered_to[slot] = agent;
                    rivals.extend(self.holders[slot]);
                }
            }
        }
        Err(rivals)
    }
}

/// A shrinking set of slots, in which the next member is found in nearly constant time. Each slot
/// points to itself, or to a later one if it is gone.
struct Remaining(Vec<usize>);

impl Remaining {
    fn all(slots: usize) -> Self {
        Self((0..=slots).collect())
    }

    fn remove(&mut self, slot: usize) {
        self.0[slot] = slot + 1;
    }

    fn first_in(&mut self, slots: &Range<usize>) -> Option<usize> {
        let mut slot = slots.start;
        while self.0[slot] != slot {
            self.0[slot] = self.0[self.0[slot]];
            slot = self.0[slot];
        }
        slots.contains(&slot).then_some(slot)
    }
}
