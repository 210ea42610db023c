//! Quotes and dashboards shorten large numbers with a letter.

use super::Step;
use super::myriads::{in_full, in_spark};
use crate::text::trimmed;

pub static STEP: Step = Step {
    name: "magnitudes",
    title: phrase!(step_magnitudes),
    rewrite: |cell| in_full(trimmed(cell), &SUFFIXES),
    heeds_fractions: true,
    // `12B` may be a seat and `4K` a screen. Neither has a fraction.
    is_proposed: |trial| trial.kind.is_number() && trial.files.iter().any(|file| file.has_changed_fraction),
    in_spark: |_| in_spark(&SUFFIXES),
    examples: &[("4.25B", Some("4250000000")), ("-0.5k", Some("-500")), ("12", Some("12"))],
    ..Step::USUAL
};

const SUFFIXES: [(&str, usize); 6] = [("K", 3), ("k", 3), ("M", 6), ("B", 9), ("bn", 9), ("T", 12)];
