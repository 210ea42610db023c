//! One row and where it stands in its file.

/// The cells of one row in a single buffer, so that a reader allocates nothing per row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells {
    text: String,
    /// Where each cell ends in `text`, and whether it is null.
    ends: Vec<(usize, bool)>,
}

impl Cells {
    pub fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    #[inline]
    pub fn push(&mut self, cell: Option<&str>) {
        self.text.push_str(cell.unwrap_or_default());
        self.ends.push((self.text.len(), cell.is_none()));
    }

    /// Adds all cells of another row.
    #[inline]
    pub fn append(&mut self, other: &Self) {
        let start = self.text.len();
        self.text.push_str(&other.text);
        self.ends.extend(other.ends.iter().map(|&(end, is_null)| (start + end, is_null)));
    }

    /// Adds the pieces of a line between its delimiters. An empty one is null.
    #[inline]
    pub fn push_pieces(&mut self, line: &str, delimiter: u8) {
        let mut start = 0;
        for (at, _) in line.bytes().enumerate().filter(|(_, byte)| *byte == delimiter) {
            self.push((at > start).then(|| &line[start..at]));
            start = at + 1;
        }
        self.push((line.len() > start).then(|| &line[start..]));
    }

    /// Adds the cell that `write` appends. It is null when `write` answers false or fails.
    pub fn push_with<E>(&mut self, write: impl FnOnce(&mut String) -> Result<bool, E>) -> Result<(), E> {
        let start = self.text.len();
        let written = write(&mut self.text);
        let null = !matches!(written, Ok(true));
        if null {
            self.text.truncate(start);
        }
        self.ends.push((self.text.len(), null));
        written.map(|_| ())
    }

    /// The cell at `index`; `None` for null and beyond the last cell.
    #[inline]
    pub fn get(&self, index: usize) -> Option<&str> {
        let &(end, null) = self.ends.get(index)?;
        let start = if index == 0 { 0 } else { self.ends[index - 1].0 };
        (!null).then(|| &self.text[start..end])
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// All cells run together.
    pub fn as_bytes(&self) -> &[u8] {
        self.text.as_bytes()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<&str>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }
}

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
