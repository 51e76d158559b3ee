//! Boards from text, nested lists and arrays. Arrays come through the buffer protocol, so NumPy
//! is needed neither to build the package nor to use it.

use bothways::formats::rows;
use bothways::{Cell, Grid};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyMemoryView, PyString};

use crate::arguments::{Object, items, read, unframed, wrong_type, wrong_value};
use crate::errors::{refused, value_error};
use crate::instance::Instance;

/// The `struct` module's codes for booleans and integers.
const WHOLE_FORMATS: &str = "?bBhHiIlLqQnN";

pub fn grid(value: &Object<'_>) -> PyResult<Grid> {
    if let Ok(floor) = value.cast::<Instance>() {
        return Ok(floor.get().fleet.grid().clone());
    }
    if value.is_instance_of::<PyString>() {
        return read::<String>(value, "grid", "text")?.parse().map_err(refused("grid"));
    }
    let value = &unframed(value)?;
    // Any other array is read as lists are.
    if let Ok(view) = PyMemoryView::from(value)
        && let Ok((height, width)) = view.getattr("shape")?.extract()
        && view.getattr("format")?.to_string().ends_with(|code| WHOLE_FORMATS.contains(code))
    {
        return from_array(&view, width, height);
    }
    let expected = "a string, a list of rows or a two-dimensional array";
    let rows = items(value, "grid", expected, |_, row| Ok(row.clone()))?;
    let first_cell = rows.first().and_then(|row| row.get_item(0).ok());
    if !first_cell.is_some_and(|cell| cell.is_instance_of::<PyString>()) {
        return from_lists(&rows);
    }
    let nothing = PyString::new(value.py(), "");
    let text = |(y, row): (usize, &Object<'_>)| {
        let joined = nothing.call_method1("join", (row,)).and_then(|text| text.extract());
        joined.map_err(|_| wrong_type(row, format_args!("grid: row {y}"), "text, as row 0 is"))
    };
    let texts: Vec<String> = rows.iter().enumerate().map(text).collect::<PyResult<_>>()?;
    rows::parse(texts.iter().map(|text| text.trim_end_matches(['\n', '\r'])))
        .map_err(refused("grid"))
}

fn from_array(view: &Object<'_>, width: usize, height: usize) -> PyResult<Grid> {
    // A broadcast array can be far larger than the memory that it takes.
    Grid::check_size(width, height).map_err(refused("grid"))?;
    let size: usize = view.getattr("itemsize")?.extract()?;
    // This copies row by row whatever the layout, and zero is zero in any byte order.
    let copy = view.call_method0("tobytes")?.cast_into::<PyBytes>()?;
    let mut values = copy.as_bytes().chunks_exact(size);
    let is_free = |_| values.next().is_some_and(|bytes| bytes.iter().all(|&byte| byte == 0));
    Grid::from_fn(width, height, is_free).map_err(refused("grid"))
}

fn from_lists(rows: &[Object<'_>]) -> PyResult<Grid> {
    let mut free: Vec<Vec<bool>> = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let cells = items(row, format_args!("grid: row {y}"), "a list of cells", |x, value| {
            const EXPECTED: &str = "a whole number or a boolean";
            let name = format_args!("grid: the cell ({x}, {y})");
            // A fraction may be the chance of a wall, and only its maker knows the threshold.
            match read::<f64>(value, name, EXPECTED)? {
                number if number.fract() == 0.0 => Ok(number == 0.0),
                _ => Err(wrong_value(value, name, EXPECTED)),
            }
        })?;
        let (length, width) = (cells.len(), free.first().unwrap_or(&cells).len());
        if length != width {
            return Err(value_error(format!(
                "grid: row {y} has {length} cells, but row 0 has {width}"
            )));
        }
        Grid::check_size(width, rows.len()).map_err(refused("grid"))?;
        free.push(cells);
    }
    let is_free = |cell: Cell| free[cell.y as usize][cell.x as usize];
    Grid::from_fn(free.first().map_or(0, Vec::len), free.len(), is_free).map_err(refused("grid"))
}
