//! The two-way driver and its stopping rule.
//!
//! While the two sides hold whole layers to depths `a` and `b` and share no state, no plan has
//! `a + b` moves or fewer. So the first state that the next layer of one side shares with the other
//! lies on a plan of exactly `a + b + 1` moves, and that plan is a shortest one.

use crate::{Budget, Length, Outcome, Stop};

/// One of the two directions of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// From the start, along the moves.
    Forward,
    /// From the goal, against the moves.
    Backward,
}

impl Side {
    /// The other side.
    #[must_use]
    pub fn opposite(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

/// Two breadth-first searches, however their layers are stored and expanded. Each begins as the
/// layer of its own end alone.
pub trait Frontiers {
    /// What a meeting yields.
    type Plan: Length;

    /// The plan of no moves, if the start is a goal.
    fn already_met(&self) -> Option<Self::Plan>;

    /// A measure of the work in growing `side`, such as the size of its outermost layer. It must be
    /// 0 only when that layer is empty, and is `usize::MAX` for a side that is never to grow.
    fn size(&self, side: Side) -> usize;

    /// Adds one whole layer to `side`, or returns a plan through a state of that layer which the
    /// other side has reached. Nothing more will be asked after the `last` layer, so it need not be
    /// stored. A long expansion should poll `budget`.
    fn grow(&mut self, side: Side, last: bool, budget: &Budget)
    -> Result<Option<Self::Plan>, Stop>;
}

/// Grows the smaller of two frontiers until they meet, one runs dry or the budget ends.
///
/// # Panics
///
/// If a plan is shorter than the layers grown so far allow, which means that `frontiers` missed an
/// earlier meeting.
pub fn meet<F: Frontiers>(frontiers: &mut F, budget: &Budget) -> Outcome<F::Plan> {
    if let Some(plan) = frontiers.already_met() {
        return Outcome::from_bounds(Some(plan), 0, None);
    }
    let (mut lower_bound, mut depths) = (1, [0, 0]);
    let record_layer = |frontiers: &F, side, depth| match frontiers.size(side) {
        0 | usize::MAX => {}
        size => budget.record(|work| work.add_layer(side, depth, size)),
    };
    record_layer(frontiers, Side::Forward, 0);
    record_layer(frontiers, Side::Backward, 0);
    loop {
        budget.report(lower_bound, None);
        let (forward, backward) = (frontiers.size(Side::Forward), frontiers.size(Side::Backward));
        if forward == 0 || backward == 0 {
            return Outcome::Unsolvable;
        }
        let side = if forward <= backward { Side::Forward } else { Side::Backward };
        let last = budget.depth() == Some(lower_bound);
        depths[side as usize] += 1;
        match budget.allow(lower_bound).and_then(|()| frontiers.grow(side, last, budget)) {
            Ok(None) if last => {}
            Ok(None) => record_layer(frontiers, side, depths[side as usize]),
            Ok(plan) => {
                budget.record(|work| work.meeting = Some(depths));
                return Outcome::from_bounds(plan, lower_bound, None);
            }
            Err(stop) => return Outcome::from_bounds(None, lower_bound, Some(stop)),
        }
        lower_bound += 1;
    }
}
