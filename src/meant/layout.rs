//! Whether each file has a header. A file of nothing but text cannot tell by itself, but its neighbours can.

use std::collections::{HashMap, HashSet};

use super::{Decision, Dialect, FirstRow, Ground, JsonShape, Naming, Record, Text, WORDS, may_head_pivot};
use crate::model::{Api, Cells, Encoding, Hashed, MarkedLine, NullMark, name_key};
use crate::text::count_line_ends;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Delimited,
    Json(JsonShape),
    Xml(Hashed<super::xml::XmlForm>),
    /// Parquet, ORC or Avro.
    Stored(Api),
}

impl Form {
    /// Whether the file stores its columns' names and types.
    pub fn is_typed(&self) -> bool {
        matches!(self, Self::Stored(_))
    }
}

/// A kind of file that holds rows. It is not Spark's list: a format that Spark lacks has its place here too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Delimited,
    Json,
    Xml,
    /// Parquet, ORC or Avro.
    Stored(Api),
    SequenceFile,
}

impl Format {
    /// The function of Spark's that reads it.
    pub fn api(self) -> Api {
        match self {
            Self::Delimited => Api::Csv,
            Self::Json => Api::Json,
            Self::Xml => Api::Xml,
            Self::Stored(api) => api,
            Self::SequenceFile => Api::SequenceFile,
        }
    }
}

/// All that it takes to read one file. Only the encoding bears on JSON, and nothing on the stored formats.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub form: Form,
    pub encoding: Encoding,
    pub dialect: Dialect,
    /// The line of the header, or of the first row if there is none.
    pub first_line: u64,
    /// That of the last row, if another table stands below.
    pub last_line: Option<u64>,
    pub header: Option<Vec<String>>,
    /// The lines that give those names, unless they are the cells of one.
    pub header_rows: Vec<Record>,
    /// Whether the header stands above numbers or dates, so that no row can be taken for it.
    pub is_header_unlike_rows: bool,
    pub naming: Naming,
    pub label_lines: Vec<u64>,
    /// The lines of the title less their digits, in a report that repeats them on each page.
    pub page_title: Vec<String>,
    /// Whether its head has a word for a total.
    pub names_a_total: bool,
    /// Whether one of its first rows may sum up those below it.
    pub may_lead_with_total: bool,
    /// The user's word on single lines: whether they are data.
    pub marked: Vec<(MarkedLine, bool)>,
    /// The cells in a usual row.
    pub width: usize,
    pub null: Option<NullMark>,
}

impl Layout {
    /// Whether the call takes a cell for null.
    #[inline]
    pub fn is_null(&self, cell: &str) -> bool {
        self.null.as_ref().is_some_and(|null| null.is(cell))
    }

    /// The cells that a row should have. A header may end in a delimiter where the rows do not.
    pub fn row_width(&self) -> usize {
        let Some(names) = &self.header else { return self.width };
        let named = names.iter().rposition(|name| !name.trim().is_empty()).map_or(0, |last| last + 1);
        self.width.clamp(named, names.len())
    }

    /// The first line that is no part of a title or of the header.
    pub fn line_below_header(&self) -> u64 {
        let of_one_row = || {
            let breaks = self.header.iter().flatten().map(|name| count_line_ends(name.as_bytes())).sum::<u64>();
            self.first_line + u64::from(self.header.is_some()) + breaks
        };
        self.header_rows.last().map_or_else(of_one_row, |last| last.last_line() + 1)
    }

    /// `None` unless the user has said it.
    pub fn is_marked_as_data(&self, row: &Cells, line: u64) -> Option<bool> {
        self.marked.first()?;
        let words = MarkedLine::words_of(row.iter().flatten());
        let matching = self.marked.iter().filter(|(own, _)| own.matches(line, &words));
        // What is said of one line wins over what is said of all like it.
        matching.max_by_key(|(own, _)| own.line.is_some()).map(|(_, is_data)| *is_data)
    }

    pub fn is_page_title(&self, cells: &[&str]) -> bool {
        !self.page_title.is_empty() && self.page_title.contains(&letters_of(&cells.concat()))
    }

    pub fn of_form(form: Form, encoding: Encoding) -> Self {
        Self {
            form,
            encoding,
            dialect: Dialect::default(),
            first_line: 1,
            last_line: None,
            header: None,
            header_rows: Vec::new(),
            page_title: Vec::new(),
            names_a_total: false,
            may_lead_with_total: false,
            marked: Vec::new(),
            is_header_unlike_rows: false,
            naming: Naming::AsCells,
            label_lines: Vec::new(),
            width: 0,
            null: None,
        }
    }
}

fn letters_of(line: &str) -> String {
    line.replace(|c: char| c.is_numeric() || c.is_whitespace(), "")
}

/// One or more files that were guessed alike.
pub struct Candidate<'a> {
    pub text: &'a Text,
    pub files: usize,
    pub size: u64,
    /// The user's word on whether it has a header.
    pub overruled: Option<bool>,
}

#[derive(Default)]
struct Support {
    files: usize,
    bytes: u64,
    is_proven: bool,
}

