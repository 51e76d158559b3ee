//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::iter;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::extension::{extension, must_be};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// Why an output was not written.
#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    /// The path is no fit place for this output.
    #[error("{}: {cause}", path.display())]
    Refused {
        /// The path as it was given.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The system would not write the file.
    #[error("cannot write {}: {error}", path.display())]
    Unwritable {
        /// The path as it was given.
        path: PathBuf,
        /// What the system said.
        error: io::Error,
    },
}

impl OutputError {
    pub(super) fn refused(path: &Path, cause: impl ToString) -> Self {
        Self::Refused { path: path.to_owned(), cause: cause.to_string() }
    }

    pub(crate) fn unwritable(path: &Path) -> impl Fn(io::Error) -> Self {
        |error| Self::Unwritable { path: path.to_owned(), error }
    }
}

/// A place for an output that is known to be writable and not to be an input.
#[derive(Clone, Debug)]
pub struct Destination {
    path: PathBuf,
    /// With links followed, so that a link is written through rather than replaced.
    target: PathBuf,
}

impl Destination {
    /// Tries out `path` and leaves it as it was. Call it before the work whose result goes there.
    ///
    /// # Errors
    ///
    /// If `path` cannot be written, or is one of `inputs`.
    pub fn new(path: impl AsRef<Path>, inputs: &[&Path]) -> Result<Self, OutputError> {
        let path = path.as_ref();
        let target = path.canonicalize().unwrap_or_else(|_| through_links(path));
        if inputs.iter().any(|input| input.canonicalize().is_ok_and(|it| it == target)) {
            return Err(OutputError::refused(path, "an output may not overwrite an input"));
        }
        let destination = Self { path: path.to_owned(), target };
        destination.try_out().map_err(OutputError::unwritable(path))?;
        Ok(destination)
    }

    /// Like [`new`](Self::new), for text whose format goes by one of `extensions`.
    ///
    /// # Errors
    ///
    /// Also if `path` has another extension. It may have none, or `.txt`, which promise no format.
    pub fn for_text(
        path: impl AsRef<Path>,
        inputs: &[&Path],
        extensions: &[&str],
    ) -> Result<Self, OutputError> {
        let (path, known) = (path.as_ref(), [extensions, &["txt"]].concat());
        let destination = Self::new(path, inputs)?;
        if path.extension().is_some() && !known.contains(&&*extension(path)) {
            return Err(OutputError::refused(path, must_be(known)));
        }
        Ok(destination)
    }

    /// The path as it was given.
    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the file with what `fill` writes, in one step. The stream is not buffered.
    ///
    /// # Errors
    ///
    /// If `fill` or the system fails. The old file is then left whole.
    pub fn write(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), OutputError> {
        self.replace(fill).map_err(OutputError::unwritable(&self.path))
    }

    fn try_out(&self) -> io::Result<()> {
        if self.path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        match self.target.metadata() {
            Ok(old) if is_stream(&old) => return Ok(()),
            // This fails for a folder or a protected file.
            Ok(_) => drop(File::options().append(true).open(&self.target)?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        self.temporary().map(drop)
    }

    fn replace(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let old = self.target.metadata().ok();
        if old.as_ref().is_some_and(is_stream) {
            return fill(&mut File::create(&self.target)?);
        }
        let mut new = self.temporary()?;
        fill(new.as_file_mut())?;
        if let Some(old) = old {
            fs::set_permissions(new.path(), old.permissions())?;
            // Otherwise a power cut could lose both versions.
            new.as_file().sync_data()?;
        }
        new.persist(&self.target)?;
        Ok(())
    }

    /// A new file beside the target, with the usual permissions rather than private ones.
    fn temporary(&self) -> io::Result<NamedTempFile> {
        let folder = self.target.parent().unwrap_or(Path::new(""));
        tempfile::Builder::new().prefix(".bothways-").make_in(folder, |path| File::create_new(path))
    }
}

/// Where the links at `path` end, if nothing is there yet.
fn through_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let ends = iter::successors(Some(path.to_owned()), next).take(MOST_LINKS);
    // A pipe under /dev/fd exists, but its links lead to no path.
    ends.last().filter(|_| !path.exists()).unwrap_or_else(|| path.to_owned())
}

/// Whether it is a pipe or a device, which can only be written in place.
fn is_stream(metadata: &fs::Metadata) -> bool {
    !metadata.is_file() && !metadata.is_dir()
}
