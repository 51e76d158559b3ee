//! Finds the path through an agent's diagram whose collisions weigh least.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bothways_search::Stop;
use fastrand::Rng;

use super::domains::Domain;
use super::mdd::Place;
use super::meter::Meter;
use super::traffic::Traffic;

const NODE_WORK: usize = 5;
const UNSEEN: u32 = u32::MAX;

/// Dijkstra's search, depth first among equals, so a free way is found in about its own length.
pub struct Router {
    rng: Rng,
    /// By node of the diagram.
    parents: Vec<u32>,
    touched: Vec<u32>,
    stack: Vec<Entry>,
    dearer: BinaryHeap<(Reverse<u32>, Entry)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    step: u32,
    node: u32,
    parent: u32,
}

impl Router {
    pub fn new() -> Self {
        let (parents, touched, stack, dearer) = Default::default();
        Self { rng: Rng::with_seed(0), parents, touched, stack, dearer }
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&*self.parents)
    }

    /// `weight` prices a step of collision with another agent, and must be positive.
    pub fn route(
        &mut self,
        Domain { mdd, alive, .. }: &Domain,
        traffic: &Traffic,
        weight: impl Fn(usize) -> u32,
        meter: &mut Meter,
    ) -> Result<Vec<Place>, Stop> {
        let Self { rng, parents, touched, stack, dearer } = self;
        touched.drain(..).for_each(|node| parents[node as usize] = UNSEEN);
        parents.resize(parents.len().max(mdd.nodes()), UNSEEN);
        stack.clear();
        dearer.clear();
        dearer.push((Reverse(0), Entry { step: 0, node: 0, parent: 0 }));
        // Each route leans to one side by a share of its own, so that repeated ones differ widely.
        let (lean, mut cost) = (rng.u8(..), 0);
        let mut node = loop {
            let (entry, is_paid) = stack.pop().map(|entry| (entry, false)).unwrap_or_else(|| {
                let (Reverse(paid), entry) =
                    dearer.pop().expect("every node leads to the last layer");
                cost = paid;
                (entry, true)
            });
            let (step, node) = (entry.step as usize, entry.node as usize);
            let layer = mdd.layer(step);
            if parents[layer.first_node + node] != UNSEEN {
                continue;
            }
            meter.spend(NODE_WORK)?;
            if !is_paid {
                let places =
                    [mdd.layer(step - 1).places[entry.parent as usize], layer.places[node]];
                let mut toll = 0;
                traffic.collisions(places, step, step == mdd.last_step(), |other, _| {
                    toll += weight(other)
                });
                if toll > 0 {
                    dearer.push((Reverse(cost.saturating_add(toll)), entry));
                    continue;
                }
            }
            parents[layer.first_node + node] = entry.parent;
            touched.push((layer.first_node + node) as u32);
            if step == mdd.last_step() {
                break node;
            }
            let (next, first) = (mdd.layer(step + 1), stack.len());
            for head in layer.successors(node) {
                if next.holds(alive, head) && parents[next.first_node + head] == UNSEEN {
                    stack.push(Entry {
                        step: entry.step + 1,
                        node: head as u32,
                        parent: entry.node,
                    });
                }
            }
            if rng.u8(..) < lean {
                stack[first..].reverse();
            }
        };
        let mut path = vec![0; mdd.last_step() + 1];
        for (step, place) in path.iter_mut().enumerate().rev() {
            let layer = mdd.layer(step);
            (*place, node) = (layer.places[node], parents[layer.first_node + node] as usize);
        }
        Ok(path)
    }
}
