//! The nodes and arcs at which two agents' diagrams collide.

use std::ops::Range;

use bothways_search::Stop;

use super::mdd::{Mdd, Place};
use super::meter::Meter;
use crate::fleet::Rules;

/// Agents that have more contacts have too much room to prune each other, and are given none.
const MOST_CONTACTS: usize = 1 << 19;

/// A node of each agent, in one step.
pub type Nodes = [u32; 2];

/// Both lists are in the order of their steps.
#[derive(Default)]
pub struct Contacts {
    /// Nodes on one cell.
    pub meetings: Vec<(u32, Nodes)>,
    /// Moves from one step to the next that may not be made together.
    pub clashes: Vec<(u32, [Nodes; 2])>,
}

impl Contacts {
    pub fn new(mdds: [&Mdd; 2], rules: Rules, meter: &mut Meter) -> Result<Self, Stop> {
        let mut contacts = Self::default();
        for step in 0..=mdds[0].last_step().max(mdds[1].last_step()) {
            let layers = |step| [mdds[0].layer(step), mdds[1].layer(step)];
            let (now, next) = (layers(step), layers(step + 1));
            let (step, before) = (step as u32, contacts.clashes.len());
            let mut work = shared(now[0].places, now[1].places, |one, other| {
                contacts.meetings.push((step, [one as u32, other as u32]));
            });
            // In a swap each follows the other, so one order finds them all.
            for follower in 0..if rules.tests_swaps() { 1 } else { 2 } {
                let leader = 1 - follower;
                work += shared(next[follower].places, now[leader].places, |entered, left| {
                    for onward in now[leader].successors(left) {
                        let mut add = |behind: usize| {
                            let mut nodes =
                                [[behind as u32, left as u32], [entered as u32, onward as u32]];
                            nodes.iter_mut().for_each(|nodes| nodes.swap(0, follower));
                            contacts.clashes.push((step, nodes));
                        };
                        let place = next[leader].places[onward];
                        if !rules.tests_swaps() {
                            now[follower].predecessors(entered).for_each(&mut add);
                        } else if place != now[leader].places[left] {
                            now[follower].on(place).for_each(&mut add);
                        }
                    }
                });
            }
            meter.spend(2 + work / 2 + 3 * (contacts.clashes.len() - before))?;
            if contacts.len() > MOST_CONTACTS {
                return Ok(Self::default());
            }
        }
        Ok(contacts)
    }

    pub fn len(&self) -> usize {
        self.meetings.len() + self.clashes.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.meetings) + size_of_val(&*self.clashes)
    }

    /// The steps from just before the first contact between `alive` nodes to just after the last.
    pub fn window(&self, mdds: [&Mdd; 2], alive: [&[u64]; 2]) -> Option<Range<usize>> {
        let holds = |step: u32, nodes: Nodes| {
            let holds = |side: usize| {
                mdds[side].layer(step as usize).holds(alive[side], nodes[side] as usize)
            };
            holds(0) && holds(1)
        };
        let meetings = self.meetings.iter().filter(|&&(step, nodes)| holds(step, nodes));
        let clashes = self
            .clashes
            .iter()
            .filter(|&&(step, [from, to])| holds(step, from) && holds(step + 1, to));
        let (meetings, clashes) = (meetings.map(|meeting| meeting.0), clashes.map(|clash| clash.0));
        let first = meetings.clone().take(1).chain(clashes.clone().take(1)).min()?;
        let last = meetings.rev().take(1).chain(clashes.rev().take(1)).max()?;
        Some((first as usize).saturating_sub(1)..last as usize + 2)
    }
}

/// Visits the pairs of nodes that are on one cell, and counts the nodes that it looks at.
fn shared(one: &[Place], other: &[Place], mut visit: impl FnMut(usize, usize)) -> usize {
    let end = one[one.len() - 1].min(other[other.len() - 1]).saturating_add(1);
    if one[0].max(other[0]) >= end {
        return 0;
    }
    let mut first = 0;
    for (node, &place) in one.iter().enumerate().take_while(|&(_, &place)| place < end) {
        first += other[first..].iter().take_while(|&&behind| behind < place).count();
        (first..other.len())
            .take_while(|&same| other[same] == place)
            .for_each(|same| visit(node, same));
    }
    one.len() + other.len()
}
