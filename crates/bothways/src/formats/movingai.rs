//! MovingAI `.map` and `.scen` files.
//!
//! ```
//! use bothways::{fleet::Rules, formats::movingai};
//!
//! let grid = movingai::parse_map("type octile\nheight 2\nwidth 3\nmap\n..@\n...\n")?;
//! let scenario = "version 1\n0 room.map 3 2 0 0 2 1 2.4\n";
//! let instance = movingai::parse_scenario(grid, scenario, None, Rules::default())?;
//! assert_eq!(instance.agents()[0].goal, (2, 1).into());
//! # Ok::<(), bothways::formats::InputError>(())
//! ```

use std::io::{self, Write};

use super::draft::Draft;
use super::drawing::{Legend, draw_rows};
use super::error::quote;
use super::jobs::plain_ends;
use super::{InputError, Line, Lines};
use crate::Grid;
use crate::fleet::{Agent, Instance, Rules};

struct MapLegend;

impl Legend for MapLegend {
    const FREE: &[u8] = b".GSE><^v";
    const BLOCKED: &[u8] = b"@TOW";
    const HELP: &str = "a map has '.', 'G', 'S' or 'E' for floor, '@', 'T', 'O' or 'W' for walls \
                        and '>', '<', '^' or 'v' for lanes";
}

/// Reads a map.
pub fn parse_map(text: &str) -> Result<Grid, InputError> {
    let mut lines = Lines::new(text);
    let (width, height) = map_header(&mut lines)?;
    let mut rows = Vec::with_capacity(height);
    for row in lines.clone().filled() {
        if rows.len() == height {
            return Err(row.error(format!("the map has more rows than its height of {height}")));
        }
        MapLegend::check_exact(row, width)?;
        rows.push(row);
    }
    if rows.len() < height {
        let cause = format!("the map ends after {} of its {height} rows", rows.len());
        return Err(rows.last().map_or_else(|| lines.error(&cause), |row| row.error(&cause)));
    }
    MapLegend::grid(&rows)
}

/// Whether a text begins as a map does.
pub(crate) fn is_map(text: &str) -> bool {
    map_header(&mut Lines::new(text)).is_ok()
}

/// Reads up to the first row, and returns the width and the height.
fn map_header(lines: &mut Lines<'_>) -> Result<(usize, usize), InputError> {
    let checked = |line: Line<'_>, width, height| {
        Grid::check_size(width, height).map(|()| (width, height)).map_err(|error| line.error(error))
    };
    let (mut width, mut height) = (None, None);
    while let Some(line) = lines.next_filled() {
        let text = line.text.trim();
        // The whole header of EECBS and its relatives.
        if let Some((rows, columns)) = text.split_once(',').filter(|_| width.or(height).is_none()) {
            let side =
                |word: &str, what| line.whole_number(word.trim(), what).map(|it| it as usize);
            return checked(line, side(columns, "the width")?, side(rows, "the height")?);
        }
        let (key, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        match &*key.to_ascii_lowercase() {
            "type" => {}
            "width" if width.is_some() => return Err(line.error("the width is given twice")),
            "height" if height.is_some() => return Err(line.error("the height is given twice")),
            "width" => width = Some(line.whole_number(value.trim(), "the width")? as usize),
            "height" => height = Some(line.whole_number(value.trim(), "the height")? as usize),
            "map" => {
                let size = width.zip(height);
                let size = size.ok_or_else(|| line.error("the width or the height is missing"))?;
                return checked(line, size.0, size.1);
            }
            _ => {
                let expected = "a map's `type`, `height`, `width` or `map` line";
                return Err(line.error(format!("expected {expected}, found {}", quote(text))));
            }
        }
    }
    Err(lines.error("the file ends before its `map` line"))
}

