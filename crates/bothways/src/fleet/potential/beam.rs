//! Beam search for the walk of one blank. It may pass through other blanks, which moves no agent.

use bothways_search::Charge;
use foldhash::HashSet;

use super::board::{Board, Token};
use super::run::{Halt, Run};

/// An agent advances a step for every five of the blank, which has to get round it.
const SLIDES_PER_STEP: u32 = 5;
/// The score of a slide that the target still needs. It outweighs the agents that the blank disturbs.
const PULL: f32 = 3.0;
/// A search goes on for this many layers after its first success, for a tidier one.
const EXTRA_LAYERS: usize = 4;

/// The work of a node: weighing its children, and copying its board.
pub fn node_work(places: usize) -> u64 {
    12 + places as u64 / 100
}

/// What a walk should do. Tables of tokens have no entry for a blank.
pub struct Aim<'a> {
    /// How much each token's potential counts. Those that do not count are not told apart.
    pub weights: &'a [f32],
    /// By place, or empty for none.
    pub pressure: &'a [f32],
    /// The tokens that must be on their goals when it ends, or empty for none.
    pub settled: &'a [bool],
    /// A token that must be on its goal too, with its place.
    pub target: Option<(Token, usize)>,
    /// The score of a step spent waiting for another blank, and of one spent walking.
    pub wait_cost: f32,
    pub slide_cost: f32,
    pub depth: usize,
    pub width: usize,
}

#[derive(Clone, Copy)]
struct Node {
    score: f32,
    hash: u64,
    parent: u32,
    clock: u32,
    blank: u16,
    /// The place of the target.
    target: u16,
    /// How many of the tokens that must end on their goals are elsewhere.
    astray: u16,
}

pub struct Beam {
    /// Random factors for each token and each place. A board's hash is the sum of their products.
    keys: Vec<[u64; 2]>,
    nodes: Vec<Node>,
    seen: HashSet<u64>,
    /// The boards of the last layer and of the next, end to end.
    boards: [Vec<Token>; 2],
    memory: Charge,
}

impl Beam {
    pub fn new(run: &mut Run) -> Result<Self, Halt> {
        let keys = run.tokens.iter().map(|_| [run.rng.u64(..) | 1, run.rng.u64(..)]).collect();
        let (nodes, seen, boards) = Default::default();
        Ok(Self { keys, nodes, seen, boards, memory: run.budget.charge(0)? })
    }

    /// The score and the places of the best walk from `blank` that meets the `aim`.
    pub fn search(
        &mut self,
        run: &mut Run,
        blank: usize,
        aim: &Aim,
    ) -> Result<Option<(f32, Vec<usize>)>, Halt> {
        let places = run.board.len();
        // A node has up to three children in `seen`, and both tables may be half empty.
        let node_bytes = 2 * (size_of::<Node>() + 3 * size_of::<u64>());
        self.memory
            .resize(aim.width * (2 * size_of_val(&run.tokens[..]) + aim.depth * node_bytes))?;
        let (target, astray) = aim.target.map_or((0, 0), |(_, place)| (place as u16, 1));
        let (clock, blank) = (run.clocks[blank], blank as u16);
        self.nodes.clear();
        self.nodes.push(Node { score: 0.0, hash: 0, parent: 0, clock, blank, target, astray });
        self.seen.clear();
        self.boards[0].clone_from(&run.tokens);
        let (mut layer, mut layers_left, mut best) = (0..1, aim.depth, None::<usize>);
        while layers_left > 0 && !layer.is_empty() {
            layers_left -= 1;
            run.spend(layer.len() * node_work(places) as usize)?;
            layer.clone().for_each(|parent| self.expand(run, aim, parent, parent - layer.start));
            if self.nodes.len() > layer.end + aim.width {
                let by_score = |one: &Node, other: &Node| one.score.total_cmp(&other.score);
                self.nodes[layer.end..].select_nth_unstable_by(aim.width, by_score);
                self.nodes.truncate(layer.end + aim.width);
            }
            let [last, next] = &mut self.boards;
            next.clear();
            for (index, node) in self.nodes.iter().enumerate().skip(layer.end) {
                let (parent, start) = (node.parent as usize, next.len());
                next.extend_from_slice(&last[(parent - layer.start) * places..][..places]);
                next[start..].swap(node.blank.into(), self.nodes[parent].blank.into());
                if node.astray == 0 && best.is_none_or(|best| node.score < self.nodes[best].score) {
                    best = Some(index);
                    if aim.target.is_some() {
                        layers_left = layers_left.min(EXTRA_LAYERS);
                    }
                }
            }
            self.boards.swap(0, 1);
            layer = layer.end..self.nodes.len();
        }
        Ok(best.map(|best| (self.nodes[best].score, self.walk_to(best))))
    }

    /// Adds the children that are new. The parent's board is at `slot` in its layer.
    #[inline]
    fn expand(&mut self, run: &Run, aim: &Aim, parent: usize, slot: usize) {
        let (board, node) = (run.board, self.nodes[parent]);
        let (tokens, to) = (&self.boards[0][slot * board.len()..], usize::from(node.blank));
        let behind = usize::from(self.nodes[node.parent as usize].blank);
        let pressure = |place: usize| aim.pressure.get(place).copied().unwrap_or(0.0);
        let base =
            node.score + aim.slide_cost - pressure(to) - pull(board, aim, to, node.target.into());
        for &from in board.neighbours[to].iter().filter(|&&from| from != behind) {
            let (token, goal) = (tokens[from], usize::from(tokens[from]));
            let weight = aim.weights.get(goal).copied().unwrap_or(0.0);
            let key = if weight > 0.0 { self.keys[goal][0] } else { 1 };
            let shift = self.keys[to][1].wrapping_sub(self.keys[from][1]);
            let hash = node.hash.wrapping_add(key.wrapping_mul(shift));
            if !self.seen.insert(hash) {
                continue;
            }
            let is_target = aim.target.is_some_and(|(target, _)| token == target);
            let target = if is_target { to } else { node.target.into() };
            let is_bound = is_target || aim.settled.get(goal) == Some(&true);
            let wait = run.clocks[from].saturating_sub(node.clock);
            let rise = weight * board.rise(token, from, to) as f32 + aim.wait_cost * wait as f32;
            self.nodes.push(Node {
                score: base + rise + pressure(from) + pull(board, aim, from, target),
                hash,
                parent: parent as u32,
                clock: node.clock + wait + 1,
                blank: from as u16,
                target: target as u16,
                astray: node.astray + u16::from(is_bound && from == goal)
                    - u16::from(is_bound && to == goal),
            });
        }
    }

    fn walk_to(&self, last: usize) -> Vec<usize> {
        let parent = |&index: &usize| (index > 0).then(|| self.nodes[index].parent as usize);
        let back = std::iter::successors(Some(last), parent);
        let mut walk: Vec<_> = back.map(|index| self.nodes[index].blank.into()).collect();
        walk.reverse();
        walk
    }
}

/// About how many slides take a `token` from its `place` to its goal.
#[inline]
pub fn slides_needed(board: &Board, blank: usize, (token, place): (Token, usize)) -> u32 {
    let approach = board.ahead(place, token.into()).map(|next| board.distance(next, blank)).min();
    approach.map_or(0, |steps| steps + 2 + SLIDES_PER_STEP * board.distance(token.into(), place))
}

#[inline]
fn pull(board: &Board, aim: &Aim, blank: usize, place: usize) -> f32 {
    aim.target.map_or(0.0, |(token, _)| PULL * slides_needed(board, blank, (token, place)) as f32)
}
