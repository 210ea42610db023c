//! One table from many files: columns are matched by name, and each gets a type that loses nothing.

use std::collections::{HashMap, HashSet};

use typed_index_collections::TiVec;

use super::{Profile, Spelling, TextReason};
use crate::model::{Cells, DataType, Field, FileId, Hashed, Overrule};

/// A name as it is compared: without case, outer space or a stray byte order mark.
pub fn name_key(name: &str) -> String {
    tidy(name).to_lowercase()
}

fn tidy(name: &str) -> &str {
    name.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// What one file brings to the table.
pub struct FileColumns<'a> {
    pub header: Option<&'a [String]>,
    /// The cells in a usual row.
    pub width: usize,
    /// By position; none while the file is still being read.
    pub profiles: &'a [Profile],
    /// The types, where the file stores them.
    pub kinds: Option<&'a [DataType]>,
    pub rows: u64,
    pub folder_pairs: &'a [(String, Option<String>)],
    pub overrule: &'a Overrule,
}

/// Where one file's cells go.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    /// For each position in the file, its column.
    pub columns: Vec<Option<usize>>,
    /// For each column, the position in the file that fills it, and how its values are written there.
    cells: Vec<Option<(usize, Spelling)>>,
    /// For each column that a `key=value` folder fills instead, which of the file's pairs that is.
    pairs: Vec<Option<usize>>,
}

#[derive(Default)]
pub struct Alignment {
    pub columns: Vec<Field>,
    /// Why a column that looks like numbers or dates is text.
    pub text_reasons: Vec<Option<TextReason>>,
    /// One for each source.
    pub placements: TiVec<FileId, Hashed<Placement>>,
}

#[derive(Default)]
struct Columns {
    names: Vec<String>,
    by_key: HashMap<String, usize>,
}

impl Columns {
    fn index(&mut self, name: &str) -> usize {
        *self.by_key.entry(name_key(name)).or_insert_with(|| {
            self.names.push(name.into());
            self.names.len() - 1
        })
    }
}

/// Files of one header and width, which are placed alike.
type ColumnSet<'a> = (Option<&'a [String]>, usize, Vec<bool>);

impl Alignment {
    /// `schema` names the columns when no file has a header.
    pub fn of(sources: &[FileColumns], schema: &[String]) -> Self {
        let shapes: Vec<ColumnSet> = sources.iter().map(FileColumns::shape).collect();
        let mut weights: HashMap<&ColumnSet, (u64, usize)> = HashMap::new();
        for (index, (shape, source)) in shapes.iter().zip(sources).enumerate() {
            weights.entry(shape).or_insert((0, index)).0 += source.rows;
        }
        // The files with most rows spell the names and set their order.
        let mut ranked: Vec<_> = weights.into_iter().collect();
        ranked.sort_by_key(|&(shape, (rows, first))| (shape.0.is_none(), std::cmp::Reverse(rows), first));
        let usual = ranked.first().and_then(|(shape, _)| shape.0).unwrap_or(schema);
        let mut columns = Columns::default();
        let mut placed: HashMap<&ColumnSet, Vec<Option<usize>>> = HashMap::new();
        for (shape, _) in &ranked {
            let fitting = ranked.iter().filter_map(|(other, _)| other.0).find(|header| header.len() == shape.1);
            let names = unique_names(shape.0.or(fitting).unwrap_or(usual), shape);
            placed.insert(shape, names.iter().map(|name| Some(columns.index(name.as_ref()?))).collect());
        }
        let mut folder_values: HashMap<usize, Profile> = HashMap::new();
        for (key, value) in sources.iter().flat_map(|source| source.folder_pairs) {
            folder_values.entry(columns.index(key)).or_default().add(value.as_deref().unwrap_or_default());
        }

        let mut kinds = vec![DataType::Void; columns.names.len()];
        let mut text_reasons = vec![None; columns.names.len()];
        for (source, shape) in sources.iter().zip(&shapes) {
            for (column, kind) in placed[shape].iter().zip(source.kinds.unwrap_or_default()) {
                column.inspect(|&column| kinds[column] = merge_stored(&kinds[column], kind));
            }
        }
        let is_stored: Vec<bool> = kinds.iter().map(|kind| *kind != DataType::Void).collect();
        let mut add = |column: usize, profile: &Profile, spelling, overrule: &Overrule| {
            if is_stored[column] {
                return;
            }
            kinds[column] = merge(&kinds[column], profile.kind(spelling));
            let reason = profile.ambiguity(overrule).or(profile.has_leading_zeros.then_some(TextReason::LeadingZeros));
            text_reasons[column] = text_reasons[column].or(reason.filter(|_| spelling == Spelling::Text));
        };
        for (&column, profile) in &folder_values {
            let spelling =
                Some(profile.spelling(&Overrule::default())).filter(|found| !profile.is_spelled_otherwise(*found));
            add(
                column,
                profile,
                spelling.filter(|_| !profile.has_null_words).unwrap_or(Spelling::Text),
                &Overrule::default(),
            );
        }
        let mut spellings = Vec::with_capacity(sources.len());
        for (source, shape) in sources.iter().zip(&shapes) {
            let overrule = source.conventions();
            let own: Vec<Spelling> = source
                .profiles
                .iter()
                .filter(|_| source.kinds.is_none())
                .map(|profile| profile.spelling(&overrule))
                .collect();
            for ((column, profile), spelling) in placed[shape].iter().zip(source.profiles).zip(&own) {
                column.inspect(|&column| add(column, profile, *spelling, &overrule));
            }
            spellings.push(own);
        }
        let kinds: Vec<DataType> = kinds
            .into_iter()
            .zip(is_stored)
            .map(|(kind, is_stored)| if is_stored { kind } else { settle(kind) })
            .collect();

        let mut shared: HashMap<_, Hashed<Placement>> = HashMap::new();
        let placements = sources.iter().zip(&shapes).zip(spellings).map(|((source, shape), spellings)| {
            let keys: Vec<&str> = source.folder_pairs.iter().map(|(key, _)| key.as_str()).collect();
            let placement = shared.entry((shape, spellings, keys)).or_insert_with_key(|(_, spellings, keys)| {
                let pair_columns = keys.iter().map(|key| columns.by_key[&name_key(key)]);
                Hashed::from(Placement::new(&placed[shape], spellings, pair_columns, &kinds))
            });
            placement.clone()
        });
        let placements = placements.collect();
        Self {
            columns: columns.names.into_iter().zip(kinds).map(|(name, kind)| Field::new(name, kind)).collect(),
            text_reasons,
            placements,
        }
    }

