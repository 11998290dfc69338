//! Keeping a deep search from overflowing the stack of whichever thread runs it.

/// Runs `work` with room on the stack for one more level of the search, on a new piece of stack
/// if the thread's own is running out. The room is several times what a level takes, kernels and
/// rayon's frames included.
#[cfg(not(target_family = "wasm"))]
#[inline]
pub fn with_room<T>(work: impl FnOnce() -> T) -> T {
    const ROOM: usize = 512 << 10;
    stacker::maybe_grow(ROOM, 8 * ROOM, work)
}

/// WebAssembly has one stack, which a program cannot extend.
#[cfg(target_family = "wasm")]
pub fn with_room<T>(work: impl FnOnce() -> T) -> T {
    work()
}
