//! An earlier plan, and which part of it is left for each agent.

use std::cmp::Reverse;
use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use crate::fleet::{Agent, Instance, Plan};
use crate::{Cell, Grid};

/// A floor may have had cells closed since a plan was made. It is another floor if they are more than
/// a few, and more than this part of those that the plan visits.
const FEW_CELLS: usize = 8;
const CLOSED_DIVISOR: usize = 10;

/// An earlier plan for [`replan`](super::replan) to start from. Its agents may since have moved along
/// their paths, been held up, been given new jobs or left, and others may have joined.
///
/// An agent takes the path that has its name. Without one, it takes a path that ends on its goal, or
/// else one that begins on its start.
#[derive(Clone, Debug)]
pub struct Initial {
    plan: Plan,
    names: Vec<Option<String>>,
    size: Option<[u32; 2]>,
}

/// Why an earlier plan cannot be for this floor.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the initial plan is for another floor: {0}")]
pub struct OtherFloor(String);

impl From<Plan> for Initial {
    fn from(plan: Plan) -> Self {
        Self::new(plan)
    }
}

impl Initial {
    /// Paths without names.
    pub fn new(plan: Plan) -> Self {
        Self { plan, names: Vec::new(), size: None }
    }

    /// The same paths, with a name for each in turn.
    #[must_use]
    pub fn named(self, names: impl IntoIterator<Item = Option<String>>) -> Self {
        Self { names: names.into_iter().collect(), ..self }
    }

    /// The same paths, with the names and the floor of the instance that they were planned for.
    #[must_use]
    pub fn made_for(self, instance: &Instance) -> Self {
        let names = instance.agents().iter().map(|agent| agent.name.clone());
        Self { size: Some(sides(instance.grid())), ..self.named(names) }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.plan.paths().is_empty()
    }

    /// For each agent, the rest of its path from where it stands, or an empty path.
    pub(super) fn remainder(&self, instance: &Instance) -> Result<Plan, OtherFloor> {
        self.check_floor(instance.grid()).map_err(OtherFloor)?;
        let starts = instance.agents().iter().map(|agent| agent.start);
        let placed = Vec::from_iter(self.paths_of(instance.agents()).into_iter().zip(starts));
        let now = likeliest_step(&placed);
        let rest = |&(path, start): &(&[Cell], Cell)| {
            match steps_on(path, start).min_by_key(|step| step.abs_diff(now)) {
                Some(step) => path[step..].to_vec(),
                None if path.is_empty() => Vec::new(),
                // It may be a move short of where its path begins.
                None => [&[start], path].concat(),
            }
        };
        Ok(Plan::new(placed.iter().map(rest).collect()))
    }

    fn check_floor(&self, grid: &Grid) -> Result<(), String> {
        let [width, height] = sides(grid);
        if let Some([across, down]) = self.size.filter(|&size| size != [width, height]) {
            return Err(format!("its map is {across} x {down}, not {width} x {height}"));
        }
        let cells = || self.plan.paths().iter().flatten().copied();
        let Some(first) = cells().find(|&cell| !grid.is_free(cell)) else { return Ok(()) };
        if let Some(cell) = cells().find(|&cell| !grid.contains(cell)) {
            return Err(format!("it visits {cell}, off the {width} x {height} map"));
        }
        let visited = HashSet::from_iter(cells());
        let (all, walls) = (visited.len(), visited.iter().filter(|&&it| !grid.is_free(it)).count());
        if walls > FEW_CELLS.max(all / CLOSED_DIVISOR) {
            return Err(format!(
                "{walls} of the {all} cells that it visits are walls, as is {first}"
            ));
        }
        Ok(())
    }

    fn paths_of(&self, agents: &[Agent]) -> Vec<&[Cell]> {
        let paths = self.plan.paths();
        let (first, last) = (|it: usize| paths[it].first(), |it: usize| paths[it].last());
        let mut pairs = Pairs { agents, path_of: vec![None; agents.len()], paths: paths.len() };
        pairs.join(|agent| agent.name.as_ref(), |it| self.names.get(it)?.as_ref());
        pairs.join(
            |agent| Some((agent.start, agent.goal.cell()?)),
            |it| Some((*first(it)?, *last(it)?)),
        );
        // The goal says more than the start, since a late agent stands where its follower should.
        pairs.join(|agent| agent.goal.cell(), |it| last(it).copied());
        pairs.join(|agent| Some(agent.start), |it| first(it).copied());
        pairs.path_of.iter().map(|path| path.map_or(&[][..], |it| &paths[it])).collect()
    }
}

/// Agents, and the paths that they have taken so far.
struct Pairs<'a> {
    agents: &'a [Agent],
    path_of: Vec<Option<usize>>,
    paths: usize,
}

impl<'a> Pairs<'a> {
    /// Pairs the agents and paths that are left and have the same key.
    fn join<Key: Hash + Eq>(
        &mut self,
        of_agent: impl Fn(&'a Agent) -> Option<Key>,
        of_path: impl Fn(usize) -> Option<Key>,
    ) {
        let taken = HashSet::from_iter(self.path_of.iter().flatten().copied());
        let left = (0..self.paths).filter(|path| !taken.contains(path));
        let mut left = HashMap::from_iter(left.filter_map(|path| Some((of_path(path)?, path))));
        for (agent, path) in self.agents.iter().zip(&mut self.path_of) {
            *path = path.or_else(|| left.remove(&of_agent(agent)?));
        }
    }
}

/// The first of the steps at which most paths are on their agents' starts. An agent that waits there,
/// or comes by twice, is taken to keep time with the rest.
fn likeliest_step(placed: &[(&[Cell], Cell)]) -> usize {
    let mut votes = vec![0_u32; placed.iter().map(|(path, _)| path.len()).max().unwrap_or(0)];
    let steps = placed.iter().flat_map(|&(path, start)| steps_on(path, start));
    steps.for_each(|step| votes[step] += 1);
    (0..votes.len()).min_by_key(|&step| Reverse(votes[step])).unwrap_or(0)
}

fn steps_on(path: &[Cell], cell: Cell) -> impl Iterator<Item = usize> {
    (0..path.len()).filter(move |&step| path[step] == cell)
}

fn sides(grid: &Grid) -> [u32; 2] {
    [grid.width(), grid.height()]
}