    /// A row of the table, from the cells of one file's row.
    pub fn assemble(&self, placement: &Placement, cells: &Cells, pairs: &[(String, Option<String>)], row: &mut Cells) {
        row.clear();
        for ((column, cell), pair) in self.columns.iter().zip(&placement.cells).zip(&placement.pairs) {
            let own = cell.and_then(|(position, spelling)| Some((cells.get(position)?, spelling)));
            let value = own.or_else(|| Some((pairs[(*pair)?].1.as_deref()?, Spelling::Text)));
            let print =
                |out: &mut String| value.is_some_and(|(text, spelling)| spelling.print(text, &column.kind, out));
            let Ok(()) = row.push_with::<std::convert::Infallible>(|out| Ok(print(out)));
        }
    }
}

impl Placement {
    fn new(
        columns: &[Option<usize>],
        spellings: &[Spelling],
        pair_columns: impl Iterator<Item = usize>,
        kinds: &[DataType],
    ) -> Self {
        let (mut cells, mut pairs) = (vec![None; kinds.len()], vec![None; kinds.len()]);
        for (position, column) in
            columns.iter().enumerate().filter_map(|(position, column)| Some((position, (*column)?)))
        {
            // A column that is text in any file stays as written in all.
            let spelling = spellings.get(position).filter(|_| kinds[column] != DataType::String);
            cells[column] = Some((position, spelling.copied().unwrap_or(Spelling::Text)));
        }
        for (pair, column) in pair_columns.enumerate() {
            pairs[column] = Some(pair);
        }
        Self { columns: columns.into(), cells, pairs }
    }

    /// The columns that only a `key=value` folder fills, each with its pair.
    pub fn folder_columns(&self) -> impl Iterator<Item = (usize, usize)> {
        self.pairs
            .iter()
            .enumerate()
            .filter(|(column, _)| self.cells[*column].is_none())
            .filter_map(|(column, pair)| Some((column, (*pair)?)))
    }

    pub fn spelling(&self, column: usize) -> Option<Spelling> {
        self.cells[column].map(|(_, spelling)| spelling)
    }
}

