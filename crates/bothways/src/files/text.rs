//! From files and streams to text.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::formats::InputError;

const MAX_BYTES: u64 = 1 << 30;

/// Reads a whole file as UTF-8, or as UTF-16 if it has that byte-order mark. Bytes that are not
/// text become U+FFFD, which the readers report like any other stray character.
pub fn read_file(path: impl AsRef<Path>) -> Result<String, InputError> {
    let opened = File::open(&path).and_then(|file| Ok((file.metadata()?.len(), file)));
    let text = opened.map_err(InputError::new).and_then(|(size, file)| read_expecting(file, size));
    text.map_err(|error| error.in_file(path))
}

/// Reads a whole stream, such as standard input, as [`read_file`] does a file.
pub fn read_stream(stream: impl Read) -> Result<String, InputError> {
    read_expecting(stream, 0)
}

fn read_expecting(stream: impl Read, size: u64) -> Result<String, InputError> {
    check_size(size)?;
    let mut bytes = Vec::with_capacity(size as usize);
    stream.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(InputError::new)?;
    check_size(bytes.len() as u64)?;
    match encoding_rs::UTF_8.decode(&bytes).0 {
        // Clean UTF-8 keeps its buffer: a copy would cost more than parsing it does.
        Cow::Borrowed(text) if text.len() == bytes.len() => {
            String::from_utf8(bytes).map_err(InputError::new)
        }
        text => Ok(text.into_owned()),
    }
}

fn check_size(bytes: u64) -> Result<(), InputError> {
    if bytes > MAX_BYTES {
        let cause = format!("the input is past the limit of {} GiB", MAX_BYTES >> 30);
        return Err(InputError::new(cause));
    }
    Ok(())
}
