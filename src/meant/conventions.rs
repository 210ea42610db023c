//! Which of two readings a spelling such as `01/02/2024` or `2.500` has. One value can prove it for its file, and one
//! file for those of the same layout.

use std::collections::HashMap;

use super::{FileColumns, Profile, WORDS};

/// What is known about one column of one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Conventions {
    pub decimal_comma: Option<bool>,
    /// Whether the user said that, and so that the values are numbers.
    pub is_mark_stated: bool,
    /// Whether its name says that the values are numbers, so that `(212)` is no code.
    pub names_amounts: bool,
    pub day_first: Option<bool>,
    /// Whether `2.500` may as well be 2500, although nothing proves it.
    pub doubts_points: bool,
}

/// Whether anything has proved a question one way, and the other.
#[derive(Clone, Copy, Default)]
struct Votes {
    yes: bool,
    no: bool,
}

impl Votes {
    fn add(&mut self, proof: Option<bool>) {
        self.yes |= proof == Some(true);
        self.no |= proof == Some(false);
    }

    fn unanimous(self) -> Option<bool> {
        (self.yes != self.no).then_some(self.yes)
    }
}

#[derive(Clone, Copy, Default)]
struct Proofs {
    comma: Votes,
    day_first: Votes,
    /// From so few dates that they count only where nothing else speaks.
    maybe_day_first: Votes,
}

impl Proofs {
    fn add(&mut self, profile: &Profile) {
        self.comma.add(profile.proves_comma());
        let votes = if profile.has_few_order_proofs { &mut self.maybe_day_first } else { &mut self.day_first };
        votes.add(profile.proves_day_first());
    }
}

/// For each file, and each position in it. `placed` has each position's column, and `day_first` is what the call's
/// date pattern says.
pub(super) fn settle(
    sources: &[FileColumns],
    placed: &[&[Option<usize>]],
    day_first: Option<bool>,
) -> Vec<Vec<Conventions>> {
    let mut of_layout: HashMap<&str, Proofs> = HashMap::new();
    let mut of_column: HashMap<(&str, Option<usize>), Proofs> = HashMap::new();
    for (source, columns) in sources.iter().zip(placed) {
        for (profile, column) in source.profiles.iter().zip(*columns) {
            of_layout.entry(source.delimiter).or_default().add(profile);
            of_column.entry((source.delimiter, *column)).or_default().add(profile);
        }
    }
    let of_source = |(source, columns): (&FileColumns, &&[Option<usize>])| {
        let mut of_file = Proofs::default();
        source.profiles.iter().for_each(|profile| of_file.add(profile));
        let of_position = |(position, column): (usize, &Option<usize>)| {
            let alike = of_layout[source.delimiter];
            let same_column = of_column[&(source.delimiter, *column)];
            let first = |votes: fn(&Proofs) -> Votes| {
                [of_file, same_column, alike].iter().find_map(|proofs| votes(proofs).unanimous())
            };
            // Who separates cells with commas seldom has them in numbers: `"38,40"` may be a list, and proves nothing.
            let may_borrow = |&has_comma: &bool| !(has_comma && source.delimiter.starts_with(','));
            let proved = first(|proofs| proofs.comma).filter(may_borrow).or(same_column.comma.unanimous());
            let stated = source.overrule.decimal_comma.filter(|_| !source.stored_fractions.contains(&position));
            let order = first(|proofs| proofs.day_first).or(day_first).or(first(|proofs| proofs.maybe_day_first));
            Conventions {
                // A sheet gives the numbers that it stores with a point.
                decimal_comma: stated.or(source.is_sheet.then_some(false)).or(proved),
                is_mark_stated: source.overrule.decimal_comma.is_some(),
                names_amounts: source
                    .header
                    .and_then(|names| names.get(position))
                    .is_some_and(|name| WORDS.names_amounts(name)),
                day_first: source.overrule.day_first.or(order),
                // Semicolons are written where the comma is needed for numbers.
                doubts_points: source.delimiter.starts_with(';') || same_column.comma.yes,
            }
        };
        columns.iter().take(source.profiles.len()).enumerate().map(of_position).collect()
    };
    sources.iter().zip(placed).map(of_source).collect()
}
