//! The extensions that name formats.

use std::path::Path;

/// The extension in lower case, or nothing.
pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Why an output may not have another extension than these.
pub(super) fn must_be<'a>(known: impl IntoIterator<Item = &'a str>) -> String {
    format!("the extension must be one of .{}", Vec::from_iter(known).join(", ."))
}
