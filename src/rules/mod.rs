//! The rules of the games, written plainly. Everything faster is tested against this module.

mod game;
mod mode;
mod properties;
mod reply;
mod score;

pub use game::Game;
pub use mode::Mode;
pub(crate) use mode::revealed;
pub use reply::{Reply, Tile};
