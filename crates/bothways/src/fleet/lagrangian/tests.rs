//! The bound against the brute force and the checker, after every amount of work.

use bothways_search::Budget;
use fastrand::Rng;

use super::Lagrangian;
use crate::fleet::testing::{Lists, job_instance, least_cost, problem_of, two_rooms};
use crate::fleet::{Objective, Proof, ProofCheck, Rules, check_proof};

#[test]
fn prices_never_prove_too_much_and_the_checker_agrees() {
    let (budget, mut above_distances) = (&Budget::unlimited(), 0);
    for seed in 0..600 {
        let instance = job_instance(&mut Rng::with_seed(seed), Lists::None);
        let Some(optimum) = least_cost(&instance, Objective::SumOfCosts, None) else { continue };
        let problem = &problem_of(&instance);
        let mut lagrangian = Lagrangian::new(problem, budget).unwrap();
        for effort in [1000, 3000, 10_000, 50_000] {
            lagrangian.advance(effort).unwrap();
            assert!(lagrangian.lower() <= optimum, "{instance:?}");
            if lagrangian.lower() > 0 {
                assert_eq!(
                    check_proof(&instance, &lagrangian.proof()),
                    Ok(ProofCheck::Verified),
                    "{instance:?}"
                );
            }
        }
        above_distances += u32::from(u64::from(lagrangian.lower()) > problem.total_length());
    }
    assert!(above_distances > 30, "{above_distances}");
}

#[test]
fn a_table_that_claims_more_is_refused() {
    for rules in
        [Rules::DEFAULT, Rules::DEFAULT.with_following(false), Rules::DEFAULT.with_vanish(true)]
    {
        let (instance, budget) = (two_rooms(60, rules), Budget::unlimited());
        let problem = problem_of(&instance);
        let mut lagrangian = Lagrangian::new(&problem, &budget).unwrap();
        lagrangian.advance(3_000_000).unwrap();
        let Proof::Prices { table, steps } = lagrangian.proof() else { unreachable!() };
        assert!(lagrangian.proof().cells()[0].x.abs_diff(10) <= 1, "the door is dearest");
        let holds = |table, steps| check_proof(&instance, &Proof::Prices { table, steps }).is_ok();
        assert!(holds(table.clone(), steps) && !holds(table.clone(), steps + 1));
        let mut dearer = table.clone();
        dearer.routes[7] += table.unit;
        let mut cheaper = table.clone();
        cheaper.cells.remove(0);
        cheaper.prices.remove(0);
        assert!(!holds(dearer, steps + 1) && !holds(cheaper, steps + 1));
    }
}
