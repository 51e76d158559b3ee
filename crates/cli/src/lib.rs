//! The `bothways` command.
