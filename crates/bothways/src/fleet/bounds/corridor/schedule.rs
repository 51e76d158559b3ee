//! Schedules two-way traffic through a single lane, exactly: a depth-first search over batches.

use bothways_search::{Budget, Charge, Stop};
use foldhash::{HashMap, HashMapExt};

/// The work and the memory of one state of the search, apart from its crossings.
const NODE_WORK: u64 = 30;
const NODE_BYTES: usize = 160;

/// One agent's need to go through the lane.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub is_forward: bool,
    /// The first and last step at which it may enter.
    pub earliest: u32,
    pub latest: u32,
}

/// The least steps between two entries.
#[derive(Clone, Copy, Debug)]
pub struct Gaps {
    pub same_way: u32,
    pub turnaround: u32,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Schedule {
    /// The step at which each crossing enters.
    Found(Vec<u32>),
    Impossible,
    Undecided,
}

/// Looks for a schedule, and takes the work from `effort`.
pub fn schedule(
    crossings: &[Crossing],
    gaps: Gaps,
    effort: &mut u64,
    budget: &Budget,
) -> Result<Schedule, Stop> {
    let mut by_deadline: Vec<usize> = (0..crossings.len()).collect();
    by_deadline.sort_by_key(|&index| crossings[index].latest);
    let sorted: Vec<_> = by_deadline.iter().map(|&index| crossings[index]).collect();
    let mut search = Search {
        crossings: &sorted,
        gaps,
        entries: vec![0; sorted.len()],
        done: vec![0; sorted.len().div_ceil(64)],
        failed: HashMap::new(),
        effort,
        budget,
        memory: budget.charge(0)?,
    };
    Ok(if search.completes([0, 0])? {
        let mut entries = vec![0; sorted.len()];
        by_deadline.iter().zip(search.entries).for_each(|(&index, entry)| entries[index] = entry);
        Schedule::Found(entries)
    } else if *effort == 0 {
        Schedule::Undecided
    } else {
        Schedule::Impossible
    })
}

struct Search<'a> {
    /// In order of deadline.
    crossings: &'a [Crossing],
    gaps: Gaps,
    entries: Vec<u32>,
    done: Vec<u64>,
    /// For each set of crossings done, the steps from which the rest is known not to fit.
    failed: HashMap<Vec<u64>, Vec<[u32; 2]>>,
    effort: &'a mut u64,
    budget: &'a Budget,
    memory: Charge,
}

impl Search<'_> {
    fn waiting(&self) -> impl Iterator<Item = (usize, Crossing)> {
        self.crossings
            .iter()
            .copied()
            .enumerate()
            .filter(|(index, _)| self.done[index / 64] >> (index % 64) & 1 == 0)
    }

    /// Whether the rest fits when the lane opens backward and forward at these steps.
    fn completes(&mut self, opens: [u32; 2]) -> Result<bool, Stop> {
        self.budget.poll()?;
        *self.effort = self.effort.saturating_sub(NODE_WORK + self.crossings.len() as u64);
        if self.waiting().next().is_none() {
            return Ok(true);
        }
        let is_no_better = |failed: &[u32; 2]| failed[0] <= opens[0] && failed[1] <= opens[1];
        if *self.effort == 0
            || self.failed.get(&self.done).is_some_and(|failed| failed.iter().any(is_no_better))
            || self.is_overbooked(opens)
        {
            return Ok(false);
        }
        let mut choices: Vec<_> = [false, true]
            .into_iter()
            .flat_map(|is_forward| self.choices(is_forward, opens[usize::from(is_forward)]))
            .collect();
        choices.sort_unstable();
        for (step, index) in choices {
            let mut next = [step + self.gaps.turnaround; 2];
            next[usize::from(self.crossings[index].is_forward)] = step + self.gaps.same_way;
            self.entries[index] = step;
            self.done[index / 64] ^= 1 << (index % 64);
            if self.completes(next)? {
                return Ok(true);
            }
            self.done[index / 64] ^= 1 << (index % 64);
        }
        self.memory.grow(size_of_val(&self.done[..]) + NODE_BYTES)?;
        self.failed.entry(self.done.clone()).or_default().push(opens);
        Ok(false)
    }

    /// The entries worth trying next in one direction. Of those ready at a step, the most urgent is
    /// as good as any; and to leave the lane idle for a whole gap while one is ready gains nothing.
    fn choices(&self, is_forward: bool, opens: u32) -> impl Iterator<Item = (u32, usize)> {
        let this_way =
            move || self.waiting().filter(move |(_, crossing)| crossing.is_forward == is_forward);
        let first = this_way().map(|(_, crossing)| crossing.earliest.max(opens)).min();
        first.into_iter().flat_map(|first| first..first + self.gaps.same_way).filter_map(
            move |step| {
                let (index, crossing) =
                    this_way().find(|(_, crossing)| crossing.earliest <= step)?;
                (step <= crossing.latest).then_some((step, index))
            },
        )
    }

    /// Whether some deadline is missed even if all are ready, with at most one turnaround.
    fn is_overbooked(&self, opens: [u32; 2]) -> bool {
        let Gaps { same_way, turnaround } = self.gaps;
        let mut counts = [0; 2];
        self.waiting().any(|(_, crossing)| {
            let way = usize::from(crossing.is_forward);
            counts[way] += 1;
            let alone = opens[way] + (counts[way] - 1) * same_way;
            let both =
                || opens[0].min(opens[1]) + (counts[0] + counts[1] - 2) * same_way + turnaround;
            alone > crossing.latest || (counts[1 - way] > 0 && both() > crossing.latest)
        })
    }
}
