//! Results for people and programs: the JSON contract as types, and the HTML report.
