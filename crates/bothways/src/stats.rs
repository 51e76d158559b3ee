//! What a search took, for people and for files.

use std::fmt;

use bothways_search::{Budget, Work};
use serde::Serialize;

/// The time, memory and states that a search took. [`Options::stats`](crate::Options::stats) asks
/// for it. It displays as a few lines.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// Wall time.
    pub seconds: f64,
    /// The most memory that the search's tables held at once.
    pub peak_bytes: usize,
    /// The main methods that ran, in the order of their first use.
    pub methods: Vec<&'static str>,
    /// The states entered in visited tables. This and the next two are `None` if no method that
    /// ran keeps such a table: the others work on paths, or on whole sets of states at once.
    pub stored: Option<u64>,
    /// The states whose successors were asked for.
    pub expanded: Option<u64>,
    /// Their successors, repeats included.
    pub generated: Option<u64>,
    /// Under the breadth-first engines, the states at each distance from the start. A layer that
    /// was not finished or not stored is left out. The cases of a contest's input are added up.
    pub forward_layers: Vec<u64>,
    /// The same from the goal, under the bidirectional engine.
    pub backward_layers: Vec<u64>,
    /// The moves from the start and from the goal to where the sides met, if there was one search.
    pub met_at: Option<[u32; 2]>,
}

impl Stats {
    pub(crate) fn of(budget: &Budget) -> Self {
        let work = budget.work();
        let met_at = work.meeting.filter(|_| work.layered_searches() == 1);
        let Work { methods, states, layers: [forward_layers, backward_layers], .. } = work;
        Self {
            seconds: budget.elapsed().as_secs_f64(),
            peak_bytes: budget.peak_bytes(),
            methods,
            stored: states.map(|it| it.stored),
            expanded: states.map(|it| it.expanded),
            generated: states.map(|it| it.generated),
            forward_layers,
            backward_layers,
            met_at,
        }
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (milliseconds, megabytes) = (self.seconds * 1e3, self.peak_bytes as f64 / 1e6);
        write!(out, "time: {milliseconds:.3} ms\ntables: {megabytes:.2} MB\nmethods: ")?;
        if self.methods.is_empty() {
            return write!(out, "none; no search was needed");
        }
        write!(out, "{}\nstates: ", self.methods.join(", "))?;
        let (Some(stored), Some(expanded), Some(generated)) =
            (self.stored, self.expanded, self.generated)
        else {
            return write!(out, "not counted; these methods keep no table of all that they visit");
        };
        write!(out, "{stored} stored, {expanded} expanded, {generated} generated")?;
        for (end, layers) in [("start", &self.forward_layers), ("goal", &self.backward_layers)] {
            if !layers.is_empty() {
                write!(out, "\nlayers from the {end}:")?;
                layers.iter().try_for_each(|size| write!(out, " {size}"))?;
            }
        }
        self.met_at.map_or(Ok(()), |[forward, backward]| {
            write!(out, "\nmet: at depth {forward} from the start and {backward} from the goal")
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::fleet::{self, Rules, testing::drawn};
    use crate::{Engine, Options};

    #[test]
    fn the_figures_are_those_of_the_search_and_leave_solutions_equal() {
        let instance = drawn("a.....A", Rules::default());
        let stats = |engine| {
            let options = Options::default().with_engine(engine);
            let counted = fleet::solve(&instance, &Options { stats: true, ..options.clone() });
            assert_eq!(counted, fleet::solve(&instance, &options));
            counted.stats.unwrap()
        };
        let (one_way, two_way) = (stats(Engine::Bfs), stats(Engine::Bidirectional));
        assert_eq!((&one_way.forward_layers[..], one_way.expanded), (&[1; 6][..], Some(6)));
        assert_eq!((&one_way.backward_layers[..], one_way.met_at), (&[][..], Some([6, 0])));
        assert_eq!(two_way.met_at.map(|[forward, backward]| forward + backward), Some(6));
        assert_eq!(two_way.forward_layers.len() + two_way.backward_layers.len(), 7);
        assert_eq!(stats(Engine::Astar).methods, ["A*"]);
        assert!(stats(Engine::Deepening).expanded >= Some(6));
        assert!(
            stats(Engine::Auto).to_string().contains("prioritised planning\nstates: not counted")
        );
    }
}