/// Reads the first `agents` rows of a scenario, or all, onto its map.
pub fn parse_scenario(
    grid: Grid,
    text: &str,
    agents: Option<usize>,
    rules: Rules,
) -> Result<Instance, InputError> {
    let size = [grid.width(), grid.height()];
    let (mut draft, mut first_map) = (Draft::new(grid), None);
    for line in scenario_lines(text).take(agents.unwrap_or(usize::MAX)) {
        let row = AgentRow::parse(line)?;
        let map = *first_map.get_or_insert(row.map);
        if row.map != map && !file_name(row.map).eq_ignore_ascii_case(file_name(map)) {
            let [this, first] = [row.map, map].map(file_name).map(quote);
            return Err(
                line.error(format!("the row is for the map {this}, but the first is for {first}"))
            );
        }
        // Another size is no fault in itself, as people edit maps and keep their scenarios.
        if row.size != size && row.size != [0, 0] && draft.hint.is_none() {
            let [width, height] = row.size;
            draft.hint = Some(format!("the scenario is for a map of {width} x {height}"));
        }
        draft.push(row.agent, [line.number; 3])?;
    }
    draft.finish(agents, rules)
}

/// The map file that a scenario's first row names, and that row.
pub(crate) fn map_name(text: &str) -> Result<(&str, Line<'_>), InputError> {
    let line = scenario_lines(text).next().ok_or(InputError::new("the file holds no agents"))?;
    Ok((file_name(AgentRow::parse(line)?.map), line))
}

/// The folders in a map's name are those of the machine that wrote it.
pub(crate) fn file_name(map: &str) -> &str {
    map.rsplit(['/', '\\']).next().unwrap_or(map)
}

/// Whether a text begins as a scenario does.
pub(crate) fn is_scenario(text: &str) -> bool {
    let first = Lines::new(text).filled().next();
    first.is_some_and(|line| is_version(line) || AgentRow::parse(line).is_ok())
}

fn is_version(line: Line<'_>) -> bool {
    line.text.get(.."version".len()).is_some_and(|word| word.eq_ignore_ascii_case("version"))
}

fn scenario_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut lines = Lines::new(text).filled().peekable();
    lines.next_if(|&line| is_version(line));
    lines
}

struct AgentRow<'a> {
    map: &'a str,
    size: [u32; 2],
    agent: Agent,
}

impl<'a> AgentRow<'a> {
    /// Takes the fields from both ends, since the map's name may hold spaces.
    fn parse(line: Line<'a>) -> Result<Self, InputError> {
        let is_space = |byte: u8| byte.is_ascii_whitespace();
        let miscounted = || {
            line.error(
                "expected 9 fields: bucket, map, width, height, start x, start y, goal x, goal y, \
                 length",
            )
        };
        let mut rest = line.text;
        let mut fields = [""; 7];
        for field in fields.iter_mut().rev() {
            let space = rest.bytes().rposition(is_space).ok_or_else(miscounted)?;
            (*field, rest) = (&rest[space + 1..], rest[..space].trim_ascii_end());
        }
        let map =
            rest[rest.bytes().position(is_space).ok_or_else(miscounted)?..].trim_ascii_start();
        // Else a tenth field would pass for part of the name and shift the numbers.
        if map.rsplit_once([' ', '\t']).is_some_and(|(_, last)| last.parse::<f64>().is_ok()) {
            return Err(miscounted());
        }
        let number = |field: usize, what: &str| line.whole_number(fields[field], what);
        let size = [number(0, "the map width")?, number(1, "the map height")?];
        let start = (number(2, "the start x")?, number(3, "the start y")?);
        let goal = (number(4, "the goal x")?, number(5, "the goal y")?);
        Ok(Self { map, size, agent: Agent::new(start, goal) })
    }
}

/// Writes a map.
pub fn write_map(grid: &Grid, mut out: impl Write) -> io::Result<()> {
    let (height, width) = (grid.height(), grid.width());
    let mut text = format!("type octile\nheight {height}\nwidth {width}\nmap\n").into_bytes();
    for row in draw_rows(grid, b'@') {
        text.extend(row);
        text.push(b'\n');
    }
    out.write_all(&text)
}

/// Writes the agents as a scenario of the map file `map_name`. A row's length, which readers of
/// fleet scenarios ignore, is 0. It fails for jobs.
pub fn write_scenario(instance: &Instance, map_name: &str, out: impl Write) -> io::Result<()> {
    let ends = plain_ends(instance, "a scenario")?;
    let (width, height) = (instance.grid().width(), instance.grid().height());
    let mut out = io::BufWriter::new(out);
    writeln!(out, "version 1")?;
    for [start, goal] in ends {
        write!(out, "0\t{map_name}\t{width}\t{height}\t")?;
        writeln!(out, "{}\t{}\t{}\t{}\t0", start.x, start.y, goal.x, goal.y)?;
    }
    out.flush()
}
