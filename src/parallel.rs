//! Parallel loops that share one copy of rayon's machinery.
//!
//! Each of rayon's parallel iterators is compiled anew for every caller, which is slow. These loops
//! cost a lock and an indirect call for each item instead, so their items should be batches of work.

use std::sync::Mutex;

use rayon::prelude::*;

use crate::lock::lock;

/// Does the `work` for every item, on all threads, each of which takes the next item in turn.
/// `least` is the fewest items that are worth asking another thread for.
pub(crate) fn for_each<I>(items: I, least: usize, work: impl Fn(I::Item) + Sync)
where
    I: ExactSizeIterator + Send,
{
    let count = items.len();
    if count <= least {
        return items.for_each(work);
    }
    let items = Mutex::new(items);
    repeat(count, least, &|| {
        let item = lock(&items).next();
        work(item.expect("there is an item for each turn"));
    });
}

fn repeat(times: usize, least: usize, work: &(dyn Fn() + Sync)) {
    (0..times).into_par_iter().with_min_len(least).for_each(|_| work());
}
