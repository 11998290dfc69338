//! What the interactive commands share.
