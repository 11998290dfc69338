//! The exit statuses.

use jottle::ErrorKind;

/// How a run ended, as its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    /// A true "no": no word fits, no strategy exists, the tree is wrong, shards are missing.
    No = 1,
    BadInput = 2,
    Interrupted = 130,
}

impl Exit {
    pub fn after(error: &anyhow::Error) -> Self {
        match error.downcast_ref::<jottle::Error>().map(jottle::Error::kind) {
            Some(ErrorKind::NothingFits | ErrorKind::WrongTree) => Self::No,
            Some(ErrorKind::Interrupted) => Self::Interrupted,
            _ => Self::BadInput,
        }
    }
}
