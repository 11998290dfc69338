//! Helping a person to play: advice, reviews, and games at a prompt or on the page.

pub mod review;
pub mod session;
