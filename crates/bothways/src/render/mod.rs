//! Pictures of results: a page to explore, a still for papers and an animation for slides.
//!
//! Every kind of result first becomes a [`Scene`], so a writer knows neither fleets nor hop
//! puzzles. The page draws the scene with its own script, whose sources are in `page/`. The still
//! and the animation share one list of shapes.

mod figure;
mod gif;
mod html;
mod ink;
mod look;
mod scene;
mod svg;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

pub use scene::Scene;

/// A way to draw a [`Scene`].
///
/// ```
/// use bothways::render::{Picture, Scene};
/// use bothways::{Options, Report, fleet, formats};
///
/// let instance = formats::maze::parse("a..A", fleet::Rules::default())?;
/// let solution = fleet::solve(&instance, &Options::default());
/// let report = Report::Fleet(instance, solution);
///
/// let mut still = Vec::new();
/// Picture::Svg.write(&Scene::new(&report, "A corridor"), &mut still)?;
/// assert!(String::from_utf8(still)?.contains("3 steps, and no plan is shorter"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picture {
    /// A page that plays the plan, and needs no other file and no network.
    Html,
    /// A still, with a disc for each start, a square for each goal and a line for each path.
    /// An invalid plan's agents stand where they are at the fault.
    Svg,
    /// A looping animation. That of an invalid plan ends at the fault.
    Gif,
}

impl Picture {
    /// Draws `scene`. An animation's frames are shared among the threads of the current rayon pool.
    ///
    /// # Errors
    ///
    /// When `out` fails.
    pub fn write(self, scene: &Scene, out: impl Write) -> io::Result<()> {
        match self {
            Self::Html => html::write(scene, out),
            Self::Svg => svg::write(scene, out),
            Self::Gif => gif::write(scene, out),
        }
    }
}
