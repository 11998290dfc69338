//! The hooks through which a command reaches the terminal.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use jottle::Remark;
use jottle::commands::{Hooks, Report, Section, Stretch, Update};

use crate::arguments::Format;
use crate::{interrupt, output, progress};

pub struct Terminal {
    format: Format,
    has_said_no: AtomicBool,
}

impl Terminal {
    pub fn new(format: Format) -> Self {
        Self { format, has_said_no: AtomicBool::new(false) }
    }

    /// Whether the result that it has printed is a true "no".
    pub fn has_said_no(&self) -> bool {
        self.has_said_no.load(Relaxed)
    }
}

impl Hooks for Terminal {
    fn remark(&self, remark: Remark) {
        match remark {
            Remark::Note(message) => output::note(&message),
            Remark::Warning(message) => output::warning(&message),
        }
    }

    fn shows_updates(&self) -> bool {
        progress::is_shown()
    }

    fn update(&self, update: Update) {
        progress::update(update);
    }

    fn interrupt(&self) -> Option<&AtomicBool> {
        Some(interrupt::flag())
    }

    fn result(&self, result: &dyn Report) {
        progress::clear();
        self.has_said_no.store(result.is_no(), Relaxed);
        match self.format {
            Format::Table => return result.sections().iter().for_each(output::print_section),
            Format::Json => output::write(result.json().as_bytes()),
            Format::Csv => output::write(result.csv().as_bytes()),
        }
        for section in result.sections() {
            if let Section::Caveat(message) | Section::Note(message) = section {
                output::note(&message);
            }
        }
    }

    fn guard(&self, stretch: Stretch, work: &mut dyn FnMut()) {
        interrupt::guard(stretch, work);
    }
}
