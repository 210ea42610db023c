//! What the script has to do to read one group of files.

use std::collections::BTreeSet;

use serde::Serialize;

use super::groups::Group;
use crate::dataset::Dataset;
use crate::meant::encoding::is_wide;
use crate::meant::{Form, JsonShape, Order, Spelling};
use crate::model::python_string as literal;
use crate::model::{Api, words};
use crate::scan::MeantFacts;

/// A part of the template that a script holds only if it is needed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Helper {
    Strings,
    Wrapper,
    CaseSensitive,
    WithoutLines,
    UnlessNull,
    Number,
    Moment,
    FolderValue,
}

#[derive(Default, Serialize)]
pub struct GroupFacts {
    files: String,
    patterns: Vec<String>,
    format: &'static str,
    /// Keyword arguments, as Python.
    options: Vec<String>,
    /// The columns of text that Spark is asked for; none for a format that stores its types.
    names: Vec<String>,
    /// The key that holds the records.
    wrapper: Option<String>,
    /// Titles and headers, each by its filled cells.
    lines_to_drop: Option<Vec<Vec<String>>>,
    /// The columns, as Python; none if all stay as they are read.
    cells: Vec<String>,
    #[serde(skip)]
    pub helpers: BTreeSet<Helper>,
}

impl GroupFacts {
    pub fn of(data: &Dataset, group: &Group) -> Self {
        let layout = &group.files[0].layout;
        let mut facts = Self {
            files: words::some_of(group.files.iter().map(|file| data.name_of(file.item)), 3),
            patterns: group.patterns.clone(),
            format: data.call.api.name(),
            ..Self::default()
        };
        if !layout.form.is_typed() {
            facts.helpers.insert(Helper::Strings);
            facts.names = group.placed().flat_map(|(position, column)| group.read_as(data, position, column)).collect();
        }
        if let Form::Json(JsonShape::Wrapped(key)) = &layout.form {
            facts.helpers.insert(Helper::Wrapper);
            facts.wrapper = Some(key.clone());
        }
        facts.add_lines_to_drop(data, group);
        facts.add_options(data, group);
        facts.add_cells(data, group);
        facts
    }

    fn add_lines_to_drop(&mut self, data: &Dataset, group: &Group) {
        let titles = group.titles(data);
        if titles.is_empty() && !group.facts().any(|facts| facts.has_fillers) {
            return;
        }
        let filled = |cells: &Vec<String>| {
            let read = cells.iter().take(group.placement.columns.len());
            read.map(|cell| cell.trim().to_owned()).filter(|cell| !cell.is_empty()).collect()
        };
        self.helpers.insert(Helper::WithoutLines);
        self.lines_to_drop = Some(titles.into_iter().chain(&group.files[0].layout.header).map(filled).collect());
    }

    fn add_options(&mut self, data: &Dataset, group: &Group) {
        let layout = &group.files[0].layout;
        let dialect = &layout.dialect;
        let mut option =
            |applies: bool, name: &str, value: String| self.options.extend(applies.then(|| format!("{name}={value}")));
        let charset = data
            .encodings
            .of_item(group.files[0].item)
            .map_or("UTF-8", |file| file.java_name())
            .replace("GBK", "GB18030");
        let spans_lines = is_wide(layout.encoding)
            || group.facts().any(|facts| facts.has_line_breaks)
            || matches!(layout.form, Form::Json(JsonShape::Spread | JsonShape::Wrapped(_)));
        if layout.form == Form::Delimited {
            let quote = dialect.quote.map(|quote| char::from(quote).to_string()).unwrap_or_default();
            option(layout.header.is_some() && group.titles(data).is_empty(), "header", "True".into());
            option(dialect.delimiter != ",", "sep", literal(&dialect.delimiter.replace('\\', "\\\\")));
            option(quote != "\"", "quote", literal(&quote));
            option(!dialect.backslash_escapes && !quote.is_empty(), "escape", literal(&quote));
            option(
                dialect.comment.is_some(),
                "comment",
                literal(&char::from(dialect.comment.unwrap_or(b'#')).to_string()),
            );
        }
        option(charset != "UTF-8", "encoding", literal(&charset));
        option(spans_lines, "multiLine", "True".into());
        option(matches!(layout.form, Form::Json(_)) && !spans_lines && charset != "UTF-8", "lineSep", literal("\n"));
    }

