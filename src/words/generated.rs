//! The built-in lists that are made by a rule: primes, and Nerdle's sums.

use super::WordList;

/// The primes of five digits.
pub(super) fn primes() -> WordList {
    let is_prime = |number: &u32| {
        let mut divisors = (2..).take_while(|divisor| divisor * divisor <= *number);
        divisors.all(|divisor| !number.is_multiple_of(divisor))
    };
    sorted((10_000..100_000).filter(is_prime).map(|prime| prime.to_string()).collect())
}

/// The true sums of `length` symbols: two or three positive whole numbers joined by `+-*/`, then
/// `=` and a whole number from 0 up. No number has a leading zero, and precedence is the usual.
pub(super) fn sums(length: usize) -> WordList {
    let mut sums = Vec::new();
    // The left side leaves room for `=` and a digit, and its first number for a sign and another.
    let room = length - 2;
    for first in numbers(room - 2) {
        let one = Sum { symbols: digits(first), done: (0, 1), term: (first, 1) };
        for (sign, second, two) in one.extended(room) {
            if let Some(value) = two.result(length) {
                sums.push(format!("{first}{sign}{second}={value}"));
            }
            for (next_sign, third, three) in two.extended(room) {
                if let Some(value) = three.result(length) {
                    sums.push(format!("{first}{sign}{second}{next_sign}{third}={value}"));
                }
            }
        }
    }
    sorted(sums)
}

/// A numerator, and a positive denominator.
type Fraction = (i64, i64);

/// The left side of a sum, so far.
#[derive(Clone, Copy)]
struct Sum {
    symbols: usize,
    /// The value before the last `+` or `-`, and that of the rest, which `*` and `/` bind to.
    done: Fraction,
    term: Fraction,
}

impl Sum {
    /// Every way to add a sign and a number, within `room` symbols in all.
    fn extended(self, room: usize) -> impl Iterator<Item = (char, i64, Self)> {
        let (above, below) = self.term;
        numbers(room.saturating_sub(self.symbols + 1)).flat_map(move |number| {
            let symbols = self.symbols + 1 + digits(number);
            [
                ('+', self.value(), (number, 1)),
                ('-', self.value(), (-number, 1)),
                ('*', self.done, (above * number, below)),
                ('/', self.done, (above, below * number)),
            ]
            .map(|(sign, done, term)| (sign, number, Self { symbols, done, term }))
        })
    }

    fn value(&self) -> Fraction {
        let Self { done, term, .. } = *self;
        (done.0 * term.1 + term.0 * done.1, done.1 * term.1)
    }

    /// Its value, if that is a whole number from 0 up, and makes a sum of `length` symbols.
    fn result(&self, length: usize) -> Option<i64> {
        let (above, below) = self.value();
        let is_whole = above >= 0 && above % below == 0;
        let value = above / below;
        (is_whole && self.symbols + 1 + digits(value) == length).then_some(value)
    }
}

fn digits(number: i64) -> usize {
    number.checked_ilog10().map_or(1, |log| log as usize + 1)
}

/// The positive whole numbers of up to so many digits.
fn numbers(digits: usize) -> std::ops::Range<i64> {
    1..10_i64.pow(digits as u32)
}

fn sorted(mut words: Vec<String>) -> WordList {
    words.sort_unstable();
    WordList::from_sorted(words.iter().map(String::as_str))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lists_have_their_known_sizes() {
        assert_eq!([primes().len(), sums(6).len(), sums(8).len()], [8363, 206, 17_723]);
    }

    #[test]
    fn a_step_may_be_negative_or_a_fraction() {
        let sums = sums(8);
        for (sum, is_in) in [("1-9+9=1", false), ("1-9+18=9", false), ("1-9+10=2", true)] {
            assert_eq!(sums.find(sum).is_some(), is_in, "{sum}");
        }
        assert!(sums.find("1/4*12=3").is_some() && sums.find("2+3*4=14").is_some());
    }
}
