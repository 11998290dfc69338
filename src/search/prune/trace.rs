//! Lets the tests see which rules have fired. Other builds compile it to nothing.

/// A way in which a rule can spare work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    /// The sizes of its parts put a guess at beta or over.
    Floor,
    /// A part is too large for the guesses left.
    Capacity,
    Recall,
    Candidates,
    Supersets,
    /// A guess is dismissed before it is split.
    Sketch,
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
    Alike,
    /// A second word is dismissed by its merits.
    Pairs,
}

#[cfg(test)]
impl Rule {
    pub const ALL: [Self; 19] = [
        Self::Floor,
        Self::Capacity,
        Self::Recall,
        Self::Candidates,
        Self::Supersets,
        Self::Sketch,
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
        Self::Alike,
        Self::Pairs,
    ];
}

#[cfg(test)]
thread_local! {
    pub static FIRED: std::cell::RefCell<std::collections::BTreeSet<Rule>> = Default::default();
}

#[cfg(test)]
pub fn note(rule: Rule, has_fired: bool) {
    if has_fired {
        FIRED.with_borrow_mut(|fired| fired.insert(rule));
    }
}

#[cfg(not(test))]
#[inline(always)]
pub fn note(_rule: Rule, _has_fired: bool) {}