    fn add_cells(&mut self, data: &Dataset, group: &Group) {
        let columns = &data.meant.alignment.columns;
        let mut is_changed = false;
        for (position, column) in group.placed() {
            let name = literal(&columns[column].name);
            let cell = self.cell(data, group, position, column);
            let is_plain = cell == format!("col({name})");
            is_changed |= !is_plain;
            self.cells.push(if is_plain { cell } else { format!("{cell}.alias({name})") });
        }
        for (column, pair) in group.placement.folder_columns() {
            let key = literal(&group.files[0].folder_pairs[pair].0);
            self.helpers.insert(Helper::FolderValue);
            self.cells.push(format!("folder_value({key}).alias({})", literal(&columns[column].name)));
            is_changed = true;
        }
        if !is_changed {
            self.cells.clear();
        }
    }

    /// The Python that gives a column's values in their standard spelling.
    fn cell(&mut self, data: &Dataset, group: &Group, position: usize, column: usize) -> String {
        let sources: Vec<String> =
            group.read_as(data, position, column).iter().map(|name| format!("col({})", literal(name))).collect();
        let mut cell = sources.join(", ");
        if sources.len() > 1 {
            self.helpers.insert(Helper::CaseSensitive);
            cell = format!("F.coalesce({cell})");
        }
        let spelling = group.placement.spelling(column).unwrap_or(Spelling::Text);
        let profiles = || group.facts().filter_map(|facts| facts.profiles.get(position));
        let may_spell_null =
            data.call.api == Api::Json || profiles().any(|profile| profile.has_null_words || profile.has_blanks);
        if spelling != Spelling::Text && may_spell_null {
            self.helpers.insert(Helper::UnlessNull);
            cell = format!("unless_null({cell})");
        }
        if !profiles().any(|profile| profile.is_spelled_otherwise(spelling)) {
            return cell;
        }
        let (helper, function, argument) = match spelling {
            Spelling::Date(Order::MonthFirst) => (Helper::Moment, "moment", "mdy"),
            Spelling::Date(Order::DayFirst) => (Helper::Moment, "moment", "dmy"),
            Spelling::Date(Order::Clear) => (Helper::Moment, "moment", "ymd"),
            Spelling::Comma => (Helper::Number, "number", ","),
            _ => (Helper::Number, "number", "."),
        };
        self.helpers.insert(helper);
        format!("{function}({cell}, \"{argument}\")")
    }
}

impl<'a> Group<'a> {
    fn facts(&self) -> impl Iterator<Item = &'a MeantFacts> {
        self.files.iter().filter_map(|file| file.facts.as_deref())
    }

    fn titles<'d>(&self, data: &'d Dataset) -> BTreeSet<&'d Vec<String>> {
        self.files.iter().filter_map(|file| data.items[file.item].text()).flat_map(|text| &text.titles).collect()
    }

    /// Each position in the files that has a column, with that column.
    fn placed(&self) -> impl Iterator<Item = (usize, usize)> {
        self.placement.columns.iter().enumerate().filter_map(|(position, column)| Some((position, (*column)?)))
    }

    /// The names under which Spark reads a position: several where a JSON key has several spellings.
    fn read_as(&self, data: &Dataset, position: usize, column: usize) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for keys in self.facts().flat_map(|facts| &facts.keys) {
            names.insert(&keys.names[position]);
            names.extend(keys.spellings.iter().filter(|(_, at)| **at == position).map(|(spelling, _)| spelling));
        }
        if names.is_empty() {
            names.insert(&data.meant.alignment.columns[column].name);
        }
        names.into_iter().cloned().collect()
    }
}
