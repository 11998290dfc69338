//! Seeded property tests of the reader.
