//! A directed space from a closure, with a goal predicate and limits: measure water with two jugs.
//! Water that is poured away cannot be poured back, so moves cannot be undone.
//!
//! `cargo run -p bothways-search --example water_jugs`

use bothways_search::{Budget, Limits, Outcome, bfs, from_fn};

/// Fills, empties and pours jugs of `small` and `large` litres until one holds `wanted`.
fn measure(small: u32, large: u32, wanted: u32) {
    let jugs = from_fn(|&(a, b): &(u32, u32)| {
        let (into_large, into_small) = (a.min(large - b), b.min(small - a));
        let poured = [(a - into_large, b + into_large), (a + into_small, b - into_small)];
        [(small, b), (a, large), (0, b), (a, 0)].into_iter().chain(poured)
    });
    let budget = Budget::start(&Limits { depth: Some(50), ..Limits::default() });
    let search = bfs(&jugs, (0, 0), |&(a, b)| a == wanted || b == wanted, &budget);

    print!("{wanted} litres from jugs of {small} and {large}: ");
    match search.outcome {
        Outcome::Optimal { plan, .. } | Outcome::Feasible { plan, .. } => {
            println!("{:?}", plan.states())
        }
        Outcome::Unsolvable => println!("impossible"),
        Outcome::Unknown { lower_bound, .. } => println!("{lower_bound} moves or more"),
    }
}

fn main() {
    measure(3, 5, 4);
    measure(4, 6, 5);
    measure(99, 100, 50);
}
