//! Games with a person, as state machines that neither read nor print.
