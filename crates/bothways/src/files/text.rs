//! From files and streams to text.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::formats::InputError;

const MAX_BYTES: u64 = 1 << 30;

/// Reads a whole file as UTF-8, or as UTF-16 if it has that byte-order mark. Bytes that are not
/// text become U+FFFD, which the readers report like any other stray character.
///
/// # Errors
///
/// If it cannot be read, or is longer than 1 GiB.
pub fn read_file(path: impl AsRef<Path>) -> Result<String, InputError> {
    read_up_to(path.as_ref(), MAX_BYTES)
}

/// Reads a plan or a result. Its file may be of any size, so that all that is saved can be read.
pub(super) fn read_plan_file(path: &Path) -> Result<String, InputError> {
    read_up_to(path, path.metadata().map_or(0, |file| file.len()).max(MAX_BYTES))
}

/// Reads a whole stream, such as standard input, as [`read_file`] does a file.
///
/// # Errors
///
/// If it cannot be read, or is longer than 1 GiB.
pub fn read_stream(stream: impl Read) -> Result<String, InputError> {
    decode(stream, 0, MAX_BYTES)
}

fn read_up_to(path: &Path, most: u64) -> Result<String, InputError> {
    let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
    let text = opened.map_err(InputError::new).and_then(|(size, file)| decode(file, size, most));
    text.map_err(|error| error.in_file(path))
}

fn decode(stream: impl Read, size: u64, most: u64) -> Result<String, InputError> {
    check_size(size, most)?;
    let mut bytes = Vec::new();
    let room = bytes.try_reserve_exact(size as usize);
    room.map_err(|_| InputError::new("the file does not fit in memory"))?;
    stream.take(most + 1).read_to_end(&mut bytes).map_err(InputError::new)?;
    check_size(bytes.len() as u64, most)?;
    match encoding_rs::UTF_8.decode(&bytes).0 {
        // Clean UTF-8 keeps its buffer: a copy would cost more than parsing it does.
        Cow::Borrowed(text) if text.len() == bytes.len() => {
            String::from_utf8(bytes).map_err(InputError::new)
        }
        text => Ok(text.into_owned()),
    }
}

fn check_size(bytes: u64, most: u64) -> Result<(), InputError> {
    if bytes > most {
        let cause = format!("the input is past the limit of {} GiB", most >> 30);
        return Err(InputError::new(cause));
    }
    Ok(())
}
