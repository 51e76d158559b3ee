//! Brings all agents home by slides into blanks, which every set of rules allows.
//!
//! First the blanks take turns at the walks that lower the potential most. That leaves small faults all
//! over the board, too far apart for a short search. So goals are then *settled* from the rim inwards,
//! which sweeps the faults and the blanks to the centre. From there the blanks walk to where they must end.

use std::ops::RangeInclusive;

use super::beam::{Aim, Beam, slides_needed};
use super::board::{BLANK, Token};
use super::pressure;
use super::run::{Halt, Run};

/// A blank looks this far ahead, and makes only the first few of those slides.
const LOOKAHEAD: usize = 40;
const SLIDES_MADE: RangeInclusive<usize> = 6..=12;
/// Settling starts at this potential for each place, or after as many turns of each blank without a gain.
const NEARLY_HOME: RangeInclusive<i64> = 1..=3;
const IDLE_TURNS: usize = 4;
/// The pressure is brought up to date this often while each blank has one turn.
const UPDATES_PER_ROUND: usize = 4;
/// A wait costs this share of what a slide has lately gained, which is averaged at this rate.
const WAIT_SHARE: f32 = 0.5;
const AVERAGING: f32 = 0.1;
/// The weight of the agents whose goals are settled or can be next.
const RIM_WEIGHT: f32 = 2.0;
/// In the choice of a blank and a goal, a step of distance counts as this many of time.
const STEPS_PER_DISTANCE: i64 = 3;
/// The layers that a search may take beyond the estimate.
const SPARE_LAYERS: usize = 20;
/// The searches that heed only settled agents: their weight, and the factor on width and spare layers.
const RETRIES: [(f32, usize); 2] = [(12.0, 4), (2.0, 16)];

/// Brings every agent home, but for those that it has to [`abandon`].
pub fn finish(run: &mut Run, width: usize) -> Result<(), Halt> {
    if run.potential() == 0 {
        return run.spend(0);
    }
    run.blanks().next().ok_or(Halt::Stuck)?;
    let order = from_the_centre(run)?;
    let dispersal = gather_goals(run, &order);
    let mut beam = Beam::new(run)?;
    approach(run, &mut beam, width)?;
    settle(run, &mut beam, &order, width)?;
    dispersal.into_iter().rev().for_each(|[from, to]| run.slide(from, to));
    run.spend(0)
}

fn from_the_centre(run: &mut Run) -> Result<Vec<usize>, Halt> {
    let board = run.board;
    let mut order = Vec::from_iter(0..board.len());
    run.spend(board.len() * board.len() / 10)?;
    let remoteness = |&from: &usize| order.iter().map(|&to| board.distance(from, to)).sum::<u32>();
    let centre = order.iter().copied().min_by_key(remoteness).ok_or(Halt::Stuck)?;
    order.sort_by_key(|&place| board.distance(centre, place));
    Ok(order)
}

/// Shifts the goals so that the first places in `order` are nobody's. Returns the slides that undo
/// this, last first.
fn gather_goals(run: &mut Run, order: &[usize]) -> Vec<[usize; 2]> {
    let board = run.board;
    let mut owners = vec![BLANK; board.len()];
    run.tokens
        .iter()
        .filter(|&&token| token != BLANK)
        .for_each(|&token| owners[usize::from(token)] = token);
    let mut slides = Vec::new();
    for (index, &inner) in order.iter().enumerate().take(run.blanks().count()) {
        let unowned = order[index..].iter().copied().filter(|&place| owners[place] == BLANK);
        let outer = unowned.min_by_key(|&place| board.distance(inner, place)).unwrap_or(inner);
        let straightest = |&next: &usize| board.potential(outer as Token, next);
        let onward = |&place: &usize| board.ahead(place, outer).min_by_key(straightest);
        let path: Vec<_> = std::iter::successors(Some(inner), onward).collect();
        // Each unowned place on the path moves back to where the one before it was.
        let mut start = 0;
        for end in 1..path.len() {
            if owners[path[end]] == BLANK {
                for &[near, far] in path[start..=end].array_windows().rev() {
                    owners.swap(near, far);
                    slides.push([far, near]);
                }
                start = end;
            }
        }
    }
    let mut shifted = vec![BLANK; board.len()];
    for (&owner, goal) in owners.iter().zip(0..).filter(|&(&owner, _)| owner != BLANK) {
        shifted[usize::from(owner)] = goal;
    }
    run.tokens
        .iter_mut()
        .filter(|token| **token != BLANK)
        .for_each(|token| *token = shifted[usize::from(*token)]);
    slides
}

