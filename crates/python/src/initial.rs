//! The argument `initial`.

use std::path::PathBuf;

use bothways::files;
use bothways::fleet::{Initial, Instance};
use bothways::formats::Origin;
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use crate::arguments::{Object, read};
use crate::errors::{refused, value_error};
use crate::paths;
use crate::result::Solved;

/// Reads a result, a file's path, paths by name, or paths alone.
pub fn initial(value: &Object<'_>, instance: &Instance, origin: &Origin) -> PyResult<Initial> {
    if let Ok(result) = value.cast::<Solved>() {
        let (earlier, plan) =
            result.get().planned().map_err(|error| refused("initial")(error.value(value.py())))?;
        Ok(Initial::new(plan.clone()).made_for(earlier))
    } else if let Ok(file) = value.extract::<PathBuf>() {
        value.py().detach(|| files::load_initial(file, instance, origin)).map_err(value_error)
    } else if let Ok(by_name) = value.cast::<PyMapping>() {
        let names: Vec<String> = read(by_name.keys()?.as_any(), "initial: the keys", "names")?;
        Ok(Initial::new(paths::plan(by_name.values()?.as_any())?)
            .named(names.into_iter().map(Some)))
    } else {
        paths::plan(value).map(Initial::new)
    }
}
