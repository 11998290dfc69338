//! The sessions at a prompt: what a typed line means, and what is said to it.

mod assist;
mod dialogue;
mod play;
mod pondering;
mod replies;
mod script;

pub use assist::AssistDialogue;
pub use dialogue::{Dialogue, Need};
pub use play::PlayDialogue;
pub use pondering::Pondering;
pub use script::Speech;
