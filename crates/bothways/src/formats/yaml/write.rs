//! Writes instances, with only libMultiRobotPlanning's own keys wherever those suffice.

use std::io::{self, Write};

use super::syntax::scalar;
use crate::fleet::{Goal, Instance};
use crate::formats::jobs::SharedLists;
use crate::formats::names::name_or_number;
use crate::formats::pattern::Pattern;
use crate::formats::rows;
use crate::{Cell, Grid};

/// Writes an instance. A list of goals is spelt out once, and is an alias after that.
pub fn write_instance(instance: &Instance, out: impl Write) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    write_map(instance.grid(), &mut out)?;
    writeln!(out, "agents:")?;
    let (lists, mut spelt) = (SharedLists::of(instance.agents()).of_agent, 0);
    for (index, agent) in instance.agents().iter().enumerate() {
        writeln!(out, "  - name: {}", scalar(&name_or_number(agent.name.as_deref(), index)))?;
        writeln!(out, "    start: {}", pair(&agent.start))?;
        if !agent.via.is_empty() {
            writeln!(out, "    via: {}", pairs(&agent.via))?;
        }
        match (&agent.goal, lists[index]) {
            (Goal::At(goal), _) => writeln!(out, "    goal: {}", pair(goal)),
            (Goal::Anywhere, _) => writeln!(out, "    goal: null"),
            (Goal::Fixed, _) => writeln!(out, "    fixed: true"),
            (_, Some(list)) if list < spelt => writeln!(out, "    potentialGoals: *goals{list}"),
            (Goal::AnyOf(cells), _) => {
                spelt += 1;
                writeln!(out, "    potentialGoals: &goals{} {}", spelt - 1, pairs(cells))
            }
        }?;
    }
    out.flush()
}

fn write_map(grid: &Grid, out: &mut impl Write) -> io::Result<()> {
    if grid.has_lanes() {
        writeln!(out, "map:\n  rows:")?;
        return rows::draw(grid).iter().try_for_each(|row| writeln!(out, "    - \"{row}\""));
    }
    writeln!(out, "map:\n  dimensions: [{}, {}]", grid.width(), grid.height())?;
    let is_open = grid.rows().flatten().all(|&free| free);
    writeln!(out, "  obstacles:{}", if is_open { " []" } else { "" })?;
    for (row, y) in grid.rows().zip(0..) {
        let walls = row.iter().zip(0..).filter(|&(&free, _)| !free).map(|(_, x)| [x, y]);
        Pattern::new(["    - [", ", "], "]\n").write_each(walls, out)?;
    }
    Ok(())
}

fn pair(cell: &Cell) -> String {
    format!("[{}, {}]", cell.x, cell.y)
}

fn pairs(cells: &[Cell]) -> String {
    format!("[{}]", Vec::from_iter(cells.iter().map(pair)).join(", "))
}
