//! A still of paths, starts and goals.

use std::f32::consts::PI;
use std::fmt::{self, Write as _};
use std::io::{self, BufWriter, Write};

use super::figure::{Align, Figure, Mark, Shape};
use super::ink::Ink;
use super::scene::{Kind, Layout, Point, Scene};

pub(super) fn write(scene: &Scene, out: impl Write) -> io::Result<()> {
    let (figure, mut out) = (Figure::new(scene), BufWriter::new(out));
    let Figure { width, height, .. } = figure;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">
<title>{}</title>
<rect width="{width}" height="{height}" fill="{}"/>"#,
        Escaped(scene.title),
        Ink::Floor,
    )?;
    write_group(&mut out, "lattice", figure.lattice())?;
    if scene.layout == Layout::Square {
        write_walls(&mut out, &figure)?;
    }
    write_group(&mut out, "edge", figure.edge())?;
    write_group(&mut out, "prices", figure.prices())?;
    write_group(&mut out, "lanes", figure.lanes())?;
    write_group(&mut out, "common-goals", figure.common_goals())?;
    writeln!(out, r#"<g id="paths">"#)?;
    for (index, track) in scene.tracks.iter().enumerate().filter(|(_, it)| it.path.len() > 1) {
        writeln!(out, "<g><title>{}</title>{}</g>", Escaped(&track.name), figure.path(index))?;
    }
    writeln!(out, "</g>")?;
    write_group(&mut out, "focus", figure.trips())?;
    write_group(&mut out, "goals", figure.goals())?;
    write_group(&mut out, "pieces", figure.pieces(scene.focus.step.unwrap_or(0) as f32))?;
    if scene.kind == Kind::Hop {
        write_group(&mut out, "moves", figure.move_numbers())?;
    }
    write_group(&mut out, "caption", figure.verdict())?;
    writeln!(out, "</svg>")?;
    out.flush()
}

fn write_group(
    out: &mut impl Write,
    id: &str,
    marks: impl IntoIterator<Item = Mark>,
) -> io::Result<()> {
    writeln!(out, r#"<g id="{id}">"#)?;
    marks.into_iter().try_for_each(|mark| writeln!(out, "{mark}"))?;
    writeln!(out, "</g>")
}

/// All walls are one path, because separate rectangles show seams where they meet.
fn write_walls(out: &mut impl Write, figure: &Figure) -> io::Result<()> {
    let Figure { origin: [left, top], scale, .. } = figure;
    let place = format!("translate({left} {top}) scale({scale})");
    write!(out, r#"<path id="walls" transform="{place}" fill="{}" d=""#, Ink::Wall)?;
    for (y, row) in figure.scene.grid.rows().enumerate() {
        let mut x = 0;
        for run in row.chunk_by(bool::eq) {
            if !run[0] {
                write!(out, "M{x} {y}h{0}v1h-{0}z", run.len())?;
            }
            x += run.len();
        }
    }
    writeln!(out, r#""/>"#)
}

/// A mark displays as its SVG element.
impl fmt::Display for Mark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut content = None;
        let outline = match &self.shape {
            &Shape::Round { centre: [x, y], reach, corner, outline } => {
                let [x, y, side, corner] = [x - reach, y - reach, 2.0 * reach, corner].map(Tenths);
                write!(
                    out,
                    r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="{corner}""#
                )?;
                outline
            }
            &Shape::Polygon { sides, centre: [x, y], reach, outline } => {
                let half_side = PI / f32::from(sides);
                let radius = reach / half_side.cos();
                let rays = (0..sides).map(|at| (2.0 * half_side * f32::from(at)).sin_cos());
                let corners = rays.map(|(sine, cosine)| [x + radius * sine, y - radius * cosine]);
                write_points(out, "polygon", &Vec::from_iter(corners))?;
                outline
            }
            Shape::Line { points, width } => {
                write_points(out, "polyline", points)?;
                Some(*width)
            }
            Shape::Text { at: [x, y], text, size, bold, align } => {
                // Converters to PDF ignore `dominant-baseline`, so the baseline is placed here.
                let [x, y, size] = [*x, y + 0.35 * size, *size].map(Tenths);
                write!(out, r#"<text x="{x}" y="{y}" font-size="{size}""#)?;
                out.write_str(if *bold { r#" font-weight="bold""# } else { "" })?;
                out.write_str(match align {
                    Align::Start => "",
                    Align::Middle => r#" text-anchor="middle""#,
                    Align::End => r#" text-anchor="end""#,
                })?;
                content = Some(text);
                None
            }
        };
        let Self { ink, opacity, .. } = self;
        let paint = if outline.is_some() { "stroke" } else { "fill" };
        write!(out, r#" {paint}="{ink}""#)?;
        if let Some(width) = outline {
            write!(out, r#" stroke-width="{}" fill="none""#, Tenths(width))?;
        }
        if *opacity < 1.0 {
            write!(out, r#" {paint}-opacity="{opacity}""#)?;
        }
        match content {
            Some(text) => write!(out, ">{}</text>", Escaped(text)),
            None => out.write_str("/>"),
        }
    }
}

fn write_points(out: &mut fmt::Formatter<'_>, element: &str, points: &[Point]) -> fmt::Result {
    write!(out, r#"<{element} points=""#)?;
    points.iter().try_for_each(|&[x, y]| write!(out, "{},{} ", Tenths(x), Tenths(y)))?;
    out.write_char('"')
}

/// Displays to a tenth of a pixel, several times faster than a float does.
struct Tenths(f32);

impl fmt::Display for Tenths {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = (self.0.abs() * 10.0 + 0.5) as u64;
        out.write_str(if self.0 < 0.0 { "-" } else { "" })?;
        match (tenths / 10, tenths % 10) {
            (whole, 0) => whole.fmt(out),
            (whole, tenth) => write!(out, "{whole}.{tenth}"),
        }
    }
}

/// Displays as XML character data.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '&' => out.write_str("&amp;"),
            // XML cannot hold most of these, even as references.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => out.write_char(char::REPLACEMENT_CHARACTER),
            _ => out.write_char(letter),
        })
    }
}
