//! What careless systems do to an export, and which of it can happen together.

use Habit::*;
use fastrand::Rng;

#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Habit {
    // Dialect and bytes.
    Semicolons, Tabs, Pipes, DoublePipes, TildePipes, Spaces, QuoteAll, Crlf, Gzip,
    Bom, Windows1252, Gbk, ShiftJis, Cp850, Utf16, Utf16NoMark, Utf32, MixedEncodings,
    // Text.
    DoubledQuotes, BackslashQuotes, StrayQuote, DelimitersInText, LineBreaks, Backslashes, FirmCalledTotal,
    // Lines and columns.
    Titles, NoHeader, YearsForNames, RepeatedHeader, ReorderedHeader, BlankLines, EmptyRows,
    OtherOrder, OtherCase, MissingColumn,
    // Spellings. `Unsettled` leaves one file ambiguous, for its neighbours to settle.
    DecimalComma, Thousands, TrailingMinus, Brackets, ShortNumbers, Formulas, NullWords, UpperBooleans, TimesWithT,
    DottedDates, DayFirst, MonthFirst, MonthNames, Unsettled,
    // The folder.
    SuccessMarker, Partitions, HiddenFile, NestedFile, HeaderOnly, TwoTables, DeltaLog,
    // JSON.
    Json, OneArray, Indented, TwoOnALine, NestedCase, ShapeChange, FractionAmongIds,
    // What takes judgement to undo.
    Totals, Subtotals, Footer, Dashes, Units, Renamed, Replaced, Currency, Percent, ErrorCells,
    TwoDigitYears, CompactDates, Serials, Padded, BlankLastColumn, LinesAsCells, CopiedFile, Workbook,
    // The call.
    InferSchema, Schema, WrongSchema, OptionLeftOut, WrongOption, MinutesForMonths, SwappedPattern,
}

const DELIMITERS: &[Habit] = &[Semicolons, Tabs, Pipes, DoublePipes, TildePipes, Spaces];
const ENCODINGS: &[Habit] = &[Bom, Windows1252, Gbk, ShiftJis, Cp850, Utf16, Utf16NoMark, Utf32, MixedEncodings];
pub const DATES: &[Habit] = &[DottedDates, DayFirst, MonthFirst, MonthNames, TwoDigitYears, CompactDates, Serials];
pub const NUMBERS: &[Habit] = &[DecimalComma, Thousands, TrailingMinus, Brackets, Currency];
pub const TEXTS: &[Habit] = &[DoubledQuotes, BackslashQuotes, StrayQuote, DelimitersInText, LineBreaks, Backslashes];
pub const LAYOUTS: &[Habit] = &[OtherOrder, OtherCase, MissingColumn, Renamed, Replaced];
/// Folders that hold no one table, and so are never clean.
pub const NO_TABLE: &[Habit] = &[HeaderOnly, TwoTables, DeltaLog];
/// Habits that set one file apart from the others.
#[rustfmt::skip]
pub const OF_ONE_FILE: &[Habit] = &[
    OtherOrder, OtherCase, MissingColumn, Renamed, Replaced, Unsettled, HiddenFile, NestedFile, Workbook,
    NestedCase, ShapeChange,
];

/// The right call reads these as they were meant.
#[rustfmt::skip]
const READABLE: &[Habit] = &[
    Semicolons, Tabs, Pipes, DoublePipes, TildePipes, Spaces, QuoteAll, Crlf, Gzip, Bom, Windows1252, Gbk, ShiftJis,
    Utf16, DoubledQuotes, BackslashQuotes, DelimitersInText, LineBreaks, Backslashes, FirmCalledTotal, NoHeader,
    YearsForNames, BlankLines, DecimalComma, Thousands, ShortNumbers, UpperBooleans, TimesWithT, DottedDates, DayFirst,
    MonthFirst, MonthNames, SuccessMarker, Partitions,
];
#[rustfmt::skip]
const CARELESS: &[Habit] = &[
    Cp850, Utf16NoMark, Utf32, MixedEncodings, StrayQuote, Titles, Titles, RepeatedHeader, ReorderedHeader, EmptyRows,
    OtherOrder, OtherCase, MissingColumn, TrailingMinus, Brackets, Formulas, NullWords, DayFirst, Unsettled, HiddenFile,
    NestedFile,
];
#[rustfmt::skip]
pub const SUGGESTED: &[Habit] = &[
    Totals, Subtotals, Footer, Dashes, Units, Renamed, Replaced, Currency, Percent, ErrorCells, TwoDigitYears,
    CompactDates, Serials, Padded, BlankLastColumn, LinesAsCells, CopiedFile, Workbook,
];
const READABLE_JSON: &[Habit] =
    &[Crlf, Gzip, Bom, DoubledQuotes, LineBreaks, Backslashes, TimesWithT, BlankLines, Partitions, OneArray];
const CARELESS_JSON: &[Habit] =
    &[Indented, TwoOnALine, OtherCase, NestedCase, ShapeChange, FractionAmongIds, MissingColumn, HiddenFile, Utf16];

