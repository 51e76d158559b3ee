//! The few characters by which a piece is known in a picture.

use foldhash::{HashMap, HashMapExt};

use crate::render::look::LOOK;

/// The most bytes that fit on a piece. A wide character takes several.
const LONGEST: usize = LOOK.label_sizes.len() - 1;

/// Ways to shorten a name, the plainest first.
const ABBREVIATIONS: [fn(&str) -> String; 5] = [
    str::to_owned,
    |name| ending(name).to_owned(),
    |name| initials(name, 1),
    |name| initials(name, 2),
    |name| initials(name, 3),
];

/// For each name, its first abbreviation that fits and is no other's; empty if there is none.
pub fn labels(names: &[String]) -> Vec<String> {
    let mut labels = vec![String::new(); names.len()];
    let mut uses = HashMap::new();
    for abbreviate in ABBREVIATIONS {
        let unlabelled = names.iter().zip(&mut labels).filter(|(_, label)| label.is_empty());
        let proposals = unlabelled.map(|(name, label)| (abbreviate(name), label));
        let fitting: Vec<_> = proposals.filter(|(short, _)| short.len() <= LONGEST).collect();
        for (short, _) in &fitting {
            *uses.entry(short.clone()).or_insert(0) += 1;
        }
        for (short, label) in fitting.into_iter().filter(|(short, _)| uses[short] == 1) {
            *label = short;
        }
    }
    labels
}

/// The number at the end of a name, or else its last word, as in `dock-b` or `robotB`.
fn ending(name: &str) -> &str {
    let from = match number(name) {
        "" => name.trim_end_matches(char::is_lowercase).trim_end_matches(char::is_uppercase).len(),
        number => name.len() - number.len(),
    };
    &name[from..]
}

/// The first letters of a name, and the number at its end.
fn initials(name: &str, count: usize) -> String {
    let letters = name.chars().take_while(|letter| letter.is_alphabetic()).take(count);
    letters.chain(number(name).chars()).collect()
}

fn number(name: &str) -> &str {
    &name[name.trim_end_matches(|letter: char| letter.is_ascii_digit()).len()..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_distinct_and_taken_from_the_names() {
        for (names, expected) in [
            ("a 12 1000 10000", "a 12 1000 "),
            ("robot1 robot2 robot10", "1 2 10"),
            ("robot1 1", "r1 1"),
            ("picker1 packer1 packer2", "pi1 pa1 2"),
            ("picker packer sweeper", "pi pa s"),
            ("robotA dock-b", "A b"),
            ("twin twin", " "),
            ("甲车 乙车", "甲 乙"),
        ] {
            let names: Vec<_> = names.split(' ').map(str::to_owned).collect();
            assert_eq!(labels(&names).join(" "), expected);
        }
    }
}
