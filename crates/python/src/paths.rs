//! Plans to and from Python's lists and NumPy's arrays. A large one has millions of cells.

use std::collections::hash_map::Entry;

use bothways::Cell;
use bothways::fleet::Plan;
use foldhash::HashMap;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyList};

use crate::arguments::{Object, Pair, items, read};

/// Paths or moves as lists of `(x, y)`. All visits to a cell share one tuple.
pub fn to_lists<'py>(py: Python<'py>, paths: &[Vec<Cell>]) -> PyResult<Bound<'py, PyList>> {
    let (lists, mut tuples) = (PyList::empty(py), HashMap::default());
    for path in paths {
        for &cell in path {
            if let Entry::Vacant(entry) = tuples.entry(cell) {
                entry.insert(Pair::from(cell).into_pyobject(py)?);
            }
        }
        lists.append(PyList::new(py, path.iter().map(|cell| &tuples[cell]))?)?;
    }
    Ok(lists)
}

/// An array of shape (agents, makespan + 1, 2), in which an agent that has arrived repeats its goal.
pub fn to_array<'py>(py: Python<'py>, plan: &Plan) -> PyResult<Object<'py>> {
    const CELL_BYTES: usize = 2 * size_of::<u32>();
    let (agents, steps) = (plan.paths().len(), plan.makespan() as usize + 1);
    let buffer = PyByteArray::new_with(py, agents * steps * CELL_BYTES, |bytes| {
        for (row, path) in bytes.chunks_exact_mut(steps * CELL_BYTES).zip(plan.paths()) {
            let cells = path.iter().chain(path.last().into_iter().cycle());
            for (slot, cell) in row.chunks_exact_mut(CELL_BYTES).zip(cells) {
                slot.copy_from_slice([cell.x, cell.y].map(u32::to_ne_bytes).as_flattened());
            }
        }
        Ok(())
    })?;
    py.import("numpy")?.call_method1("ndarray", ((agents, steps, 2), "int32", buffer))
}

/// The argument `plan`. A negative coordinate wraps around, which makes it the checker's business.
pub fn plan(value: &Object<'_>) -> PyResult<Plan> {
    let from_lists = || items(value, "plan", "a list of paths or a file's path", from_list);
    from_array(value).map_or_else(from_lists, Ok).map(Plan::new)
}

fn from_list(agent: usize, path: &Object<'_>) -> PyResult<Vec<Cell>> {
    items(path, format_args!("plan: the path of agent {agent}"), "a list of cells", |step, cell| {
        let name = format_args!("plan: the cell of agent {agent} at step {step}");
        let [x, y]: [i32; 2] = read(cell, name, "an (x, y) pair of whole numbers")?;
        Ok(Cell::new(x.cast_unsigned(), y.cast_unsigned()))
    })
}

/// Reads an array of whole numbers in one copy. All else is left to be read, or refused, as lists.
fn from_array(value: &Object<'_>) -> Option<Vec<Vec<Cell>>> {
    let [_, steps @ (1..), 2]: [usize; 3] = value.getattr("shape").ok()?.extract().ok()? else {
        return None;
    };
    let wide = value.call_method1("astype", ("int64", "C", "safe")).ok()?;
    let bytes = wide.call_method0("tobytes").ok()?.cast_into::<PyBytes>().ok()?;
    let (numbers, _) = bytes.as_bytes().as_chunks();
    let coordinate = |bytes| i32::try_from(i64::from_ne_bytes(bytes)).ok().map(i32::cast_unsigned);
    let cell = |&[x, y]: &[_; 2]| Some(Cell::new(coordinate(x)?, coordinate(y)?));
    numbers.as_chunks().0.chunks(steps).map(|path| path.iter().map(cell).collect()).collect()
}
