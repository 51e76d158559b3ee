//! The command, run as a user runs it.

mod checking;
mod contests;
mod manual;
mod objectives;
mod replanning;
mod solving;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A scratch folder with a copy of `examples/`.
struct Desk(TempDir);

#[derive(Debug)]
struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        fs::create_dir(desk.path("examples")).unwrap();
        for entry in fs::read_dir(repository().join("examples")).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), desk.path("examples").join(entry.file_name())).unwrap();
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command with these words as its arguments. `< FILE` and `> FILE` redirect.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bothways"));
        let mut words = line.split_whitespace();
        while let Some(word) = words.next() {
            match word {
                "<" => command.stdin(fs::File::open(self.path(words.next().unwrap())).unwrap()),
                ">" => command.stdout(fs::File::create(self.path(words.next().unwrap())).unwrap()),
                _ => command.arg(word),
            };
        }
        command.current_dir(&self.0);
        command
    }

    fn run(&self, line: &str) -> Run {
        let output = self.command(line).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Run { code: output.status.code().unwrap(), stdout, stderr }
    }

    /// Runs a command that must end with `code` and print `words`.
    #[track_caller]
    fn expect(&self, line: &str, code: i32, words: &str) -> Run {
        let run = self.run(line);
        let printed = run.stdout.contains(words) || run.stderr.contains(words);
        assert!(run.code == code && printed, "{line}: {run:#?}");
        run
    }
}
