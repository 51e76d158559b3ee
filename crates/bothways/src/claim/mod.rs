//! Results and plans from elsewhere, which become a [`Report`] only by passing a check.

mod hop_proof;
mod statement;
#[cfg(test)]
mod tests;

use bothways_search::{Budget, Length};

pub(crate) use self::statement::Statement;
use crate::fleet::ProofCheck;
use crate::{Options, Outcome, Report, Stop, fleet, hop};

/// What a saved result says. [`load_result`](crate::files::load_result) reads one.
#[derive(Clone, Debug)]
pub struct Claim {
    pub(crate) statement: Statement,
    pub(crate) subject: Subject,
}

/// The problem, with the plan, proof and costs that are claimed for it.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Fleet {
        instance: fleet::Instance,
        plan: Option<fleet::Plan>,
        proof: fleet::Proof,
        objective: fleet::Objective,
        makespan: Option<u64>,
        sum_of_costs: Option<u64>,
        /// Results of the first release have neither of these.
        sum_of_moves: Option<u64>,
        sum_of_distances: Option<u64>,
    },
    Hop {
        puzzle: hop::Puzzle,
        plan: Option<hop::Plan>,
        proof: hop::Proof,
        length: Option<u64>,
    },
}

/// Why a [`Claim`] is false.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection {
    /// A fleet's plan breaks the rules.
    #[error(transparent)]
    FleetPlan(#[from] fleet::Fault),
    /// A hop puzzle's plan breaks the rules.
    #[error(transparent)]
    HopPlan(#[from] hop::Fault),
    /// The proof does not hold.
    #[error("the proof fails: {0}")]
    Proof(String),
    /// The status, the bound or a cost is not what the plan and the proof show.
    #[error("{0}")]
    Misreported(String),
}

impl Claim {
    /// The instance and its unchecked plan, if this is a fleet and has one.
    pub fn fleet_plan(&self) -> Option<(&fleet::Instance, &fleet::Plan)> {
        let Subject::Fleet { instance, plan, .. } = &self.subject else { return None };
        Some((instance, plan.as_ref()?))
    }

    /// [`check_within`](Self::check_within) the default limits.
    ///
    /// # Errors
    ///
    /// If any part of the claim is false.
    pub fn check(self) -> Result<(Report, ProofCheck), Rejection> {
        self.check_within(&Options::default())
    }

    /// Checks the plan, the reported costs, the status and the proof, and says how the proof was
    /// verified. If a limit in `options` comes first, the report holds only what was verified: it
    /// has the plan, but a lower bound that needs no search in place of the claimed one.
    ///
    /// # Errors
    ///
    /// If any part of the claim is false.
    pub fn check_within(self, options: &Options) -> Result<(Report, ProofCheck), Rejection> {
        self.verify(options, true)
    }

    /// The same, but the report has no `sum_of_distances`. No picture shows that, and measuring it
    /// can take longer than all the rest.
    ///
    /// # Errors
    ///
    /// If any other part of the claim is false.
    pub fn check_for_picture(self, options: &Options) -> Result<(Report, ProofCheck), Rejection> {
        self.verify(options, false)
    }

    fn verify(self, options: &Options, measures: bool) -> Result<(Report, ProofCheck), Rejection> {
        let budget = Budget::start(&options.limits);
        let mut report = self.trust_proof()?;
        match &mut report {
            Report::Fleet(instance, solution) if measures => {
                remeasure(instance, solution, &budget)?
            }
            Report::Fleet(_, solution) => solution.sum_of_distances = None,
            Report::Hop(..) => {}
        }
        let checked = match &report {
            Report::Fleet(instance, fleet::Solution { proof, .. }) => {
                fleet::check_proof_within(instance, proof, options).map_err(|it| it.to_string())
            }
            Report::Hop(puzzle, hop::Solution { proof, .. }) => {
                hop_proof::check(puzzle, proof, options)
                    .ok_or_else(|| format!("it does not follow that {}", proof.explain()))
            }
        };
        let checked = checked.map_err(Rejection::Proof)?;
        if let ProofCheck::Unverified(stop) = checked {
            report = without_proof(report, stop, &budget);
        }
        Ok((report, checked))
    }

    /// Checks all but the proof. It is for a report that a program hands to itself, as by pickling,
    /// where a search repeated for each copy would cost as much as solving it.
    #[doc(hidden)]
    pub fn trust_proof(self) -> Result<Report, Rejection> {
        match self.subject {
            Subject::Fleet {
                instance,
                plan,
                proof,
                objective,
                makespan,
                sum_of_costs,
                sum_of_moves,
                sum_of_distances,
            } => {
                let plan = plan.map(|plan| plan.judged_by(objective));
                let paths = plan.as_ref();
                paths.map_or(Ok(()), |plan| fleet::check_plan(&instance, plan))?;
                compare("makespan", makespan, paths.map(|plan| plan.makespan().into()))?;
                compare("sum_of_costs", sum_of_costs, paths.map(fleet::Plan::sum_of_costs))?;
                if sum_of_moves.is_some() {
                    compare("sum_of_moves", sum_of_moves, paths.map(fleet::Plan::sum_of_moves))?;
                }
                let is_within = |(plan, most): (&fleet::Plan, u32)| plan.makespan() <= most;
                if !proof.bounds(objective) || !paths.zip(proof.within()).is_none_or(is_within) {
                    return Err(Rejection::Proof(
                        "it is about another objective or other plans".to_owned(),
                    ));
                }
                let outcome = self.statement.outcome(plan, proof.lower_bound());
                let outcome = outcome.map_err(Rejection::Misreported)?;
                Ok(Report::Fleet(
                    instance,
                    fleet::Solution {
                        objective,
                        sum_of_distances,
                        ..fleet::Solution::new(outcome, proof)
                    },
                ))
            }
            Subject::Hop { puzzle, plan, proof, length } => {
                let moves = plan.as_ref();
                moves.map_or(Ok(()), |plan| hop::check_plan(&puzzle, plan))?;
                compare("length", length, moves.map(|plan| plan.length().into()))?;
                let outcome = self.statement.outcome(plan, proof.lower_bound());
                let outcome = outcome.map_err(Rejection::Misreported)?;
                Ok(Report::Hop(puzzle, hop::Solution::new(outcome, proof)))
            }
        }
    }
}

/// Measures the sum of distances again, and leaves it out if a limit comes first.
fn remeasure(
    instance: &fleet::Instance,
    solution: &mut fleet::Solution,
    budget: &Budget,
) -> Result<(), Rejection> {
    let measured = fleet::sum_of_distances(instance, budget);
    match (std::mem::replace(&mut solution.sum_of_distances, measured.ok().flatten()), measured) {
        (Some(reported), Ok(actual)) if Some(reported) != actual => Err(Rejection::Misreported(
            format!("the reported sum_of_distances, {reported}, is not the instance's"),
        )),
        _ => Ok(()),
    }
}

/// What is left of a report when `stop` kept its proof from being verified.
fn without_proof(report: Report, stop: Stop, budget: &Budget) -> Report {
    match report {
        Report::Fleet(instance, solution) => {
            let fleet::Solution { outcome, proof, .. } =
                by_distance(&instance, solution.outcome.into_plan(), Some(stop), budget);
            Report::Fleet(instance, fleet::Solution { outcome, proof, ..solution })
        }
        Report::Hop(puzzle, solution) => {
            let outcome = Outcome::from_bounds(solution.outcome.into_plan(), 0, Some(stop));
            Report::Hop(puzzle, hop::Solution::new(outcome, hop::Proof::Trivial))
        }
    }
}

fn compare(field: &str, reported: Option<u64>, actual: Option<u64>) -> Result<(), Rejection> {
    if reported == actual {
        return Ok(());
    }
    let reported = reported.map_or("missing".to_owned(), |number| number.to_string());
    let actual = actual.map_or("there is no plan".to_owned(), |it| format!("the plan's is {it}"));
    Err(Rejection::Misreported(format!("the reported {field} is {reported}, but {actual}")))
}

impl Report {
    /// Checks another tool's plan, and measures it against the longest single trip.
    ///
    /// # Errors
    ///
    /// The first fault, if the plan breaks the rules.
    pub fn of_plan(instance: fleet::Instance, plan: fleet::Plan) -> Result<Self, fleet::Fault> {
        fleet::check_plan(&instance, &plan)?;
        let (plan, budget) = (plan.judged_by(fleet::Objective::Makespan), &Budget::unlimited());
        let mut solution = by_distance(&instance, Some(plan), None, budget);
        solution.sum_of_distances = fleet::sum_of_distances(&instance, budget).ok().flatten();
        Ok(Self::Fleet(instance, solution))
    }
}

/// What can be said of a valid plan, or of none, without a proof from elsewhere.
fn by_distance(
    instance: &fleet::Instance,
    plan: Option<fleet::Plan>,
    stop: Option<Stop>,
    budget: &Budget,
) -> fleet::Solution {
    let longest_trip = |plan| fleet::Proof::longest_trip(instance, plan, budget);
    let proof = plan.as_ref().map_or(fleet::Proof::Trivial, longest_trip);
    let outcome = Outcome::from_bounds(plan, proof.lower_bound().unwrap_or(0), stop);
    fleet::Solution::new(outcome, proof)
}