/// No habit on the left goes with another on the right: the two exclude each other, or hide the truth for good.
#[rustfmt::skip]
const CLASHES: &[(&[Habit], &[Habit])] = &[
    (DELIMITERS, DELIMITERS),
    (ENCODINGS, ENCODINGS),
    (DATES, DATES),
    (NO_TABLE, NO_TABLE),
    (&[DoubledQuotes, Formulas, LinesAsCells], &[BackslashQuotes]),
    (&[StrayQuote], TEXTS),
    (&[StrayQuote], &[QuoteAll, Spaces, DecimalComma, Thousands, Formulas, LinesAsCells]),
    (&[ShortNumbers], NUMBERS),
    (&[TrailingMinus], &[Brackets, Currency]),
    (&[NullWords], &[ErrorCells]),
    (&[Totals], &[Subtotals]),
    (&[Renamed], &[CopiedFile]),
    (&[NoHeader, YearsForNames, Unsettled, ReorderedHeader], LAYOUTS),
    (&[NoHeader, YearsForNames], &[Titles, RepeatedHeader, ReorderedHeader, HeaderOnly, Workbook, Dashes, Units]),
    (&[NoHeader], &[YearsForNames, CompactDates, Serials, BlankLastColumn]),
    (&[Spaces], &[Titles, NoHeader, EmptyRows, Padded, Footer, BlankLastColumn, LinesAsCells]),
    (&[Padded], &[QuoteAll, Formulas, StrayQuote]),
    (&[LinesAsCells], &[LineBreaks, Titles]),
    (&[Unsettled], &[Workbook, ReorderedHeader, ShortNumbers, StrayQuote]),
    (&[Partitions, HiddenFile, NestedFile], &[Partitions, HiddenFile, NestedFile]),
    (&[MissingColumn, Renamed, Replaced, OtherOrder], &[Renamed, Replaced]),
    (&[OneArray, Indented, TwoOnALine], &[OneArray, Indented, TwoOnALine]),
];

/// Which folders a test wants.
#[derive(Clone, Copy, PartialEq)]
pub enum Mix {
    Healthy,
    Careless,
    NeedsJudgement,
}

#[derive(Clone, Default)]
pub struct Habits(pub Vec<Habit>);

impl Habits {
    pub fn draw(rng: &mut Rng, mix: Mix) -> Self {
        let mut habits = Self::default();
        let json = rng.u8(..100) < if mix == Mix::NeedsJudgement { 8 } else { 22 };
        let (readable, careless) = if json { (READABLE_JSON, CARELESS_JSON) } else { (READABLE, CARELESS) };
        // Few faults at a time, or one loud fault would keep the verdict from ever being green.
        let faults = if mix == Mix::Healthy { 0 } else { pick(rng, &[0, 0, 1, 1, 1, 2]) };
        match mix {
            _ if json => habits.add(Json),
            Mix::NeedsJudgement => habits.add_some(rng, SUGGESTED, 3),
            Mix::Careless if rng.u8(..100) < 15 => habits.add_some(rng, SUGGESTED, 1),
            Mix::Careless if rng.u8(..100) < 5 => habits.add_some(rng, NO_TABLE, 1),
            _ => {}
        }
        (0..faults).for_each(|_| habits.add(pick(rng, careless)));
        if habits.has(Unsettled) {
            habits.add(pick(rng, &[DayFirst, MonthFirst, Thousands]));
        }
        habits.add_some(rng, readable, 4);
        if habits.has(DecimalComma) && rng.u8(..5) > 0 {
            habits.add(Semicolons);
        }
        habits
    }

    fn add_some(&mut self, rng: &mut Rng, pool: &[Habit], most: usize) {
        (0..rng.usize(1..=most)).for_each(|_| self.add(pick(rng, pool)));
    }

    pub fn add(&mut self, new: Habit) {
        let clashes = |(left, right): &(&[Habit], &[Habit])| {
            left.contains(&new) && self.any(right) || right.contains(&new) && self.any(left)
        };
        if !self.has(new) && !CLASHES.iter().any(clashes) {
            self.0.push(new);
        }
    }

    /// The habits of all files but the odd one.
    pub fn usual(&self, rng: &mut Rng, may_differ: bool) -> Self {
        let may_differ = may_differ && !self.has(Unsettled);
        let always = [Json, Partitions, YearsForNames, HeaderOnly];
        let shared = |habit: &Habit| always.contains(habit) || !may_differ || rng.u8(..3) > 0;
        Self(self.0.iter().copied().filter(|habit| !OF_ONE_FILE.contains(habit)).filter(shared).collect())
    }

    pub fn has(&self, habit: Habit) -> bool {
        self.0.contains(&habit)
    }

    pub fn any(&self, habits: &[Habit]) -> bool {
        habits.iter().any(|habit| self.has(*habit))
    }

    /// What stands beside the first of these habits that is present.
    pub fn select<T: Copy>(&self, choices: &[(Habit, T)]) -> Option<T> {
        choices.iter().find(|(habit, _)| self.has(*habit)).map(|(_, choice)| *choice)
    }
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
