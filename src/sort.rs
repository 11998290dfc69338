//! Sorting without compiling the sort anew for each caller.
//!
//! The standard library's sorts are generic over the item and the comparison, so every call gets a
//! copy of its own, and each copy takes about a quarter of a second to compile. The functions here
//! share one copy among all their callers. They are stable. A sort in an inner loop of the search
//! still uses the standard library directly.

use std::cmp::Ordering;

/// Sorts by two numbers, the first of which counts most. This is about as fast as a sort of the
/// caller's own. For a falling order, give the complement of a number: `!size`.
pub(crate) fn by_numbers<T>(items: &mut [T], key: impl Fn(&T) -> (u64, u64)) {
    items.sort_by_cached_key(|item| {
        let (high, low) = key(item);
        u128::from(high) << 64 | u128::from(low)
    });
}

/// The `items`, sorted by a small number from the highest down. It is a counting sort.
pub(crate) fn by_falling_count<T: Copy>(items: &[T], count: impl Fn(&T) -> u32) -> Vec<T> {
    // Count the items that have each number, and turn the counts into the ends of their runs.
    let mut ends = vec![0; items.iter().map(&count).fold(0, u32::max) as usize + 1];
    items.iter().for_each(|item| ends[count(item) as usize] += 1);
    (1..ends.len()).rev().for_each(|number| ends[number - 1] += ends[number]);
    let mut sorted = items.to_vec();
    for item in items.iter().rev() {
        let end = &mut ends[count(item) as usize];
        *end -= 1;
        sorted[*end] = *item;
    }
    sorted
}

/// Sorts by any key, at the cost of an indirect call for each comparison.
pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// Sorts by any comparison, at the cost of an indirect call for each.
pub(crate) fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    for (place, source) in swaps(items.len(), &|a, b| compare(&items[a], &items[b])) {
        items.swap(place, source);
    }
}

/// The swaps that sort so many items, given how the items in two places compare.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));

    // Follow each cycle of the permutation, and mark the places that it has filled.
    let mut swaps = Vec::with_capacity(count);
    for start in 0..count {
        let mut place = start;
        while sources[place] != start && sources[place] != place {
            let source = std::mem::replace(&mut sources[place], place);
            swaps.push((place, source));
            place = source;
        }
        sources[place] = place;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_order_is_that_of_a_stable_sort() {
        let rng = &mut crate::testing::rng(0);
        for count in 0..100 {
            let items: Vec<(u64, usize)> =
                (0..count).map(|place| (rng.random_range(0..9), place)).collect();
            let [mut plain, mut keyed, mut numbered] = [(); 3].map(|()| items.clone());
            plain.sort_unstable();
            by_key(&mut keyed, |item| item.0);
            by_numbers(&mut numbered, |item| (item.0 / 3, item.0 % 3));
            assert_eq!((&keyed, &numbered), (&plain, &plain));
            assert_eq!(by_falling_count(&items, |item| 9 - item.0 as u32), plain);
        }
    }
}
