//! Agents keep their order round a ring that they cannot leave.

use foldhash::HashMap;

use super::super::moves::neighbours;
use super::{Part, Places, one_blank};
use crate::Cell;

/// Whether three agents are shut in a `ring`, and must end the other way round.
pub fn reverses(part: &Part, agents: [usize; 3], ring: &[Cell]) -> Option<bool> {
    let slid = one_blank::ends_from(part, *ring.first()?);
    let indices = HashMap::from_iter(ring.iter().copied().zip(0_usize..));
    let mut exits = Vec::new();
    for (index, &cell) in ring.iter().enumerate() {
        let beside = [1, ring.len() - 1].map(|offset| ring[(index + offset) % ring.len()]);
        let along = neighbours(&part.grid, cell).filter(|next| beside.contains(next));
        if along.count() != 2 || indices[&cell] != index {
            return None;
        }
        let off = neighbours(&part.grid, cell).filter(|next| !beside.contains(next));
        exits.extend(off.map(|next| (cell, next)));
    }
    // An exit is of no use if agents only rotate and it is on no ring, or if the one blank can only come
    // back by the cell that it left.
    let mut ways_out = HashMap::default();
    for (cell, exit) in exits {
        if indices.contains_key(&exit) || (part.blanks > 0 && slid.is_none()) {
            return None;
        }
        let (way_out, mut stack) = ((cell, slid.is_none().then_some(exit)), vec![exit]);
        while let Some(outside) = stack.pop() {
            let onward = neighbours(&part.grid, outside).filter(|next| !indices.contains_key(next));
            match ways_out.insert(outside, way_out) {
                None => stack.extend(onward),
                Some(other) if other != way_out => return None,
                Some(_) => {}
            }
        }
    }
    let sense = |places: &Places| {
        let [a, b, c] = agents.map(|agent| indices.get(&places[&agent]));
        Some((a? < b?) ^ (b? < c?) ^ (c? < a?))
    };
    let [starts, goals] = slid.as_ref().unwrap_or(&part.ends);
    Some(sense(starts)? != sense(goals)?)
}
