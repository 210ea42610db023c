//! Where one file's cells go in the table.

use super::Spelling;
use crate::model::{Cells, DataType, Field, Sparse};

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
            let print = |out: &mut String| match value {
                // A file may store a date where another stores a moment.
                Some((text, Spelling::Text))
                    if text.len() == 10 && matches!(column.kind, DataType::Timestamp | DataType::TimestampNtz) =>
                {
                    out.extend([text, " 00:00:00"]);
                    true
                }
                Some((text, spelling)) => spelling.print(text, &column.kind, out),
                None => false,
            };
            let Ok(()) = row.push_with::<std::convert::Infallible>(|out| Ok(print(out)));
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
