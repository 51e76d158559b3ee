//! How long pieces spend on each cell. `page/scene.js` counts alike, which keeps pages small.

use super::Scene;

impl Scene<'_> {
    /// For each cell of the board, row by row, the steps that agents spend on it before their last
    /// arrival, waits included. A hop puzzle counts in moves, so a landing within a chain of jumps
    /// counts for nothing. These are the numbers that the page shows.
    ///
    /// ```
    /// use bothways::render::Scene;
    /// use bothways::{Options, Report, fleet, formats};
    ///
    /// let instance = formats::maze::parse("a.A.", fleet::Rules::default())?;
    /// let solution = fleet::solve(&instance, &Options::default());
    /// let report = Report::Fleet(instance, solution);
    /// assert_eq!(Scene::new(&report, "").congestion(), [1, 1, 0, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn congestion(&self) -> Vec<u32> {
        let mut counts = vec![0; self.grid.area()];
        for track in &self.tracks {
            let under_way = &track.path[..track.path.len() - 1];
            let cells = self.step_ends.iter().map_while(|&tick| under_way.get(tick as usize));
            for &cell in cells.filter(|&&cell| self.grid.contains(cell)) {
                counts[self.grid.index(cell)] += 1;
            }
        }
        counts
    }
}
