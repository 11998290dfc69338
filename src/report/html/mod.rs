//! A sweep as a page of charts. Each file here fills in the template of its name.

mod page;
mod panel;
mod rank_chart;

pub use page::page;
