//! The ban on rotations: no ring of agents all move at once, each into the next one's cell.

use foldhash::HashMap;

use super::{Fault, blame};
use crate::Cell;
use crate::fleet::Instance;

/// Finds the first ring on `paths`, which must be free of meetings.
pub fn check_rings(instance: &Instance, paths: &[&[Cell]]) -> Result<(), Fault> {
    let (mut under_way, mut leaving) = (Vec::from_iter(0..paths.len()), HashMap::default());
    let longest = paths.iter().map(|path| path.len()).max().unwrap_or(0);
    for step in (1..longest).take_while(|_| !instance.rules().rotations) {
        under_way.retain(|&agent| step < paths[agent].len());
        let movers = || under_way.iter().filter(|&&it| paths[it][step - 1] != paths[it][step]);
        leaving.extend(movers().map(|&agent| (paths[agent][step - 1], agent)));
        let mut queue = Vec::new();
        for &first in movers() {
            let (origin, mut cell) = (paths[first][step - 1], paths[first][step - 1]);
            // A queue is taken out as it is followed, so each move is looked at once.
            while let Some(agent) = leaving.remove(&cell) {
                queue.push(agent);
                cell = paths[agent][step];
            }
            if cell == origin && !queue.is_empty() {
                let to = paths[first][step];
                let deed = format!("rotates into {to} in a ring of {} agents", queue.len());
                return Err(blame(instance, step, &queue, to, deed));
            }
            queue.clear();
        }
    }
    Ok(())
}
