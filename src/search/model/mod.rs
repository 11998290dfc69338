//! What the search counts, knows and keeps.

mod allowance;
mod beam;
mod cores;
mod cost;
mod families;
mod frame;
mod key;
mod known;
mod legal_key;
mod measures;
mod node;
mod part;
mod questions;
mod split;
mod splitter;
mod sum;
mod superset_cache;
mod table;
mod total;

pub use allowance::Allowance;
pub use beam::Beam;
pub use cost::{Branching, Cost, PartSizes};
pub use families::Families;
pub use frame::{Frame, Rated};
pub use key::{Key, Member};
pub use known::{Ceiling, Known};
pub use measures::{Left, Merit, Size};
pub use node::{Guess, Node};
pub use part::Part;
pub use questions::Questions;
pub use split::Split;
pub use splitter::Splitter;
pub use sum::{Cut, Sum};
pub use table::{Label, SharedTable, Table};
pub use total::{Beta, SharedTotal, Total};
