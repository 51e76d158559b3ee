//! Paths on a ROS map as a table of waypoints, for a robot's controller or a spreadsheet.

use std::io::{self, Write};

use crate::fleet::{Instance, Plan};
use crate::formats::Frame;
use crate::formats::spreadsheet::as_text;

/// Writes a row for each agent and step up to its last arrival, with the centre of its cell.
pub fn write(instance: &Instance, plan: &Plan, frame: &Frame, out: impl Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(["name", "step", "x_m", "y_m"])?;
    for (agent, path) in plan.paths().iter().enumerate() {
        let name = as_text(&instance.name(agent));
        for (step, &cell) in path.iter().enumerate() {
            writer.serialize((&name, step, frame.to_metres(cell)))?;
        }
    }
    writer.flush()
}
