//! An animation of the plan.

mod palette;
mod raster;
mod screen;

use std::io::{self, Write};

use gif::{Encoder, EncodingError, Frame, Repeat};
use rayon::prelude::*;

use self::palette::{PALETTE, UNCHANGED};
use self::raster::Raster;
use self::screen::Screen;
use super::figure::Figure;
use super::scene::{Kind, Layout, Scene};

/// Hundredths of a second for each frame, for the first and for the last.
const DELAY: u16 = 6;
const FIRST_DELAY: u16 = 80;
const LAST_DELAY: u16 = 200;
/// And for the end of a hop puzzle's move, so that it can be told from a landing within a chain.
const MOVE_DELAY: u16 = 45;

/// Enough for smooth motion, at a pace at which each move can be followed.
const FRAMES_PER_TICK: u32 = 6;

/// Keeps the file small enough for a slide. A long plan plays faster to fit.
const MOST_FRAMES: u32 = 240;

pub(super) fn write(scene: &Scene, out: impl Write) -> io::Result<()> {
    let figure = Figure::new(scene);
    let frames = frames(&figure);
    let encode = || {
        let (width, height) = (figure.width as u16, figure.height as u16);
        let mut palette = PALETTE.concat();
        palette.resize(3 * (usize::from(UNCHANGED) + 1), 0);
        let mut encoder = Encoder::new(out, width, height, &palette)?;
        encoder.set_repeat(Repeat::Infinite)?;
        frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
        encoder.into_inner().map(drop)
    };
    encode().map_err(|error| match error {
        EncodingError::Io(error) => error,
        error => io::Error::other(error),
    })
}

fn frames(figure: &Figure) -> Vec<Frame<'static>> {
    let (backdrop, times) = (&backdrop(figure), times(figure.scene));
    let per_thread = times.len().div_ceil(rayon::current_num_threads());
    let stretches = times.par_chunks(per_thread).enumerate().flat_map_iter(|(stretch, own)| {
        let mut screen = Screen::new(figure, backdrop);
        // A stretch begins with the changes from the last frame of the one before.
        if let Some(&time) = times[..stretch * per_thread].last() {
            screen.draw(time);
        }
        own.iter().map(move |&time| {
            screen.draw(time);
            Frame { delay: delay(figure.scene, time), ..screen.changes() }
        })
    });
    let mut frames: Vec<_> = stretches.collect();
    frames[0].delay = FIRST_DELAY;
    frames[times.len() - 1].delay = LAST_DELAY;
    frames
}

fn delay(scene: &Scene, time: f32) -> u16 {
    let ends_move = scene.kind == Kind::Hop
        && scene.step_ends.get(scene.step_at(time)).is_some_and(|&end| end as f32 == time);
    if ends_move { MOVE_DELAY } else { DELAY }
}

/// All that stands still.
fn backdrop(figure: &Figure) -> Raster {
    let (scene, mut raster) = (figure.scene, Raster::new(figure));
    raster.paint(figure.lattice());
    if scene.layout == Layout::Square {
        raster.paint_walls(figure);
    }
    raster.paint(figure.edge().into_iter().chain(figure.verdict()));
    raster.paint(figure.prices().chain(figure.lanes()).chain(figure.common_goals()));
    raster.paint(figure.trips());
    if !scene.is_crowded() || !scene.is_planned() {
        raster.paint(figure.goals());
    }
    raster
}

/// The time of each frame, in ticks. Whole ticks are among them as far as the frames allow.
fn times(scene: &Scene) -> Vec<f32> {
    let end = scene.focus.step.or(scene.step_ends.last().copied()).unwrap_or(0);
    let per_tick = (MOST_FRAMES / end.max(1)).clamp(1, FRAMES_PER_TICK);
    let stride = end.div_ceil(MOST_FRAMES).max(1) as usize;
    let before = (0..end * per_tick).step_by(stride).map(|frame| frame as f32 / per_tick as f32);
    before.chain([end as f32]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fleet::{self, Instance, Plan};
    use crate::render::ink::Ink;
    use crate::{Cell, Report, formats};

    fn corridor(length: usize) -> Instance {
        let drawing = format!("a{}A\n#", ".".repeat(length - 1));
        formats::maze::parse(&drawing, fleet::Rules::default()).unwrap()
    }

    fn along(columns: impl IntoIterator<Item = u32>) -> Plan {
        Plan::new(vec![columns.into_iter().map(|x| Cell::new(x, 0)).collect()])
    }

    /// The whole picture after each frame, as a player would show it.
    fn play(scene: &Scene) -> Vec<Vec<u8>> {
        let mut file = Vec::new();
        write(scene, &mut file).unwrap();
        let decoder = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
        let width = usize::from(decoder.width());
        let mut screen = vec![UNCHANGED; width * usize::from(decoder.height())];
        let show = |frame: Frame| {
            let rows = screen.chunks_mut(width).skip(frame.top.into());
            for (row, changes) in rows.zip(frame.buffer.chunks(frame.width.into())) {
                let pixels = row[frame.left.into()..].iter_mut().zip(changes);
                pixels.filter(|(_, new)| **new != UNCHANGED).for_each(|(old, new)| *old = *new);
            }
            screen.clone()
        };
        decoder.into_iter().map(Result::unwrap).map(show).collect()
    }

    /// The colour at a place on the board.
    fn colour(scene: &Scene, screen: &[u8], [x, y]: [f32; 2]) -> u8 {
        let Figure { origin: [left, top], scale, width, .. } = Figure::new(scene);
        let (x, y) = (left + (x + 0.5) * scale, top + (y + 0.5) * scale);
        screen[y as usize * width as usize + x as usize]
    }

    #[test]
    fn the_agent_is_where_the_plan_has_it_and_nowhere_else() {
        let columns = [0, 1, 1, 2, 3, 2, 3, 4];
        let report = Report::of_plan(corridor(4), along(columns)).unwrap();
        let scene = Scene::new(&report, "");
        let screens = play(&scene);
        assert_eq!(screens.len() as u32, 7 * FRAMES_PER_TICK + 1);
        for (screen, column) in screens.iter().step_by(FRAMES_PER_TICK as usize).zip(columns) {
            let filled = |x: &u32| colour(&scene, screen, [*x as f32, -0.27]) == Ink::Blue as u8;
            assert_eq!(Vec::from_iter((0..5).filter(filled)), [column]);
            assert_eq!(colour(&scene, screen, [2.0, 1.0]), Ink::Wall as u8);
        }
    }

    #[test]
    fn an_invalid_plan_ends_at_its_fault() {
        let (instance, plan) = (corridor(4), along([0, 1, 3, 4]));
        let fault = fleet::check_plan(&instance, &plan).unwrap_err();
        let scene = Scene::of_fault(&instance, &plan, &fault, "");
        let last = play(&scene).pop().unwrap();
        assert_eq!(colour(&scene, &last, [3.0, -0.27]), Ink::Blue as u8);
        assert_eq!(colour(&scene, &last, [3.0, 0.8]), Ink::Alarm as u8);
    }

    #[test]
    fn a_long_plan_on_a_wide_board_keeps_to_a_small_picture() {
        let report = Report::of_plan(corridor(5000), along(0..=5000)).unwrap();
        let scene = Scene::new(&report, "");
        assert!(Figure::new(&scene).width < 1700.0);
        assert!((200..=MOST_FRAMES + 1).contains(&(play(&scene).len() as u32)));
    }
}
