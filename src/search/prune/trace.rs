//! Lets the tests see which rules have fired. Other builds compile it to nothing.

/// A way in which a rule can spare work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PruningRule {
    /// The sizes of its parts put a guess at beta or over.
    Sizes,
    /// The same, for a whole block of guesses at once.
    Excess,
    /// A part is too large for the guesses left.
    Capacity,
    Recall,
    Candidates,
    Supersets,
    /// A guess is dismissed by its large parts, before its candidates are partitioned.
    LargeParts,
    /// The table has the highest merit on a superset.
    SharedSupersets,
    Merit,
    /// A scan can skip a block.
    Peaks,
    Anagrams,
    Branching,
    /// A search without the cap raises a part's bound.
    Uncapped,
    /// A set is found to be lost.
    Lost,
    Cores,
    Families,
    /// A family is lost where some of its letters are hints.
    Chains,
    Shares,
    Dominated,
    /// In hard mode, a guess is dropped for one that reveals the same hints.
    SameHints,
    Alike,
    /// A guess is dropped for another of its orbit.
    Orbits,
    /// A node is settled by what is known of a relabelled one.
    Images,
    /// A second word is dismissed by its merits.
    Pairs,
}

#[cfg(test)]
impl PruningRule {
    pub const ALL: [Self; 24] = [
        Self::Sizes,
        Self::Excess,
        Self::Capacity,
        Self::Recall,
        Self::Candidates,
        Self::Supersets,
        Self::LargeParts,
        Self::SharedSupersets,
        Self::Merit,
        Self::Peaks,
        Self::Anagrams,
        Self::Branching,
        Self::Uncapped,
        Self::Lost,
        Self::Cores,
        Self::Families,
        Self::Chains,
        Self::Shares,
        Self::Dominated,
        Self::SameHints,
        Self::Alike,
        Self::Orbits,
        Self::Images,
        Self::Pairs,
    ];
}

#[cfg(test)]
thread_local! {
    /// A bit for each rule that has fired on this thread.
    pub static FIRED: std::cell::Cell<u32> = const { std::cell::Cell::new(0) };
}

#[cfg(test)]
pub fn note(rule: PruningRule, has_fired: bool) {
    if has_fired {
        FIRED.set(FIRED.get() | 1 << rule as u32);
    }
}

#[cfg(not(test))]
#[inline(always)]
pub fn note(_rule: PruningRule, _has_fired: bool) {}
