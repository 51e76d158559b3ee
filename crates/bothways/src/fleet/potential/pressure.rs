//! A price on the place of a blank, which keeps a short search from spending it on a quick gain.
//!
//! A blank that runs to the rim draws agents inwards and lowers the potential, but loses as much on its
//! way back, so it stays there. Only what it gains round a loop lasts. The *pressure* cancels the rest.
//! It is the field whose differences best match the gains along the edges, which solves a Poisson equation.

use super::run::{Halt, Run};

/// Successive over-relaxation converges several times as fast as Gauss-Seidel with this factor.
const OVER_RELAXATION: f32 = 1.7;
/// The sweeps that find the field, and those that follow its changes.
const FIRST_SWEEPS: usize = 200;
const LATER_SWEEPS: usize = 10;
/// The share of the gains that is cancelled. What is left draws a blank back along its own trail.
const SHARE: f32 = 0.85;

/// Brings `pressure`, which is empty at first, up to date.
pub fn relax(pressure: &mut Vec<f32>, run: &mut Run) -> Result<(), Halt> {
    let neighbours = &run.board.neighbours;
    let sweeps = if pressure.is_empty() { FIRST_SWEEPS } else { LATER_SWEEPS };
    pressure.resize(neighbours.len(), 0.0);
    let source = |(place, around): (usize, &Vec<usize>)| {
        let rises = around.iter().map(|&next| run.rise(next, place) - run.rise(place, next));
        SHARE * rises.sum::<i32>() as f32 / 2.0
    };
    let sources: Vec<_> = neighbours.iter().enumerate().map(source).collect();
    for _ in 0..sweeps {
        run.spend(neighbours.len())?;
        for (place, around) in
            neighbours.iter().enumerate().filter(|(_, around)| !around.is_empty())
        {
            let sum = sources[place] + around.iter().map(|&next| pressure[next]).sum::<f32>();
            pressure[place] += OVER_RELAXATION * (sum / around.len() as f32 - pressure[place]);
        }
    }
    Ok(())
}
