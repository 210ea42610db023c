//! Where a row stands in its file, and the places at which a reader can start again.

/// Where a row starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// Position in the decompressed bytes, when a reader can start again there.
    pub offset: Option<u64>,
    /// Counted from 1. A format with no lines counts its records.
    pub line: u64,
}

/// An entry of a sparse index: reading can start at `offset`, and yields row number `row` first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    pub offset: u64,
    pub line: u64,
    pub row: u64,
}

impl Mark {
    const BYTES_APART: u64 = 256 << 10;

    /// Adds a mark for this row if the last one lies far enough back.
    #[inline]
    pub fn note(marks: &mut Vec<Self>, place: Place, row: u64) {
        if let Some(offset) = place.offset
            && offset >= marks.last().map_or(0, |last| last.offset) + Self::BYTES_APART
        {
            marks.push(Self { offset, line: place.line, row });
        }
    }

    /// For a format whose offsets are the numbers of its rows.
    pub fn of_stored_rows(rows: std::ops::Range<u64>) -> Vec<Self> {
        let offsets = (rows.start.max(Self::BYTES_APART)..rows.end).step_by(Self::BYTES_APART as usize);
        offsets.map(|offset| Self { offset, line: offset + 1, row: offset - rows.start }).collect()
    }

    /// Cuts a file at some of its marks, so that several cores can read it.
    pub fn stretches(marks: &[Self]) -> Vec<Stretch> {
        let step = (marks.len() / 16).clamp(1, 32);
        let borders = marks.iter().copied().skip(step - 1).step_by(step).map(Some);
        let starts = [None].into_iter().chain(borders.clone());
        starts.zip(borders.chain([None])).map(|(from, until)| Stretch { from, until }).collect()
    }

    /// The last mark at or before `row`.
    pub fn before(marks: &[Self], row: u64) -> Option<Self> {
        marks[..marks.partition_point(|mark| mark.row <= row)].last().copied()
    }
}

/// The rows of a file from one mark up to another. `None` stands for the file's start, and for its end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stretch {
    pub from: Option<Mark>,
    pub until: Option<Mark>,
}

impl Stretch {
    /// Whether a row at this place belongs to a later stretch.
    #[inline]
    pub fn ends_at(self, place: Place) -> bool {
        self.until.is_some_and(|until| place.offset.map_or(place.line >= until.line, |offset| offset >= until.offset))
    }
}
