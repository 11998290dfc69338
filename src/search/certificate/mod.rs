//! Certificates: proofs that `jottle-check` can follow. docs/certificates.md has the format.
//!
//! The search's own proof cannot be written down. It depends on timing, and uses more rules than a
//! small checker could. So a second pass starts from the result and works out which claims the
//! checker's few rules need. It asks the search only for facts, which do not depend on timing.

mod certifier;
mod file;
mod prover;

pub use certifier::Certifier;
