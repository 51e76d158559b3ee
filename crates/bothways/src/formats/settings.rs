//! Settings as people type them, for the command's options and Python's keywords alike.

use std::str::FromStr;

use super::InputError;
use super::error::quote;
use crate::Engine;

/// A bare number below this can only be megabytes or gigabytes with the unit left off.
const FEWEST_BARE_BYTES: f64 = 65_536.0;

impl FromStr for Engine {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        Self::ALL.into_iter().find(|engine| engine.name() == name).ok_or_else(|| {
            let known = Self::ALL.map(Self::name).join(", ");
            InputError::new(format!("expected one of {known}, found {}", quote(name)))
        })
    }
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