/// Brings the agents near their goals. The blank that is furthest behind in time goes next.
fn approach(run: &mut Run, beam: &mut Beam, width: usize) -> Result<(), Halt> {
    let (places, blanks) = (run.board.len(), run.blanks().count());
    let (weights, mut pressure) = (vec![1.0; places], Vec::new());
    let enough = run.rng.i64(NEARLY_HOME) * places as i64;
    let (mut potential, mut gain) = (run.potential(), 1.0);
    let (mut lowest, mut turn, mut lowest_turn) = (potential, 0, 0);
    while potential > enough && turn - lowest_turn < IDLE_TURNS * (blanks + 1) {
        if turn % blanks.div_ceil(UPDATES_PER_ROUND) == 0 {
            pressure::relax(&mut pressure, run)?;
        }
        run.spend(places / 10)?;
        let blank = run.blanks().min_by_key(|&place| run.clocks[place]).ok_or(Halt::Stuck)?;
        let aim = Aim {
            weights: &weights,
            pressure: &pressure,
            settled: &[],
            target: None,
            wait_cost: WAIT_SHARE * gain,
            slide_cost: 0.0,
            depth: LOOKAHEAD,
            width,
        };
        let (score, walk) = beam.search(run, blank, &aim)?.ok_or(Halt::Stuck)?;
        gain += AVERAGING * (f32::max(-score, 0.0) / LOOKAHEAD as f32 - gain);
        for &[to, from] in walk.array_windows().take(run.rng.usize(SLIDES_MADE)) {
            potential += i64::from(run.rise(from, to));
            run.slide(from, to);
        }
        turn += 1;
        if potential < lowest {
            (lowest, lowest_turn) = (potential, turn);
        }
    }
    Ok(())
}

/// Settles the goals against `order`. Each round brings one agent home, or a step nearer.
fn settle(run: &mut Run, beam: &mut Beam, order: &[usize], width: usize) -> Result<(), Halt> {
    let board = run.board;
    let (centre, goals) = (order[0], &order[run.blanks().count()..]);
    let mut settled = vec![false; board.len()];
    loop {
        let (rim, blanks) =
            (advance_rim(run, centre, goals, &mut settled), Vec::from_iter(run.blanks()));
        run.spend(board.len() + rim.len() * blanks.len() / 2)?;
        let pairs = blanks.iter().flat_map(|&blank| rim.iter().map(move |&goal| (blank, goal)));
        let lateness = |&(blank, goal): &(usize, usize)| {
            let [near, outer] = [blank, centre].map(|place| i64::from(board.distance(goal, place)));
            i64::from(run.clocks[blank]) + STEPS_PER_DISTANCE * (near - outer)
        };
        let Some((blank, goal)) = pairs.min_by_key(lateness) else { return Ok(()) };
        let token = goal as Token;
        let place = run.tokens.iter().position(|&other| other == token).ok_or(Halt::Stuck)?;
        let mut weights: Vec<_> =
            settled.iter().map(|&is| if is { RIM_WEIGHT } else { 1.0 }).collect();
        rim.iter().for_each(|&goal| weights[goal] = RIM_WEIGHT);
        let aim = Aim {
            weights: &weights,
            pressure: &[],
            settled: &settled,
            target: Some((token, place)),
            wait_cost: 1.0,
            slide_cost: 1.0,
            depth: slides_needed(board, blank, (token, place)) as usize + SPARE_LAYERS,
            width,
        };
        if let Some(walk) = bring_home(run, beam, blank, &aim)? {
            walk.array_windows().for_each(|&[to, from]| run.slide(from, to));
        } else if let Some(next) = board.ahead(place, goal).find(|&next| run.tokens[next] == BLANK)
        {
            // One blank cannot move an agent that other blanks hem in.
            run.slide(place, next);
        } else {
            abandon(run, goal, place, centre)?;
        }
    }
}

/// Has the agent nearest to a `goal` stand in for its owner on `place`, which takes that agent's goal.
fn abandon(run: &mut Run, goal: usize, place: usize, centre: usize) -> Result<(), Halt> {
    let board = run.board;
    let inwards = std::iter::successors(Some(goal), |&outer| board.ahead(outer, centre).next());
    let mut path: Vec<_> = inwards.collect();
    let nearest = path.iter().position(|&place| run.tokens[place] != BLANK).ok_or(Halt::Stuck)?;
    path.truncate(nearest + 1);
    run.tokens.swap(path[nearest], place);
    path.array_windows().rev().for_each(|&[to, from]| run.slide(from, to));
    Ok(())
}

/// Settles each goal that has its agent and no unsettled neighbour further out. Returns the *rim*: those
/// that lack only their agents.
fn advance_rim(run: &Run, centre: usize, goals: &[usize], settled: &mut [bool]) -> Vec<usize> {
    let (board, mut rim) = (run.board, Vec::new());
    for &goal in goals.iter().rev() {
        let is_inner = |next| board.distance(centre, next) < board.distance(centre, goal);
        if !settled[goal]
            && board.neighbours[goal].iter().all(|&next| settled[next] || is_inner(next))
        {
            settled[goal] = usize::from(run.tokens[goal]) == goal;
            rim.extend((!settled[goal]).then_some(goal));
        }
    }
    rim
}

/// A goal in a dead end is reached only by moving settled agents and putting them back, and easier gains
/// crowd that out of a beam. So later tries ignore the agents that are not settled.
fn bring_home(
    run: &mut Run,
    beam: &mut Beam,
    blank: usize,
    aim: &Aim,
) -> Result<Option<Vec<usize>>, Halt> {
    let mut found = beam.search(run, blank, aim)?;
    for (weight, factor) in RETRIES {
        if found.is_none() {
            let mut weights: Vec<_> =
                aim.settled.iter().map(|&is| if is { weight } else { 0.0 }).collect();
            aim.target.inspect(|&(token, _)| weights[usize::from(token)] = 1.0);
            let (depth, width) = (aim.depth + SPARE_LAYERS * factor, aim.width * factor);
            found = beam.search(
                run,
                blank,
                &Aim { weights: &weights, wait_cost: 0.0, depth, width, ..*aim },
            )?;
        }
    }
    Ok(found.map(|(_, walk)| walk))
}
