//! The types that the search works with: its numbers, its nodes, and what it remembers.

mod bounds;
mod caches;
mod cost;
mod facts;
mod family;
mod measures;
mod node;
mod partition;
mod question;
mod submatrix;
mod symmetry;
mod table;

pub use bounds::{Bounds, MeritBound};
pub use caches::{MemoryPool, Reservation, SupersetCache};
pub use cost::{Branching, Cost, CostKind, PartSizes, SizeBounds};
pub use facts::{FactSet, Facts};
pub use family::{Families, Family, FamilySplit, Subfamily, SubfamilyCache};
pub use measures::{Beam, Beta, GuessesLeft, Merit, SetStats, SharedTotal, Size, Total, Weight};
pub use node::{Guess, Node};
pub use partition::{Cutoff, Part, Partition, Partitioner, RunningSum};
pub use question::{GuessQuestions, QuestionIndex};
pub use submatrix::{AnswerRows, RatedGuess, Submatrix};
pub use symmetry::{ListSymmetry, Symmetry};
pub use table::{Key, KeyHasher, KeyTerm, SharedTable, TableKey, TranspositionTable};
