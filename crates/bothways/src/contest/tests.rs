//! The judges' input in all its variants, good and bad.

use super::*;
use crate::Engine;
use crate::Limits;

const PASSING: &str = "7 4 2\n#######\n#ab BA#\n### ###\n#######\n";
const BLOCKED: &str = "6 3 2\n######\n#abAB#\n######\n6 3 2\n######\n#abBA#\n######\n";
const NEAR: &str = "1 1 1 2 2 1 2 2\n1 3 1 4 2 3 2 4\n";
const FAR: &str = "1 1 1 2 2 1 2 2\n8 8 8 7 7 8 7 7\n";

fn judge(problem: Problem) -> Judge {
    Judge { problem, options: Options::default(), shows_plans: false }
}

/// The answers, and after them the error if there is one.
fn transcript(judge: &Judge, input: &str) -> String {
    let mut out = Vec::new();
    let error = judge.answer(input, &mut out).err().map(|error| error.to_string());
    String::from_utf8(out).unwrap() + &error.unwrap_or_default()
}

#[test]
fn all_engines_give_the_same_answers() {
    let beyond_the_contest = format!("20 2 4\nabcd{0}ABCD\n{0}########\n", ".".repeat(12));
    for engine in Engine::ALL {
        let with = |problem| Judge {
            options: Options::default().with_engine(engine).with_time(None),
            ..judge(problem)
        };
        let mazes = [PASSING, BLOCKED, &beyond_the_contest, "0 0 0\n"].concat();
        assert_eq!(transcript(&with(Problem::Halloween), &mazes), "4\n2\n-1\n16\n");
        assert_eq!(transcript(&with(Problem::Solitaire), &[NEAR, FAR].concat()), "YES\nNO\n");
    }
}

#[test]
fn untidy_files_read_like_clean_ones() {
    let untidy = |clean: &str| ["\r\n", "  \n", "\n\n", "\r"].map(|end| clean.replace('\n', end));
    for mazes in untidy(&PASSING.repeat(2)) {
        assert_eq!(transcript(&judge(Problem::Halloween), &mazes), "4\n4\n");
    }
    let cases = [NEAR, FAR].concat();
    let others = [format!("2\n{cases}"), cases.replace(' ', "\t "), cases.replacen('\n', " ", 1)];
    for cases in untidy(&cases).iter().chain(&others) {
        assert_eq!(transcript(&judge(Problem::Solitaire), cases), "YES\nNO\n");
    }
}

#[test]
fn a_bad_case_is_named_after_the_answers_before_it() {
    for (bad, message) in [
        ("1 1 1 2 2 1 2 9\n", "line 3: the piece at row 2, column 9 is off the board"),
        ("0 1 1 2 2 1 2 2\n", "line 3: the piece at row 0, column 1 is off the board"),
        ("1 1 1 2 2 1 1 2\n", "line 3: two pieces are at row 1, column 2"),
        ("1 1 1 2 2 1 2\n", "line 3: expected 8 numbers"),
        ("1 1 1 2 2 1 2 x\n", "line 3: the column \"x\" is not a whole number"),
        ("1 1 1 2 2 1 2 2\n", "line 3: this start has no goal"),
        ("1 1 1 2 2 1 2 2\n1 1 1 2 2 1 2 2 3 3\n", "line 4: expected 8 numbers"),
    ] {
        let said = transcript(&judge(Problem::Solitaire), &[NEAR, bad].concat());
        assert!(said.starts_with(&format!("YES\n{message}")), "{said}");
    }
    let said = transcript(&judge(Problem::Halloween), &format!("{PASSING}3 1 1\na..\n"));
    assert_eq!(said, "4\nline 7: the start 'a' has no goal 'A'");
}

#[test]
fn the_count_of_cases_must_match() {
    let said =
        |count: u32| transcript(&judge(Problem::Solitaire), &format!("{count}\n{NEAR}{FAR}"));
    assert_eq!(said(1), "YES\nline 4: case 2 begins here, but the count on line 1 is 1");
    assert_eq!(said(3), "YES\nNO\nline 1: the count of cases is 3, but the input has 2");
}

#[test]
fn a_limit_is_no_answer() {
    let limits = Limits { memory: Some(64), ..Limits::default() };
    let options = Options { limits, engine: Engine::Bfs, ..Options::default() };
    for (problem, input) in
        [(Problem::Halloween, PASSING), (Problem::Solitaire, "1 1 1 3 3 1 3 3\n1 5 1 7 3 5 3 7")]
    {
        let said = transcript(&Judge { options: options.clone(), ..judge(problem) }, input);
        assert_eq!(said, "case 1 has no answer: the memory limit was reached");
    }
}

#[test]
fn plans_are_shown_to_their_last_step() {
    let shown = |problem, input| transcript(&Judge { shows_plans: true, ..judge(problem) }, input);
    let (maze, game) = (shown(Problem::Halloween, PASSING), shown(Problem::Solitaire, NEAR));
    assert!(maze.starts_with("4\nstep 0") && maze.contains("step 4") && !maze.contains("step 5"));
    assert!(game.starts_with("YES\nmove 0") && game.contains("move 4") && !game.contains("move 5"));
}
