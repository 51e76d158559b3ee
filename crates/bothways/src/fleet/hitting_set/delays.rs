//! Chooses delays that break every known core: a hitting set. The least of them give the bound.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use batsat::Lit;
use bothways_search::{Budget, Stop};
use fastrand::Rng;

use super::maxsat::{MaxSat, Progress};
use super::meter::Meter;

/// A solver is replaced after this much work, and this many times what its first answer took. It is
/// shaped by the cores that came first, and one that sees them all at once is often far quicker.
const LEAST_PATIENCE: u64 = 100_000;
const PATIENCE_FACTOR: u64 = 2;

/// Agents with delays, of which one at least must be reached.
type Demand = Vec<(usize, u32)>;

pub struct Delays<'a> {
    budget: &'a Budget,
    /// By agent. They are the least if they add up to the bound.
    pub chosen: Vec<u32>,
    pub bound: u32,
    demands: Vec<Demand>,
    /// By agent, the demands that name it, each with its delay.
    mentions: Vec<Vec<(usize, u32)>>,
    encoding: Encoding<'a>,
    patience: u64,
    /// The solver's last work, less that on the cores since. While some is left, the delays are only
    /// patched, so that a slow solver takes about half of the work and learns many cores at a time.
    credit: u64,
}

struct Encoding<'a> {
    maxsat: MaxSat<'a>,
    /// By agent and delay, a literal that is true if that is reached.
    reaches: BTreeMap<(usize, u32), Lit>,
    /// Since its first answer, if it has given one.
    work: u64,
    has_answered: bool,
}

