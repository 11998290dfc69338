//! One game's skill and luck.
