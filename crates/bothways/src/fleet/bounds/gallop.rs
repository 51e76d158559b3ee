//! Finds the longest horizon that an argument rules out, in few tries.

use bothways_search::Stop;

/// The first horizon from `horizon` on that `refute` lets stand, with its evidence against the one
/// before. `None` if `horizon` itself stands.
pub fn gallop<T>(
    mut horizon: u32,
    mut refute: impl FnMut(u32) -> Result<Option<T>, Stop>,
) -> Result<Option<(u32, T)>, Stop> {
    let (mut evidence, mut stride) = (None, 1);
    while stride > 0 {
        match refute(horizon + stride - 1)? {
            Some(found) => {
                (evidence, horizon, stride) = (Some(found), horizon + stride, stride * 2)
            }
            None => stride /= 2,
        }
    }
    Ok(evidence.map(|evidence| (horizon, evidence)))
}
