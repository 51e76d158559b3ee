//! The native module of the Python package. It converts values; the `bothways` crate does the
//! work. Doc comments on what Python sees are its docstrings.

mod arguments;
mod errors;
mod generate;
mod grid;
mod initial;
mod instance;
mod jobs;
mod load;
mod paths;
mod puzzle;
mod result;
mod search;
mod solving;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use std::ffi::OsString;
    use std::io::{self, Write};

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::errors::InvalidPlanError;
    #[pymodule_export]
    use crate::generate::{
        generate_floor, generate_halloween, generate_hop, generate_map, generate_maze,
        generate_scenario, generate_solitaire,
    };
    #[pymodule_export]
    use crate::instance::Instance;
    #[pymodule_export]
    use crate::load::{load, load_floor};
    #[pymodule_export]
    use crate::puzzle::{Puzzle, load_puzzle};
    #[pymodule_export]
    use crate::result::{FleetResult, HopResult, Solved, load_result};
    #[pymodule_export]
    use crate::search::Progress;
    #[pymodule_export]
    use crate::solving::{check, hop, solve};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `bothways` command, and returns its exit code.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        let code = py.detach(|| bothways_cli::run(arguments));
        // Only a Rust program's own exit does this by itself. A failure has nowhere to be told.
        let _ = io::stdout().flush();
        code
    }
}