/// One layout for each file, and whether it has a header. Equal layouts are shared. `declared` is the call's `header` option, and `schema` the
/// names in its schema.
pub fn settle_layouts(
    files: &[Candidate],
    declared: Option<bool>,
    schema: &[String],
) -> Vec<(Hashed<Layout>, Decision<bool>)> {
    let mut support: HashMap<&[String], Support> = HashMap::new();
    for file in files.iter().filter(|file| file.overruled.unwrap_or(file.text.header != FirstRow::Data)) {
        let support = support.entry(&file.text.first_row).or_default();
        support.files += file.files;
        support.bytes += file.size;
        let tells_itself = file.text.header == FirstRow::Header && !file.text.is_first_like_the_rest;
        support.is_proven |= tells_itself || file.overruled.is_some() || support.files > 1;
    }
    let usual = support.iter().max_by_key(|(row, support)| (support.is_proven, support.files, support.bytes, **row));
    let keys = |names: &[String]| -> HashSet<String> {
        names.iter().map(|name| name_key(name)).filter(|key| !key.is_empty()).collect()
    };
    let usual_keys = usual.map(|(row, _)| keys(row)).unwrap_or_default();
    let schema_keys = keys(schema);

    let widths_of_rows_alone: HashSet<usize> =
        files.iter().filter(|file| file.text.is_first_like_the_rest).map(|file| file.text.width).collect();
    // A short file shows too little of itself, so a neighbour's first line stands in.
    let may_be_row = |text: &Text| {
        let has_no_usual_name = || !text.first_row.iter().any(|cell| WORDS.names_a_column(cell));
        text.is_first_like_the_rest
            || (!text.tells_header() && widths_of_rows_alone.contains(&text.width) && has_no_usual_name())
    };

    let said = declared.or((!schema.is_empty()).then_some(false));
    let decide = |file: &Candidate| {
        let text = file.text;
        let own = keys(&text.first_row);
        let shares = |known: &HashSet<String>| !own.is_empty() && own.intersection(known).count() * 2 >= own.len();
        let is_usual = usual.is_some_and(|(row, _)| *row == text.first_row);
        let is_proven = support.get(&text.first_row[..]).is_some_and(|own| own.is_proven);
        let has_width_of_others = usual.is_some_and(|(row, usual)| usual.is_proven && row.len() == text.width);
        match (file.overruled, text.header, said) {
            (Some(has_header), ..) => Decision::over_other(has_header, Ground::User),
            _ if text.first_row.is_empty() => Decision::by_itself(false),
            (_, FirstRow::Header, _) if !text.is_first_like_the_rest => Decision::by_itself(true),
            _ if shares(&schema_keys) => Decision::over_other(true, Ground::Call),
            _ if is_proven || (!is_usual && shares(&usual_keys)) => Decision::over_other(true, Ground::Neighbours),
            (_, FirstRow::Unsure, _) if !is_usual && has_width_of_others => {
                Decision::over_other(false, Ground::Neighbours)
            }
            (_, FirstRow::Data, None) if may_head_pivot(&text.first_row) => Decision::over_other(false, Ground::Open),
            (_, FirstRow::Data, _) => Decision::by_itself(false),
            // With nobody's word for it, a line that is like the rows is not dropped.
            (.., None) if may_be_row(text) => Decision::over_other(false, Ground::Open),
            (.., None) if may_head_pivot(&text.first_row) => Decision::over_other(true, Ground::Open),
            (.., None) => Decision::over_other(true, Ground::Itself),
            (_, FirstRow::Header, Some(_)) => Decision::over_other(declared.is_some(), Ground::Call),
            (_, FirstRow::Unsure, Some(has_header)) => Decision::over_other(has_header, Ground::Call),
        }
    };
    let mut shared: HashSet<Hashed<Layout>> = HashSet::new();
    let layout = |file: &Candidate| {
        let text = file.text;
        let decision = decide(file);
        let has_header = decision.chosen && !text.first_row.is_empty();
        let layout = Hashed::from(Layout {
            form: Form::Delimited,
            encoding: text.guess.encoding,
            dialect: text.dialect.clone(),
            first_line: text.first_line,
            last_line: text.last_line,
            header: has_header.then(|| text.first_row.clone()),
            header_rows: if has_header { text.header_rows.clone() } else { Vec::new() },
            page_title: text.title.iter().filter(|_| text.dialect.is_aligned).map(|line| letters_of(line)).collect(),
            names_a_total: text.names_a_total,
            may_lead_with_total: text.may_lead_with_total,
            marked: text.marked.clone(),
            is_header_unlike_rows: has_header && text.header == FirstRow::Header,
            naming: text.naming,
            label_lines: if has_header { text.label_lines.clone() } else { Vec::new() },
            width: text.width,
            null: text.null.clone(),
        });
        shared.insert(layout.clone());
        (shared.get(&layout).cloned().unwrap_or(layout), decision)
    };
    files.iter().map(layout).collect()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_table;

    #[test]
    fn a_neighbour_shows_that_text_is_data() {
        check_table(
            &[
                ("d/a.csv", b"name,city\nAnn,Oslo\n"),
                ("d/b.csv", b"name,city\nBo,Rome\n"),
                ("d/c.csv", b"Cy,Bern\nDi,Riga\n"),
            ],
            &expect![[r#"
                name: string | city: string
                Ann | Oslo
                Bo | Rome
                Cy | Bern
                Di | Riga
            "#]],
        );
    }

    #[test]
    fn text_alone_has_a_header() {
        check_table(
            &[("d/a.csv", b"name,city\nAnn,Oslo\n")],
            &expect![[r#"
            name: string | city: string
            Ann | Oslo
        "#]],
        );
    }
}
