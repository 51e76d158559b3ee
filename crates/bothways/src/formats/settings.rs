//! Settings as people type them, for the command's options and Python's keywords alike.

use std::str::FromStr;

use super::InputError;
use super::error::quote;
use crate::Engine;
use crate::fleet::Objective;

/// A bare number below this can only be megabytes or gigabytes with the unit left off.
const FEWEST_BARE_BYTES: f64 = 65_536.0;

impl FromStr for Engine {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        by_name(&Self::ALL, Self::name, name)
    }
}

impl FromStr for Objective {
    type Err = InputError;

    /// Takes `sum_of_costs` too, as a Python programmer would write it.
    fn from_str(name: &str) -> Result<Self, InputError> {
        by_name(&Self::ALL, Self::name, &name.replace('_', "-"))
    }
}

fn by_name<T: Copy>(all: &[T], name: fn(T) -> &'static str, given: &str) -> Result<T, InputError> {
    all.iter().copied().find(|&known| name(known) == given).ok_or_else(|| {
        let known = Vec::from_iter(all.iter().copied().map(name)).join(", ");
        InputError::new(format!("expected one of {known}, found {}", quote(given)))
    })
}

/// Reads a percentage, with or without its sign.
///
/// ```
/// assert_eq!(bothways::formats::parse_gap("2.5%"), Ok(2.5));
/// ```
pub fn parse_gap(text: &str) -> Result<f64, InputError> {
    let percent = text.trim_end_matches(['%', ' ']).parse::<f64>().ok();
    let percent = percent.filter(|percent| percent.is_finite() && *percent >= 0.0);
    percent.ok_or_else(|| InputError::new("expected a percentage from 0 up, such as 5 or 0.5"))
}

/// Reads an amount of memory, in bytes. `K`, `KB` and `KiB` all mean 1,024, as is usual for memory.
///
/// ```
/// assert_eq!(bothways::formats::parse_size("1.5 GiB"), Ok(3 << 29));
/// ```
pub fn parse_size(text: &str) -> Result<usize, InputError> {
    let malformed = || InputError::new("expected a size such as 500M or 8G");
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = match &*unit.to_ascii_lowercase() {
        "" | "b" => 0,
        "k" | "kb" | "kib" => 1,
        "m" | "mb" | "mib" => 2,
        "g" | "gb" | "gib" => 3,
        "t" | "tb" | "tib" => 4,
        _ => return Err(malformed()),
    };
    let number = number.trim().parse::<f64>().ok().filter(|&number| number > 0.0);
    let number = number.ok_or_else(malformed)?;
    if unit.is_empty() && number < FEWEST_BARE_BYTES {
        return Err(InputError::new("give a unit, as in 500M or 8G"));
    }
    Ok((number * 1024_f64.powi(power)) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_the_usual_units() {
        assert_eq!(parse_size("500M"), Ok(500 << 20));
        assert_eq!(parse_size("64kb"), Ok(64 << 10));
        assert_eq!(parse_size("1000000"), Ok(1_000_000));
        assert_eq!(parse_size("4G"), Ok(crate::Options::DEFAULT_MEMORY));
        for bad in ["", "512", "-1G", "0M", "G", "3 parsecs", "nan"] {
            assert!(parse_size(bad).is_err(), "{bad}");
        }
    }
}
