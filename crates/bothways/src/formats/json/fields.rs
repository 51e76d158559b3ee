//! The top level of a JSON object, with each value still text. A field's type depends on other
//! fields, and a value's place in the text gives the line for an error.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::formats::InputError;

pub struct Fields<'a> {
    text: &'a str,
    values: BTreeMap<String, &'a RawValue>,
}

impl<'a> Fields<'a> {
    pub fn parse(text: &'a str) -> Result<Self, InputError> {
        let values = serde_json::from_str(text);
        let values = values.map_err(|error| InputError::at(error.line(), cause(&error)))?;
        Ok(Self { text, values })
    }

    /// A missing field reads as `null`.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<T, InputError> {
        let Some(value) = self.values.get(key) else {
            let missing = |_| InputError::new(format!("the result has no \"{key}\""));
            return serde_json::from_str("null").map_err(missing);
        };
        serde_json::from_str(value.get()).map_err(|error| {
            let line = self.line_of(value) + error.line().saturating_sub(1);
            InputError::at(line, format!("in \"{key}\": {}", cause(&error)))
        })
    }

    /// An error on the line of a field, or of one item in its list.
    pub fn error(&self, key: &str, item: Option<usize>, cause: impl ToString) -> InputError {
        let line = self.values.get(key).map(|&value| {
            let items = serde_json::from_str::<Vec<&RawValue>>(value.get()).unwrap_or_default();
            self.line_of(item.and_then(|item| items.get(item)).unwrap_or(&value))
        });
        InputError { line, ..InputError::new(cause) }
    }

    fn line_of(&self, value: &RawValue) -> usize {
        let offset = value.get().as_ptr().addr() - self.text.as_ptr().addr();
        1 + self.text[..offset].matches('\n').count()
    }
}

/// The message of `error`, less its place.
fn cause(error: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().replace(&place, "")
}
