//! The check of the OpenXR runtime and its headset.

use ferrule_xr::Runtime;

use super::{Finding, Health};

pub fn find() -> Finding {
    match Runtime::connect() {
        Ok(runtime) => Finding::ok(format!("{}, through {}", runtime.headset, runtime.name)),
        Err(error) => Finding::of(Health::Missing, error),
    }
}
