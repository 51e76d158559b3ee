//! Outputs and sweeps on a real file system.

use std::path::Path;
use std::{fs, io};

use bothways::files::{self, Destination, OutputError};
use bothways::sweep::{Source, Summary, Sweep, SweepError};
use bothways::{Cancel, Limits, Stop};

#[test]
fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plan.json");
    let destination = Destination::new(&path, &[]).unwrap();
    assert!(!path.exists());
    destination.write(|out| out.write_all(b"old")).unwrap();
    let failed = destination.write(|out| out.write_all(b"ne").and(Err(io::Error::other("full"))));
    assert!(matches!(failed, Err(OutputError::Unwritable { .. })));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_input_is_known_by_any_path() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("maze.txt");
    fs::write(&input, "aA").unwrap();
    fs::create_dir(folder.path().join("sub")).unwrap();
    let refused = Destination::new(folder.path().join("sub/../maze.txt"), &[&input]);
    assert!(matches!(refused, Err(OutputError::Refused { .. })));
}

#[cfg(unix)]
#[test]
fn links_and_permissions_outlive_a_replacement() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    Destination::new(&link, &[]).unwrap().write(|out| out.write_all(b"new")).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "new");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_written_through() {
    use std::os::unix::fs::symlink;
    let folder = tempfile::tempdir().unwrap();
    let [file, link, outer, circle] =
        ["file", "link", "outer", "circle"].map(|it| folder.path().join(it));
    for (target, name) in [("file", &link), ("link", &outer), ("circle", &circle)] {
        symlink(target, name).unwrap();
    }
    Destination::new(&outer, &[]).unwrap().write(|out| out.write_all(b"new")).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "new");
    assert!(link.is_symlink() && outer.is_symlink());
    assert!(Destination::new(&circle, &[]).is_err());
}

#[test]
fn a_large_file_is_read_within_the_limits() {
    let folder = tempfile::tempdir().unwrap();
    let (path, cancel) = (folder.path().join("large.yaml"), Cancel::default());
    // Whoever reads to the end finds it malformed.
    let obstacles = "  - [1, 1]\n".repeat(100_000);
    fs::write(&path, format!("map:\n  obstacles:\n{obstacles}]")).unwrap();
    cancel.cancel();
    let limits = Limits { cancel: Some(cancel), ..Limits::default() };
    let mut loader = files::Loader::default();
    loader.limits = limits;
    let error = loader.load(&path, None).unwrap_err();
    assert_eq!((error.stop, error.file), (Some(Stop::Cancelled), Some(path)));
}

/// A maze of two agents and a missing file, each with 1 to 3 agents, on one thread.
fn sweep(folder: &Path) -> Sweep {
    fs::write(folder.join("maze.txt"), "a.Ab\n#.#B").unwrap();
    let sources =
        ["maze.txt", "missing.scen"].map(|name| Source { scenario: folder.join(name), map: None });
    let mut sweep = Sweep { sources: sources.into(), counts: vec![1, 2, 3, 2], ..Sweep::default() };
    sweep.options.threads = Some(1.try_into().unwrap());
    sweep
}

/// The count and status of each row.
fn rows(csv: &Path) -> Vec<String> {
    let records = csv::Reader::from_path(csv).unwrap().into_records().map(Result::unwrap);
    records.map(|row| format!("{} {}", &row[2], &row[5])).collect()
}

const ROWS: [&str; 6] = ["1 optimal", "2 optimal", "3 error", "1 error", "2 error", "3 error"];

#[test]
fn a_sweep_killed_at_any_byte_resumes_with_each_row_once() {
    let folder = tempfile::tempdir().unwrap();
    let (sweep, csv) = (sweep(folder.path()), folder.path().join("out.csv"));
    let summary = sweep.run(&csv, |_| {}).unwrap();
    let Summary { total, resumed, done, proven, failed, .. } = summary;
    assert_eq!([total, resumed, done, proven, failed], [6, 0, 6, 2, 4]);
    let whole = fs::read(&csv).unwrap();
    for cut in 0..=whole.len() {
        fs::write(&csv, &whole[..cut]).unwrap();
        let finished = whole[..cut].iter().filter(|&&byte| byte == b'\n').count();
        assert_eq!(sweep.run(&csv, |_| {}).unwrap().resumed, finished.saturating_sub(1));
        assert_eq!(rows(&csv), ROWS, "cut at {cut}");
    }
}

#[test]
fn a_cancelled_sweep_resumes_and_other_settings_get_rows_of_their_own() {
    let folder = tempfile::tempdir().unwrap();
    let (mut sweep, csv) = (sweep(folder.path()), folder.path().join("out.csv"));
    let cancel = Cancel::default();
    sweep.options.limits.cancel = Some(cancel.clone());
    let stopped = sweep.run(&csv, |summary| {
        if summary.done == 1 {
            cancel.cancel()
        }
    });
    assert_eq!(stopped.unwrap().done, 1);
    (sweep.options.limits.cancel, sweep.options.threads) = (None, Some(3.try_into().unwrap()));
    assert_eq!(sweep.run(&csv, |_| {}).unwrap().done, 5);
    sweep.rules.vanish = true;
    assert_eq!(sweep.run(&csv, |_| {}).unwrap().done, 6);
    assert_eq!(rows(&csv).len(), 12);
}

#[test]
fn a_sweep_leaves_other_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (sweep, csv) = (sweep(folder.path()), folder.path().join("out.csv"));
    for text in ["name,age\nAda,36", "notes"] {
        fs::write(&csv, text).unwrap();
        assert!(matches!(sweep.run(&csv, |_| {}), Err(SweepError::Input(_))));
        assert_eq!(fs::read_to_string(&csv).unwrap(), text);
    }
}

#[test]
fn a_sweep_begun_by_the_first_release_keeps_its_columns() {
    let folder = tempfile::tempdir().unwrap();
    let (mut sweep, csv) = (sweep(folder.path()), folder.path().join("out.csv"));
    let header =
        "scenario,map,n,settings,agents,status,makespan,lower_bound,sum_of_costs,seconds,reason";
    fs::write(&csv, format!("{header}\n")).unwrap();
    assert_eq!(sweep.run(&csv, |_| {}).unwrap().done, 6);
    assert_eq!(sweep.run(&csv, |_| {}).unwrap().resumed, 6);
    sweep.options.objective = bothways::fleet::Objective::SumOfCosts;
    let Summary { done, other_settings, .. } = sweep.run(&csv, |_| {}).unwrap();
    assert_eq!([done, other_settings, rows(&csv).len()], [6, 6, 12]);
}
