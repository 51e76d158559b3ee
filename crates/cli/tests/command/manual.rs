//! Runs the commands that the README and the pages under `docs/` show.
//!
//! In a block fenced as `console`, each line `$ bothways ...` is run, in order, in one scratch folder
//! for each page. The lines below it are its output, in which `[..]` stands for any part of a line
//! and `...` for any lines. With none, the command must only not fail. `$ cat FILE` shows a file.

use std::fs;

use crate::{Desk, repository};

const PROGRAMS: [&str; 4] = [
    "bothways ",
    "target/release/bothways ",
    "./target/release/bothways ",
    "cargo run --profile quick -- ",
];

/// Each command of a page, with the output shown below it.
fn sessions(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let blocks = page.split("```console").skip(1).filter_map(|rest| rest.split("\n```").next());
    let commands = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    commands.map(|text| text.split_once('\n').unwrap_or((text, "")))
}

#[test]
fn the_commands_shown_do_what_is_shown() {
    let pages = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.chain([repository().join("README.md")]);
    let mut commands = 0;
    for page in pages.filter(|page| page.is_file() && page.extension().is_some_and(|it| it == "md"))
    {
        let (text, desk) = (fs::read_to_string(&page).unwrap().replace('\r', ""), Desk::new());
        for (line, shown) in sessions(&text) {
            println!("{}: $ {line}", page.display());
            let line = line.split(" #").next().unwrap();
            let printed = if let Some(file) = line.strip_prefix("cat ") {
                desk.read(file)
            } else if let Some(rest) =
                PROGRAMS.iter().find_map(|program| line.strip_prefix(program))
            {
                let run = desk.run(rest);
                assert!(!shown.trim().is_empty() || [0, 3, 4].contains(&run.code), "{run:#?}");
                run.stdout + &run.stderr
            } else {
                continue;
            };
            if !shown.trim().is_empty() {
                snapbox::assert_data_eq!(printed.trim_end(), shown.trim_end());
            }
            commands += 1;
        }
    }
    assert!(commands >= 10, "only {commands} commands were found");
}

#[test]
fn every_command_has_examples_in_its_help_and_a_place_in_the_completions() {
    let desk = Desk::new();
    let (help, script) = (desk.run("--help").stdout, desk.run("completions bash").stdout);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names: Vec<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"solve"), "{help}");
    for name in names.into_iter().filter(|name| *name != "help") {
        desk.expect(&format!("{name} --help"), 0, "Examples:");
        assert!(script.contains(name), "{name}");
    }
    assert!(script.contains("--time-limit"));
}
