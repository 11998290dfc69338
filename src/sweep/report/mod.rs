//! A sweep as one page of charts, which needs no network.
//!
//! The browser lays the charts out, so that their text keeps its size at any width.

mod bins;
pub(crate) mod markup;
mod page;
mod panel;
mod rank_chart;

pub use bins::{Bin, bins};
pub(crate) use page::page;
pub(crate) use panel::histogram_of;

pub(crate) const STYLE: &str = include_str!("page.css");
