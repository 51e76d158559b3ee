//! Subgradient ascent: slots that several routes use get dearer, and empty ones cheaper.

use crate::fleet::graph::Vertex;
use crate::fleet::model::place_at;
use crate::fleet::negotiation::Slots;
use crate::fleet::problem::{Path, Problem};

/// Prices are whole numbers of this part of a step.
pub const UNIT: u32 = 128;
/// The weight of the latest round in a slot's average use. Routes swing between equally cheap ways.
const RECENCY: f32 = 0.15;
/// More agents in a slot than this raise its price no faster: they would all flee at once.
const MOST_EXCESS: f32 = 8.0;
/// The first stride, in steps for each agent too many. It grows while the bound rises, shrinks when
/// that falls, and has settled once it moves no price by a unit in many rounds.
const FIRST_STRIDE: f32 = 0.04;
const GROWTH: f32 = 1.05;
const SHRINKAGE: f32 = 0.9;
const STRIDES: [f32; 2] = [1e-4, 1.0];
/// A slot without a price is forgotten once its average excess is this near to that of an empty one.
const UNUSED: f32 = -0.9;

/// A vertex, a step and its price.
pub type Priced = (Vertex, u32, u16);

/// A slot that has been crowded.
struct Entry {
    vertex: Vertex,
    /// In steps.
    price: f32,
    /// The average number of users, less one.
    excess: f32,
}

impl Entry {
    fn units(&self) -> u16 {
        (self.price * UNIT as f32 + 0.5) as u16
    }
}

pub struct Ascent {
    steps: Vec<Vec<Entry>>,
    /// By vertex, for the step in hand.
    users: Vec<u32>,
    last_priced: Vec<u32>,
    total: u64,
    stride: f32,
    last_value: i64,
}

impl Ascent {
    pub fn new(problem: &Problem) -> Self {
        let [users, last_priced] = [(); 2].map(|()| vec![0; problem.graph.span()]);
        Self {
            steps: Vec::new(),
            users,
            last_priced,
            total: 0,
            stride: FIRST_STRIDE,
            last_value: 0,
        }
    }

    /// The sum of all prices.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The vertex has no price after this step.
    pub fn last_priced(&self, vertex: Vertex) -> u32 {
        self.last_priced[vertex as usize]
    }

    pub fn has_settled(&self) -> bool {
        self.stride < STRIDES[0]
    }

    pub fn prices(&self) -> impl Iterator<Item = Priced> {
        let steps = self.steps.iter().zip(0..);
        let all = steps.flat_map(|(entries, step)| {
            entries.iter().map(move |entry| (entry.vertex, step, entry.units()))
        });
        all.filter(|&(.., price)| price > 0)
    }

    /// Moves the `prices`, under which these `routes` gave a bound of `value`. Returns its work.
    pub fn step(
        &mut self,
        problem: &Problem,
        routes: &[Path],
        value: i64,
        prices: &mut Slots,
    ) -> u64 {
        let change = if value > self.last_value { GROWTH } else { SHRINKAGE };
        (self.stride, self.last_value, self.total) =
            (STRIDES[1].min(self.stride * change), value, 0);
        let longest = routes.iter().map(Path::len).max().unwrap_or(0);
        self.steps.resize_with(longest.max(self.steps.len()), Vec::new);
        let (mut used, mut work) = (Vec::new(), 0);
        for (entries, step) in self.steps.iter_mut().zip(0..) {
            for (route, job) in routes.iter().zip(&problem.jobs) {
                let [here, claimed] = [step, step + problem.rules.lead()]
                    .map(|step| place_at(route, step, job.rests_on_goal()));
                used.extend(here.into_iter().chain(claimed.filter(|_| claimed != here)));
            }
            used.iter().for_each(|&vertex| self.users[vertex as usize] += 1);
            let mut update = |entry: &mut Entry, users: u32| {
                entry.excess += RECENCY * (MOST_EXCESS.min(users as f32 - 1.0) - entry.excess);
                entry.price = (entry.price + self.stride * entry.excess).max(0.0);
                prices[(entry.vertex, step)] = entry.units();
                self.total += u64::from(entry.units());
                self.last_priced[entry.vertex as usize] = step;
                entry.price > 0.0 || entry.excess > UNUSED
            };
            let mut take_users = |vertex: Vertex| std::mem::take(&mut self.users[vertex as usize]);
            entries.retain_mut(|entry| update(entry, take_users(entry.vertex)));
            work += (used.len() / 2 + entries.len()) as u64;
            for vertex in used.drain(..) {
                if let users @ 2.. = take_users(vertex) {
                    update(entries.push_mut(Entry { vertex, price: 0.0, excess: 0.0 }), users);
                }
            }
        }
        work
    }
}