impl<'a> FileColumns<'a> {
    /// The flags tell which unnamed positions hold anything.
    fn shape(&self) -> ColumnSet<'a> {
        let named = |position: usize| {
            self.header
                .map_or(position < self.width, |names| names.get(position).is_some_and(|name| !tidy(name).is_empty()))
        };
        let holds = |position: usize| {
            self.profiles.get(position).is_some_and(|profile| profile.has_values || profile.has_null_words)
        };
        let positions = self.profiles.len().max(self.header.map_or(self.width, <[_]>::len));
        let mut used: Vec<bool> = (0..positions).map(|position| named(position) || holds(position)).collect();
        // A delimiter at the end of every line makes no column.
        used.truncate(used.iter().rposition(|&used| used).map_or(0, |last| last + 1));
        (self.header, self.header.map_or(self.width, <[_]>::len), used)
    }

    /// What the user overruled, and what one column of the file proves for the others.
    pub fn conventions(&self) -> Overrule {
        let decimal_comma =
            self.overrule.decimal_comma.or(self.profiles.iter().any(Profile::proves_comma).then_some(true));
        Overrule { decimal_comma, day_first: self.overrule.day_first, ..Overrule::default() }
    }
}

/// A name for each position of a file: a repeated one becomes `name_2`, a blank one `column_4`, and cells beyond
/// the header go to `extra_1`.
fn unique_names(header: &[String], (_, width, used): &ColumnSet) -> Vec<Option<String>> {
    let mut taken = HashSet::new();
    let written: HashSet<String> = header.iter().map(|name| name_key(name)).collect();
    let name = |position: usize| {
        let base = match header.get(position).map(|name| tidy(name)) {
            Some(name) if !name.is_empty() => name.into(),
            None if position >= *width => format!("extra_{}", position + 1 - width.max(&header.len())),
            _ => format!("column_{}", position + 1),
        };
        let numbered = (2..).map(|number| format!("{base}_{number}")).filter(|name| !written.contains(&name_key(name)));
        std::iter::once(base.clone()).chain(numbered).find(|name| taken.insert(name_key(name)))
    };
    (0..used.len()).map(name).collect()
}

fn merge(a: &DataType, b: DataType) -> DataType {
    use DataType::{Date, Decimal, Double, String, TimestampNtz, Void};
    match (a, &b) {
        (Void, _) => b,
        (_, Void) => a.clone(),
        _ if *a == b => b,
        (&Decimal { precision, scale }, &Decimal { precision: other, scale: other_scale }) => {
            let (whole, scale) = ((precision - scale).max(other - other_scale), scale.max(other_scale));
            if whole + scale <= DataType::MAX_PRECISION { Decimal { precision: whole + scale, scale } } else { String }
        }
        (Double, Decimal { precision: ..=15, .. }) | (Decimal { precision: ..=15, .. }, Double) => Double,
        (Date, TimestampNtz) | (TimestampNtz, Date) => TimestampNtz,
        _ => String,
    }
}

/// The type that holds the values of two stored ones.
fn merge_stored(a: &DataType, b: &DataType) -> DataType {
    use DataType::{Byte, Double, Float, Int, Long, Short};
    let rank = |kind: &DataType| [Byte, Short, Int, Long].iter().position(|known| known == kind);
    let as_decimal =
        |kind: &DataType| rank(kind).map_or_else(|| kind.clone(), |rank| DataType::whole_decimal([3, 5, 10, 19][rank]));
    match (a, b) {
        _ if a == b || *a == DataType::Void => b.clone(),
        _ if a.is_integer() && b.is_integer() => if rank(a) > rank(b) { a } else { b }.clone(),
        (Float, Double) | (Double, Float) => Double,
        _ => merge(&as_decimal(a), as_decimal(b)),
    }
}

fn settle(kind: DataType) -> DataType {
    match kind {
        DataType::Void => DataType::String,
        DataType::Decimal { precision: ..=9, scale: 0 } => DataType::Int,
        DataType::Decimal { precision: ..=18, scale: 0 } => DataType::Long,
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_table;

    #[test]
    fn equal_files() {
        check_table(
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/b.csv", b"id,name\n3,Cy\n")],
            &expect![[r#"
            id: int | name: string
            1 | Ann
            2 | Bo
            3 | Cy
        "#]],
        );
    }

    #[test]
    fn by_name_in_any_order_and_case() {
        check_table(
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/b.csv", b"Name,ID,qty\nCy,3.5,7\n")],
            &expect![[r#"
            id: decimal(2,1) | name: string | qty: int
            1 | Ann | null
            2 | Bo | null
            3.5 | Cy | 7
        "#]],
        );
    }

    #[test]
    fn blank_and_repeated_names() {
        check_table(
            &[("d/a.csv", b"id,,id\n1,2,3\n")],
            &expect![[r#"
            id: int | column_2: int | id_2: int
            1 | 2 | 3
        "#]],
        );
    }
}
