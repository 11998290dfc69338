//! The options that choose and tune strategies.
