//! What a check found, for programs to read.

use serde_json::json;

use super::stop_name;
use crate::fleet::{Plan, ProofCheck};
use crate::{Cell, Rejection, Report};

/// One JSON object for what [`Claim::check`](crate::Claim::check) returned. `valid` says whether
/// it has the verified figures or a `fault`.
pub fn describe_check(checked: &Result<(Report, ProofCheck), Rejection>) -> String {
    let (report, proof) = match checked {
        Ok(passed) => passed,
        Err(rejection) => {
            let mut fault = match rejection {
                Rejection::FleetPlan(it) => {
                    let cell = it.cell.map(signed);
                    json!({"in": "plan", "step": it.step, "agents": it.agents, "cell": cell})
                }
                Rejection::HopPlan(it) => {
                    json!({"in": "plan", "step": it.step, "cell": it.cell.map(signed)})
                }
                Rejection::Proof(_) => json!({"in": "proof"}),
                Rejection::Misreported(_) => json!({"in": "figures"}),
            };
            fault["message"] = json!(rejection.to_string());
            return json!({"valid": false, "fault": fault}).to_string();
        }
    };
    let (proof_check, stop) = match *proof {
        ProofCheck::Verified => ("verified", None),
        ProofCheck::Repeated => ("repeated", None),
        ProofCheck::Unverified(stop) => ("unverified", Some(stop_name(stop))),
    };
    let mut found = json!({
        "valid": true,
        "status": report.status().to_string(),
        "lower_bound": report.lower_bound(),
        "reason": report.reason(),
        "proof_check": proof_check,
        "stopped_by": stop,
    });
    if let Report::Fleet(instance, solution) = report {
        found["agents"] = json!(instance.agents().len());
        let plan = solution.outcome.plan();
        found["objective"] = json!(solution.objective);
        found["makespan"] = json!(plan.map(Plan::makespan));
        found["sum_of_costs"] = json!(plan.map(Plan::sum_of_costs));
        found["sum_of_moves"] = json!(plan.map(Plan::sum_of_moves));
        found["sum_of_distances"] = json!(solution.sum_of_distances);
        if let Some(steps) = solution.proof.within() {
            found["max_steps"] = json!(steps);
        }
    } else {
        found["length"] = json!(report.length());
    }
    found.to_string()
}

/// A faulty plan may step past the top or left edge, where a coordinate wraps around.
fn signed(cell: Cell) -> [i32; 2] {
    [cell.x, cell.y].map(u32::cast_signed)
}