impl<'a> Delays<'a> {
    /// Begins with the `least` delay that each agent is known to have.
    pub fn new(least: Vec<u32>, budget: &'a Budget) -> Self {
        let (mut demands, mut mentions) = (Vec::new(), vec![Vec::new(); least.len()]);
        for (agent, &delay) in least.iter().enumerate().filter(|&(_, &delay)| delay > 0) {
            mentions[agent].push((demands.len(), delay));
            demands.push(vec![(agent, delay)]);
        }
        Self {
            budget,
            bound: least.iter().sum(),
            chosen: least,
            encoding: Encoding::new(demands.clone(), 0, budget),
            demands,
            mentions,
            patience: LEAST_PATIENCE,
            credit: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        let demands: usize = self.demands.iter().map(|demand| size_of_val(&**demand)).sum();
        self.encoding.maxsat.bytes() + 2 * demands
    }

    /// Demands that one of these agents is delayed by more than its cap, which took `work` to find.
    /// Says whether it has chosen delays that will do for now.
    pub fn require(
        &mut self,
        caps: impl Iterator<Item = (usize, u32)>,
        work: u64,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let demand: Demand = caps.map(|(agent, cap)| (agent, cap + 1)).collect();
        for &(agent, delay) in &demand {
            self.mentions[agent].push((self.demands.len(), delay));
        }
        self.encoding.require(&demand);
        self.demands.push(demand.clone());
        self.credit = self.credit.saturating_sub(work);
        let mut patches = Vec::new();
        for (agent, delay) in demand {
            meter.spend(self.chosen.len() / 2 + 2 * self.demands.len())?;
            let delays = self.patched(agent, delay);
            patches.push((delays.iter().sum::<u32>(), Reverse(self.mentions[agent].len()), delays));
        }
        let Some((sum, _, delays)) = patches.into_iter().min() else { return Ok(false) };
        self.chosen = delays;
        Ok(sum == self.bound || self.credit > 0)
    }

    /// Works on the least delays, and chooses them once they are optimal.
    pub fn advance(&mut self, meter: &mut Meter) -> Result<Progress, Stop> {
        let before = meter.spent;
        if self.encoding.work > self.patience {
            self.start_afresh();
            meter.spend(self.encoding.maxsat.bytes() / 8)?;
        }
        let Encoding { maxsat, reaches, work, has_answered } = &mut self.encoding;
        let progress = maxsat.advance(meter)?;
        *work += meter.spent - before;
        self.credit += meter.spent - before;
        self.bound = self.bound.max(maxsat.bound);
        if progress == Progress::Optimal {
            self.chosen.fill(0);
            for (&(agent, delay), _) in
                reaches.iter().filter(|&(_, &lit)| maxsat.solver.is_true(lit))
            {
                self.chosen[agent] = delay;
            }
            if !std::mem::replace(has_answered, true) {
                self.patience = LEAST_PATIENCE + PATIENCE_FACTOR * std::mem::take(work);
            }
        }
        Ok(progress)
    }

    /// Replaces the solver. If it fails too, the next gets twice as long.
    pub fn start_afresh(&mut self) {
        self.encoding = Encoding::new(self.demands.clone(), self.patience, self.budget);
        self.patience *= 2;
    }

    /// The chosen delays with one raised, and then each lowered as far as the others allow.
    fn patched(&self, agent: usize, delay: u32) -> Vec<u32> {
        let mut delays = self.chosen.clone();
        delays[agent] = delays[agent].max(delay);
        let times_met = |demand: &Demand| {
            demand.iter().filter(|&&(agent, delay)| delays[agent] >= delay).count()
        };
        let mut times_met: Vec<_> = self.demands.iter().map(times_met).collect();
        for (delay, mentions) in
            delays.iter_mut().zip(&self.mentions).filter(|(delay, _)| **delay > 0)
        {
            let before = *delay;
            let met = || mentions.iter().filter(|&&(_, demanded)| demanded <= before);
            let needed = met().filter(|&&(demand, _)| times_met[demand] == 1);
            *delay = needed.map(|&(_, demanded)| demanded).max().unwrap_or(0);
            met().for_each(|&(demand, demanded)| {
                times_met[demand] -= usize::from(demanded > *delay)
            });
        }
        delays
    }
}

impl<'a> Encoding<'a> {
    /// The solver's luck depends on the order of the demands, and that on the `seed`.
    fn new(mut demands: Vec<Demand>, seed: u64, budget: &'a Budget) -> Self {
        let mut encoding = Self {
            maxsat: MaxSat::new(budget),
            reaches: BTreeMap::new(),
            work: 0,
            has_answered: false,
        };
        Rng::with_seed(seed).shuffle(&mut demands);
        demands.sort_by_key(Vec::len);
        let mut delays = demands.concat();
        delays.sort_unstable_by_key(|&(agent, delay)| (delay, agent));
        delays.into_iter().for_each(|(agent, delay)| _ = encoding.literal(agent, delay));
        demands.iter().for_each(|demand| encoding.require(demand));
        encoding
    }

    fn require(&mut self, demand: &Demand) {
        let clause: Vec<_> =
            demand.iter().map(|&(agent, delay)| self.literal(agent, delay)).collect();
        self.maxsat.solver.require(clause);
    }

    /// It costs the steps beyond the next shorter delay that has a literal.
    fn literal(&mut self, agent: usize, delay: u32) -> Lit {
        let Self { maxsat, reaches, .. } = self;
        if let Some(&lit) = reaches.get(&(agent, delay)) {
            return lit;
        }
        let shorter = reaches.range((agent, 0)..(agent, delay)).next_back();
        let steps = delay - shorter.map_or(0, |(&(_, shorter), _)| shorter);
        let lit = if let Some((_, &longer)) = reaches.range((agent, delay)..(agent + 1, 0)).next() {
            // The longer delay pays for these steps already, so they cost only without it.
            let [lit, stops_short] = [0, steps].map(|cost| maxsat.literal(cost));
            maxsat.solver.require([!longer, lit]);
            maxsat.solver.require([!lit, longer, stops_short]);
            lit
        } else {
            maxsat.literal(steps)
        };
        if let Some((_, &shorter)) = shorter {
            maxsat.solver.require([!lit, shorter]);
        }
        reaches.insert((agent, delay), lit);
        lit
    }
}
