//! The parts into which one guess splits a node's candidates.

use super::bounds::Known;
use super::key::Key;

/// The candidates that give one reply.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub reply: u32,
    pub size: u32,
    start: u32,
    pub set: Key,
    pub known: Known,
}

impl Part {
    /// Whether a scan could still raise its bound.
    #[inline]
    pub(super) fn is_uncounted(&self) -> bool {
        !self.known.exact && !self.known.counted
    }
}

/// Buffers that are reused from guess to guess, so that the search does not allocate.
pub(super) struct Split {
    /// The reply of each candidate. The caller fills this in.
    pub replies: Vec<u32>,
    /// The different replies, and how many candidates give each.
    seen: Vec<u32>,
    sizes: Vec<u32>,
    /// A number for each possible reply. All are 0 between calls.
    slots: Vec<u32>,
    rows: Vec<u32>,
}

impl Split {
    pub(super) fn new(win: u32) -> Self {
        let slots = vec![0; win as usize + 1];
        Self { replies: Vec::new(), seen: Vec::new(), sizes: Vec::new(), slots, rows: Vec::new() }
    }

    /// Counts the replies. Returns the sizes of the parts, and whether one of them is the win.
    pub(super) fn count(&mut self) -> (&[u32], bool) {
        let (slots, mut parts) = (&mut self.slots[..], 0);
        self.seen.resize(self.replies.len().min(slots.len()) + 1, 0);
        let seen = &mut self.seen[..];
        for &reply in &self.replies {
            seen[parts] = reply;
            parts += usize::from(slots[reply as usize] == 0);
            slots[reply as usize] += 1;
        }
        let wins = slots[slots.len() - 1] > 0;
        self.seen.truncate(parts);
        self.sizes.clear();
        self.sizes
            .extend(self.seen.iter().map(|&reply| std::mem::take(&mut slots[reply as usize])));
        (&self.sizes, wins)
    }

    /// After [`Self::count`], sorts `rows` into their parts, and lists those of at least `least`
    /// candidates in `parts`.
    pub(super) fn group(&mut self, rows: &[u32], keys: &[Key], least: u32, parts: &mut Vec<Part>) {
        let (slots, mut start) = (&mut self.slots[..], 0);
        parts.clear();
        for (&reply, &size) in self.seen.iter().zip(&self.sizes) {
            if size >= least {
                parts.push(Part {
                    reply,
                    size,
                    start,
                    set: Key::default(),
                    known: Known::default(),
                });
            }
            slots[reply as usize] = start;
            start += size;
        }
        self.rows.resize(rows.len(), 0);
        let grouped = &mut self.rows[..];
        for (&row, &reply) in rows.iter().zip(&self.replies) {
            grouped[slots[reply as usize] as usize] = row;
            slots[reply as usize] += 1;
        }
        self.seen.iter().for_each(|&reply| slots[reply as usize] = 0);
        for part in parts {
            part.set = self.rows(part).iter().map(|&row| keys[row as usize]).sum();
        }
    }

    #[inline]
    pub(super) fn rows(&self, part: &Part) -> &[u32] {
        &self.rows[part.start as usize..][..part.size as usize]
    }

    /// The candidates of each part, after [`Self::group`].
    pub(super) fn all(&self) -> impl Iterator<Item = &[u32]> {
        let mut rest = &self.rows[..];
        self.sizes.iter().map_while(move |&size| rest.split_off(..size as usize))
    }
}
