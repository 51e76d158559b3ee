//! The library's errors as exceptions.

use std::fmt::Display;

use bothways::files::OutputError;
use bothways::fleet::Fault;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    bothways,
    InvalidPlanError,
    PyValueError,
    "A plan breaks the rules. `step`, `agents` and `cell` say where it first does."
);

pub fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Makes errors that name the argument at fault.
pub fn refused<E: Display>(argument: &str) -> impl Fn(E) -> PyErr {
    move |cause| value_error(format!("{argument}: {cause}"))
}

pub fn output_error(error: OutputError) -> PyErr {
    match &error {
        // The kind picks the subclass of `OSError`.
        OutputError::Unwritable { error: cause, .. } => {
            std::io::Error::new(cause.kind(), error.to_string()).into()
        }
        OutputError::Refused { .. } => value_error(error),
    }
}

pub fn plan_error(py: Python<'_>, fault: &Fault) -> PyErr {
    let error = InvalidPlanError::new_err(fault.to_string());
    let describe = |exception: &Bound<'_, PyAny>| {
        exception.setattr("step", fault.step)?;
        exception.setattr("agents", &fault.agents)?;
        exception.setattr("cell", fault.cell.map(|at| (at.x.cast_signed(), at.y.cast_signed())))
    };
    describe(error.value(py)).err().unwrap_or(error)
}
