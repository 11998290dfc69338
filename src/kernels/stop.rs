//! Ending a long loop early.

/// Says whether to stop. Any thread may ask, and once it has said yes it must go on saying so.
pub(crate) type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

pub(crate) const NEVER: Stop = &|| false;
