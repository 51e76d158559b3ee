//! Reads arguments, with errors that name them. PyO3's own would not, and would raise
//! `OverflowError` for a negative count.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::PathBuf;

use bothways::Cell;
use bothways::formats::{Frame, Origin};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFrozenSet, PySet, PyString};

pub type Object<'py> = Bound<'py, PyAny>;

/// A cell as Python has it.
pub type Pair = (u32, u32);

/// Characters of a value that an error quotes.
const MOST_QUOTED: usize = 40;

pub const COUNT: &str = "a whole number from 1 up";
pub const NATURAL: &str = "a whole number from 0 up";

pub fn read<'py, T: FromPyObjectOwned<'py>>(
    value: &Object<'py>,
    name: impl Display,
    expected: &str,
) -> PyResult<T> {
    value.extract::<T>().map_err(|error| {
        let (py, error): (_, PyErr) = (value.py(), error.into());
        if error.is_instance_of::<PyOverflowError>(py) || error.is_instance_of::<PyValueError>(py) {
            wrong_value(value, name, expected)
        } else if error.is_instance_of::<PyTypeError>(py) {
            wrong_type(value, name, expected)
        } else {
            error
        }
    })
}

pub fn wrong_value(value: &Object<'_>, name: impl Display, expected: &str) -> PyErr {
    PyValueError::new_err(complaint(value, name, expected))
}

pub fn wrong_type(value: &Object<'_>, name: impl Display, expected: &str) -> PyErr {
    PyTypeError::new_err(complaint(value, name, expected))
}

fn complaint(value: &Object<'_>, name: impl Display, expected: &str) -> String {
    let mut quoted = format!("{value:?}");
    if let Some((end, _)) = quoted.char_indices().nth(MOST_QUOTED) {
        quoted.replace_range(end.., "...");
    }
    format!("{name} must be {expected}, not {quoted}")
}

pub fn path(value: &Object<'_>, name: &str) -> PyResult<PathBuf> {
    read(value, name, "a path")
}

/// The input files and any frame, in a form that pickles on one system and loads on another.
pub type PickledOrigin = ([OsString; 2], Option<([f64; 2], f64, f64, u32)>);

pub fn pickled(origin: &Origin) -> PickledOrigin {
    let frame = origin.frame.map(|it| (it.corner, it.yaw, it.cell_size, it.rows));
    (origin.files().map(OsString::from), frame)
}

pub fn unpickled((files, frame): PickledOrigin) -> Origin {
    let [map, scenario] = files.map(PathBuf::from);
    let frame = frame.map(|(corner, yaw, cell_size, rows)| Frame { corner, yaw, cell_size, rows });
    Origin { map, scenario, frame, ..Origin::default() }
}

/// Converts each item of a list, tuple, array, data frame or iterator, given its index.
pub fn items<'py, T>(
    list: &Object<'py>,
    name: impl Display,
    expected: &str,
    mut convert: impl FnMut(usize, &Object<'py>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    // These can be iterated too, but not in an order that pairs starts with goals, or not by cells.
    let unfit = list.is_instance_of::<PyString>()
        || list.is_instance_of::<PyBytes>()
        || list.is_instance_of::<PyDict>()
        || list.is_instance_of::<PySet>()
        || list.is_instance_of::<PyFrozenSet>();
    match unframed(list)?.try_iter() {
        Ok(all) if !unfit => all.enumerate().map(|(index, item)| convert(index, &item?)).collect(),
        _ => Err(wrong_type(list, name, expected)),
    }
}

/// The cells of some agents or pieces, which `owner` says.
pub fn cells(list: &Object<'_>, name: &str, owner: &str) -> PyResult<Vec<Cell>> {
    items(list, name, "a list of (x, y) cells", |index, value| {
        cell(value, format_args!("{name}: the cell of {owner} {index}"))
    })
}

/// A pair of whole numbers, which may be floats, as in an array that was read from text.
pub fn cell(value: &Object<'_>, name: impl Display) -> PyResult<Cell> {
    const EXPECTED: &str = "an (x, y) pair of whole numbers from 0 up";
    let numbers: [f64; 2] = read(value, &name, EXPECTED)?;
    let [x, y] = numbers.map(|number| number as u32);
    if [x, y].map(f64::from) != numbers {
        return Err(wrong_value(value, name, EXPECTED));
    }
    Ok(Cell::new(x, y))
}

/// The rows of a data frame, which would otherwise be taken for its columns; or else `value`.
pub fn unframed<'py>(value: &Object<'py>) -> PyResult<Object<'py>> {
    if value.hasattr("columns")? { value.call_method0("to_numpy") } else { Ok(value.clone()) }
}

pub fn pairs(cells: &[Cell]) -> Vec<Pair> {
    cells.iter().map(|&cell| cell.into()).collect()
}

/// The keyword arguments of a call. Several functions share most of theirs, so each part of the
/// module takes out those that it knows.
pub struct Keywords<'py> {
    function: &'static str,
    left: Vec<(String, Object<'py>)>,
}

impl<'py> Keywords<'py> {
    pub fn new(function: &'static str, given: Option<&Bound<'py, PyDict>>) -> Self {
        let left = given.into_iter().flatten().map(|(name, value)| (name.to_string(), value));
        Self { function, left: left.collect() }
    }

    pub fn remove(&mut self, name: &str) -> Option<Object<'py>> {
        let index = self.left.iter().position(|(given, _)| given == name)?;
        Some(self.left.remove(index).1)
    }

    /// `None`, given or left out, is the default.
    pub fn take<T: FromPyObjectOwned<'py>>(
        &mut self,
        name: &str,
        expected: &str,
    ) -> PyResult<Option<T>> {
        let given = self.remove(name).filter(|value| !value.is_none());
        given.map(|value| read(&value, name, expected)).transpose()
    }

    pub fn switch(&mut self, name: &str) -> PyResult<bool> {
        Ok(self.take(name, "True or False")?.unwrap_or(false))
    }

    /// Refuses any that nothing has taken.
    pub fn finish(self) -> PyResult<()> {
        let Some((name, _)) = self.left.first() else { return Ok(()) };
        let message = format!("{}() got an unexpected keyword argument '{name}'", self.function);
        Err(PyTypeError::new_err(message))
    }
}
