//! Whether two-way traffic fits through a corridor, by dynamic programming over who has crossed.

use bothways_search::{Budget, Stop};
use foldhash::HashMap;

/// What a table spends on a partial schedule beside its flags, rounded up.
const ENTRY_BYTES: usize = 128;

/// One agent's need to cross, at some step from `earliest` to `latest`.
pub struct Crossing {
    /// 0 for backward, 1 for forward.
    pub way: usize,
    pub earliest: i64,
    pub latest: i64,
}

/// The fewest steps between two crossings in the same direction, and in opposite ones.
pub struct SingleFile {
    pub headway: i64,
    pub turnaround: i64,
}

impl SingleFile {
    pub fn has_schedule(&self, mut all: Vec<Crossing>, budget: &Budget) -> Result<bool, Stop> {
        all.sort_by_key(|crossing| crossing.latest);
        // For who has crossed and which way the last went, the soonest step of that last crossing.
        let mut partial = HashMap::from_iter([((vec![false; all.len()], 0), -self.turnaround)]);
        for _ in 0..all.len() {
            let (mut longer, mut memory) = (HashMap::default(), budget.charge(0)?);
            for ((has_crossed, last_way), last_step) in partial {
                budget.poll()?;
                let waiting: Vec<_> =
                    all.iter().enumerate().filter(|&(index, _)| !has_crossed[index]).collect();
                let mut opens = [last_step + self.turnaround; 2];
                opens[last_way] = last_step + self.headway;
                if self.is_overbooked(&waiting, opens) {
                    continue;
                }
                for (index, step) in (0..2).flat_map(|way| self.next(&waiting, way, opens[way])) {
                    let mut has_crossed = has_crossed.clone();
                    has_crossed[index] = true;
                    memory.grow(all.len() + ENTRY_BYTES)?;
                    let soonest = longer.entry((has_crossed, all[index].way)).or_insert(step);
                    *soonest = step.min(*soonest);
                }
            }
            partial = longer;
        }
        Ok(!partial.is_empty())
    }

    /// The crossings that may as well be the next one `way`, each with its step. Among those that
    /// are ready, the most urgent can trade places with any other. To idle for a whole headway
    /// gains nothing, as one that is ready fits into the gap.
    fn next(&self, waiting: &[(usize, &Crossing)], way: usize, opens: i64) -> Vec<(usize, i64)> {
        let this_way = || waiting.iter().filter(|(_, crossing)| crossing.way == way);
        let first = this_way().map(|(_, crossing)| crossing.earliest.max(opens)).min();
        let most_urgent = |step| {
            let (index, crossing) = this_way().find(|(_, crossing)| crossing.earliest <= step)?;
            (step <= crossing.latest).then_some((*index, step))
        };
        let steps = first.into_iter().flat_map(|first| first..first + self.headway);
        steps.filter_map(most_urgent).collect()
    }

    /// Whether those that are due by some step are too many, even if all were ready now.
    fn is_overbooked(&self, waiting: &[(usize, &Crossing)], opens: [i64; 2]) -> bool {
        let mut due = [0; 2];
        waiting.iter().any(|&(_, &Crossing { way, latest, .. })| {
            due[way] += 1;
            let one_way = opens[way] + (due[way] - 1) * self.headway;
            let both_ways =
                opens[0].min(opens[1]) + (due[0] + due[1] - 2) * self.headway + self.turnaround;
            one_way > latest || (due[1 - way] > 0 && both_ways > latest)
        })
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// Tries every order, with each crossing as soon after the `last` way and step as it can be.
    fn any_order_fits(
        corridor: &SingleFile,
        waiting: &[&Crossing],
        last: Option<(usize, i64)>,
    ) -> bool {
        let fits_first = |(index, next): (usize, &&Crossing)| {
            let gap = |way| if way == next.way { corridor.headway } else { corridor.turnaround };
            let step = last.map_or(0, |(way, step)| step + gap(way)).max(next.earliest);
            let rest = [&waiting[..index], &waiting[index + 1..]].concat();
            step <= next.latest && any_order_fits(corridor, &rest, Some((next.way, step)))
        };
        waiting.is_empty() || waiting.iter().enumerate().any(fits_first)
    }

    #[test]
    fn a_schedule_is_found_just_when_some_order_fits() {
        let (rng, mut found) = (&mut Rng::with_seed(0), 0);
        for _ in 0..2000 {
            let headway = rng.i64(1..=2);
            let corridor = SingleFile { headway, turnaround: headway + rng.i64(2..5) };
            let crossing = |_| {
                let earliest = rng.i64(0..12);
                Crossing { way: rng.usize(..2), earliest, latest: earliest + rng.i64(0..12) }
            };
            let all: Vec<_> = (0..6).map(crossing).collect();
            let fits = any_order_fits(&corridor, &Vec::from_iter(&all), None);
            assert_eq!(corridor.has_schedule(all, &Budget::unlimited()), Ok(fits));
            found += usize::from(fits);
        }
        assert!((400..1600).contains(&found), "{found}");
    }
}
