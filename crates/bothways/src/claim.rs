//! Results and plans from elsewhere, which become a [`Report`] only by passing a check.

use bothways_search::Length;

use crate::fleet::ProofCheck;
use crate::{Cell, Limits, Options, Outcome, Report, Status, Stop, fleet, hop};

/// What a saved result says. [`load_result`](crate::files::load_result) reads one.
#[derive(Clone, Debug)]
pub struct Claim {
    pub(crate) verdict: Verdict,
    pub(crate) subject: Subject,
}

/// What is claimed of either kind of problem.
#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    pub status: Status,
    pub lower_bound: Option<u32>,
    pub stop: Option<Stop>,
}

/// The problem, with the plan, proof and costs that are claimed for it.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Fleet {
        instance: fleet::Instance,
        plan: Option<fleet::Plan>,
        proof: fleet::Proof,
        makespan: Option<u64>,
        sum_of_costs: Option<u64>,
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

    /// Checks the plan, the reported costs, the status and the proof, and says how far the proof
    /// could be followed.
    pub fn check(self) -> Result<(Report, ProofCheck), Rejection> {
        match self.subject {
            Subject::Fleet { instance, plan, proof, makespan, sum_of_costs } => {
                let paths = plan.as_ref();
                paths.map_or(Ok(()), |plan| fleet::check_plan(&instance, plan))?;
                compare("makespan", makespan, paths.map(|plan| plan.makespan().into()))?;
                compare("sum_of_costs", sum_of_costs, paths.map(fleet::Plan::sum_of_costs))?;
                let outcome = self.verdict.outcome(plan, proof.lower_bound())?;
                let checked = fleet::check_proof(&instance, &proof);
                let checked = checked.map_err(|fault| Rejection::Proof(fault.to_string()))?;
                Ok((Report::Fleet(instance, fleet::Solution { outcome, proof }), checked))
            }
            Subject::Hop { puzzle, plan, proof, length } => {
                let moves = plan.as_ref();
                moves.map_or(Ok(()), |plan| hop::check_plan(&puzzle, plan))?;
                compare("length", length, moves.map(|plan| plan.length().into()))?;
                let outcome = self.verdict.outcome(plan, proof.lower_bound())?;
                let checked = check_hop_proof(&puzzle, &proof)?;
                Ok((Report::Hop(puzzle, hop::Solution { outcome, proof }), checked))
            }
        }
    }
}

fn check_hop_proof(puzzle: &hop::Puzzle, proof: &hop::Proof) -> Result<ProofCheck, Rejection> {
    if matches!(proof, hop::Proof::Search { .. }) {
        return Ok(ProofCheck::NotRepeated);
    }
    let derived = hop::solve(puzzle, &without_search()).proof;
    match (proof.lower_bound(), derived.lower_bound()) {
        (_, None) => Ok(ProofCheck::Verified),
        (Some(claimed), Some(derived)) if claimed <= derived => Ok(ProofCheck::Verified),
        _ => Err(Rejection::Proof(format!("it does not follow that {}", proof.explain()))),
    }
}

/// With no steps allowed, a solver stops at the bound that needs no search.
fn without_search() -> Options {
    Options { limits: Limits { depth: Some(0), ..Limits::default() }, ..Options::default() }
}

fn compare(field: &str, reported: Option<u64>, actual: Option<u64>) -> Result<(), Rejection> {
    if reported == actual {
        return Ok(());
    }
    let reported = reported.map_or("missing".to_owned(), |number| number.to_string());
    let actual = actual.map_or("there is no plan".to_owned(), |it| format!("the plan's is {it}"));
    Err(Rejection::Misreported(format!("the reported {field} is {reported}, but {actual}")))
}

impl Verdict {
    /// The outcome that is claimed, if it follows from a valid plan and a proof of `proven`.
    fn outcome<P: Length>(
        &self,
        plan: Option<P>,
        proven: Option<u32>,
    ) -> Result<Outcome<P>, Rejection> {
        if let Some(cause) = self.contradiction(plan.as_ref().map(Length::length), proven) {
            return Err(Rejection::Misreported(cause));
        }
        let bounded = self.lower_bound.map(|bound| Outcome::from_bounds(plan, bound, self.stop));
        let outcome = bounded.unwrap_or(Outcome::Unsolvable);
        let (claimed, actual) = (self.status, outcome.status());
        if claimed != actual {
            return Err(Rejection::Misreported(format!(
                "the status is {claimed}, but the plan and the lower bound make it {actual}"
            )));
        }
        Ok(outcome)
    }

    /// How the lower bound, the proof and the plan's length disagree, if they do.
    fn contradiction(&self, length: Option<u32>, proven: Option<u32>) -> Option<String> {
        Some(match (self.lower_bound, proven, length) {
            (_, None, Some(_)) => "the proof says that no plan exists, but here is one".to_owned(),
            (_, Some(proven), Some(length)) if length < proven => {
                format!("the proof claims a bound of {proven}, but the plan's length is {length}")
            }
            (None, Some(proven), _) => {
                format!("the lower_bound is null, but the proof only claims a bound of {proven}")
            }
            (Some(bound), None, _) => {
                format!("the lower_bound is {bound}, but the proof says that no plan exists")
            }
            (Some(bound), Some(proven), _) if bound > proven => {
                format!("the lower_bound is {bound}, but the proof only claims {proven}")
            }
            _ => return None,
        })
    }
}

impl Report {
    /// Checks another tool's plan, and measures it against the longest single trip.
    pub fn of_plan(instance: fleet::Instance, plan: fleet::Plan) -> Result<Self, fleet::Fault> {
        fleet::check_plan(&instance, &plan)?;
        // No trip is longer than the moves that the plan spends on it, so once the busiest agent's
        // is measured, few others need to be.
        let moves = |path: &Vec<Cell>| path.array_windows().filter(|[from, to]| from != to).count();
        let moves: Vec<_> = plan.paths().iter().map(moves).collect();
        let busiest = (0..moves.len()).max_by_key(|&agent| moves[agent]);
        let (first, steps) = longest_trip(&instance, busiest.as_slice());
        let rivals = (0..moves.len()).filter(|&agent| moves[agent] > steps as usize);
        let (second, more) = longest_trip(&instance, &Vec::from_iter(rivals));
        let (proof, bound) = if more > steps { (second, more) } else { (first, steps) };
        let outcome = Outcome::from_bounds(Some(plan), bound, None);
        Ok(Self::Fleet(instance, fleet::Solution { outcome, proof }))
    }
}

/// The longest trip among `agents`, as a proof and in steps.
fn longest_trip(instance: &fleet::Instance, agents: &[usize]) -> (fleet::Proof, u32) {
    match fleet::solve(&instance.only(agents), &without_search()).proof {
        fleet::Proof::Distance { agent, steps } => {
            (fleet::Proof::Distance { agent: agents[agent], steps }, steps)
        }
        _ => (fleet::Proof::Trivial, 0),
    }
}
