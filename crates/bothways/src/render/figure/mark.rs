//! The shapes of which stills and animations are made. Lengths are in pixels.

use crate::render::ink::Ink;
use crate::render::scene::Point;

pub enum Shape {
    /// A square whose corners are rounded, which makes a disc when `corner` equals `reach`.
    /// With an `outline`, only a band of that width is drawn along its edge.
    Round {
        centre: Point,
        reach: f32,
        corner: f32,
        outline: Option<f32>,
    },
    /// A regular one with a corner at the top, whose even number of sides are `reach` from its centre.
    Polygon {
        sides: u8,
        centre: Point,
        reach: f32,
        outline: Option<f32>,
    },
    Line {
        points: Vec<Point>,
        width: f32,
    },
    /// One line of text, whose middle is at the height of `at`.
    Text {
        at: Point,
        text: String,
        size: f32,
        bold: bool,
        align: Align,
    },
}

#[derive(Clone, Copy)]
pub enum Align {
    Start,
    Middle,
    End,
}

pub struct Mark {
    pub shape: Shape,
    pub ink: Ink,
    pub opacity: f32,
}

impl Shape {
    pub fn disc(centre: Point, reach: f32, outline: Option<f32>) -> Self {
        Self::Round { centre, reach, corner: reach, outline }
    }

    pub fn square(centre: Point, reach: f32, outline: Option<f32>) -> Self {
        Self::Round { centre, reach, corner: reach / 4.0, outline }
    }

    pub fn hexagon(centre: Point, reach: f32, outline: Option<f32>) -> Self {
        Self::Polygon { sides: 6, centre, reach, outline }
    }

    pub fn diamond(centre: Point, reach: f32, outline: Option<f32>) -> Self {
        Self::Polygon { sides: 4, centre, reach, outline }
    }

    pub fn inked(self, ink: Ink) -> Mark {
        self.tinted(ink, 1.0)
    }

    pub fn tinted(self, ink: Ink, opacity: f32) -> Mark {
        Mark { shape: self, ink, opacity }
    }
}
