//! Where one file's cells go in the table.

use super::Spelling;
use crate::model::{Block, CellSpan, Cells, DataType, Field, Sparse};

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    /// For each position in the file, its column.
    pub columns: Vec<Option<usize>>,
    /// For each column, the position in the file that fills it, and how its values are written there.
    cells: Sparse<(usize, Spelling)>,
    /// For each column that a `key=value` folder fills instead, which of the file's pairs that is.
    pairs: Sparse<usize>,
}

impl Placement {
    /// A row of the table with these columns, from the cells of one file's row.
    pub fn assemble(&self, columns: &[Field], cells: &Cells, pairs: &[(String, Option<String>)], row: &mut Cells) {
        row.clear();
        for (at, (column, cell)) in columns.iter().zip(self.cells.each()).enumerate() {
            let own = cell.and_then(|&(position, spelling)| Some((cells.get(position)?, spelling)));
            let value = own.or_else(|| Some((pairs[*self.pairs.get(at)?].1.as_deref()?, Spelling::Text)));
            let print =
                |out: &mut String| value.is_some_and(|(text, spelling)| print(text, spelling, &column.kind, out));
            let Ok(()) = row.push_with::<std::convert::Infallible>(|out| Ok(print(out)));
        }
    }

    /// The same for all rows of a block, a column at a time.
    pub fn arrange(&self, columns: &[Field], block: &mut Block, pairs: &[(String, Option<String>)]) {
        block.rearrange(columns.len(), |column| self.position_of(column));
        let mut printed = String::new();
        for (at, &(_, spelling)) in self.cells.filled() {
            let kind = &columns[at].kind;
            let may_lack_time = matches!(kind, DataType::Timestamp | DataType::TimestampNtz);
            if spelling == Spelling::Text && !may_lack_time && !self.is_of_folder(at) {
                continue;
            }
            let of_folder = self.pairs.get(at).and_then(|&pair| pairs[pair].1.as_deref());
            for row in 0..block.len() {
                let (text, spelling) = match (block.get(row, at), of_folder) {
                    (Some(text), _) if !may_lack_time && spelling.is_standard(text, kind) => continue,
                    (Some(text), _) => (text, spelling),
                    (None, Some(text)) => (text, Spelling::Text),
                    (None, None) => continue,
                };
                printed.clear();
                let span =
                    if print(text, spelling, kind, &mut printed) { block.push_text(&printed) } else { CellSpan::NULL };
                block.set(row, at, span);
            }
        }
        for (at, &pair) in self.pairs.filled().filter(|(at, _)| self.cells.get(*at).is_none()) {
            printed.clear();
            if pairs[pair].1.as_ref().is_some_and(|text| print(text, Spelling::Text, &columns[at].kind, &mut printed)) {
                let span = block.push_text(&printed);
                (0..block.len()).for_each(|row| block.set(row, at, span));
            }
        }
    }

    pub(super) fn new(
        columns: &[Option<usize>],
        spellings: &[Spelling],
        text: Spelling,
        pair_columns: impl Iterator<Item = usize>,
        kinds: &[DataType],
    ) -> Self {
        let cell = |(position, column): (usize, &Option<usize>)| {
            let column = (*column)?;
            // A column that is text in any file stays as written in all.
            let is_text = kinds[column] == DataType::String;
            let spelling = spellings
                .get(position)
                .filter(|own| (**own == Spelling::Bytes) == is_text && !kinds[column].is_nested());
            Some((column, (position, spelling.copied().unwrap_or(text))))
        };
        let cells = columns.iter().enumerate().filter_map(cell).collect();
        Self { columns: columns.into(), cells, pairs: pair_columns.zip(0..).collect() }
    }

    /// Whether a `key=value` folder fills the column.
    pub fn is_of_folder(&self, column: usize) -> bool {
        self.pairs.get(column).is_some()
    }

    /// The same with all columns null that are not `wanted`.
    pub fn only(&self, wanted: &[bool]) -> Self {
        let cells = self.cells.filled().filter(|(at, _)| wanted[*at]).map(|(at, cell)| (at, *cell)).collect();
        Self { cells, columns: self.columns.clone(), pairs: self.pairs.clone() }
    }

    pub fn position_of(&self, column: usize) -> Option<usize> {
        self.cells.get(column).map(|(position, _)| *position)
    }

    pub fn spelling(&self, column: usize) -> Option<Spelling> {
        self.cells.get(column).map(|(_, spelling)| *spelling)
    }
}

/// Answers false for null.
#[inline(always)]
fn print(text: &str, spelling: Spelling, kind: &DataType, out: &mut String) -> bool {
    // A file may store a date where another stores a moment.
    if spelling == Spelling::Text && text.len() == 10 && matches!(kind, DataType::Timestamp | DataType::TimestampNtz) {
        out.extend([text, " 00:00:00"]);
        return true;
    }
    spelling.print(text, kind, out)
}
