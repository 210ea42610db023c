use std::collections::BTreeMap;

use super::{Rule, Way};
use crate::compare::{Cause, Differences, Harm, RowExample};
use crate::dataset::{Dataset, Role};
use crate::model::{ItemId, NodeId, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Worth knowing.
    Note,
    /// Likely harm.
    Warning,
    /// Wrong data, or Spark fails.
    Error,
}

impl Severity {
    /// For people.
    pub fn label(self) -> &'static str {
        match self {
            Self::Note => say!(severity_note),
            Self::Warning => say!(severity_warning),
            Self::Error => say!(severity_error),
        }
    }

    /// For programs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// All that one rule has to say about a folder.
pub struct Finding {
    pub rule: &'static Rule,
    pub severity: Severity,
    /// Whether it is a note only because the recipe accepts it.
    pub is_accepted: bool,
    pub title: String,
    /// Sentences about these files.
    pub particulars: Vec<String>,
    /// What Spark does in general.
    pub general: &'static str,
    /// Ascending.
    pub nodes: Vec<NodeId>,
    pub rows: u64,
    /// What becomes of those rows: `162 rows lost`.
    pub row_effect: String,
    /// Each with its item.
    pub examples: Vec<(ItemId, RowExample)>,
    /// What to do here. It replaces the rule's remedy.
    pub advice: Option<String>,
    /// A last sentence for the command line. The window has a button in its place.
    pub command: Option<String>,
    /// Those of the rule that can help here.
    pub ways: Vec<Way>,
    /// Patterns for the paths, of which the user is to pick one.
    pub choices: Vec<String>,
    /// Options that mend it for the whole folder. The rule proposes them, and they stay only if the read was checked
    /// with them. A key that starts with `spark.` is a setting.
    pub options: Vec<(&'static str, String)>,
}

impl Finding {
    /// A finding about these files that counts no rows.
    pub(super) fn about(rule: &'static Rule, severity: Severity, nodes: impl IntoIterator<Item = NodeId>) -> Self {
        let finding = Self {
            rule,
            severity,
            title: rule.title.into(),
            particulars: Vec::new(),
            general: rule.explanation.text(),
            nodes: Vec::new(),
            rows: 0,
            row_effect: String::new(),
            examples: Vec::new(),
            is_accepted: false,
            advice: None,
            command: None,
            ways: rule.ways.into(),
            choices: Vec::new(),
            options: Vec::new(),
        };
        finding.and_files(nodes)
    }

    /// A finding that says the first of these sentences. Each may be about a file.
    pub(super) fn of_cases(
        rule: &'static Rule,
        severity: Severity,
        cases: Vec<(Option<NodeId>, String)>,
    ) -> Option<Self> {
        let finding = Self::about(rule, severity, cases.iter().filter_map(|(node, _)| *node));
        (!cases.is_empty())
            .then(|| finding.saying(words::first_sentences(cases.into_iter().map(|(_, sentence)| sentence), 6)))
    }

    /// The finding for the rule's own cause, if that does any harm.
    pub(super) fn of_harm(rule: &'static Rule, differences: &Differences) -> Option<Self> {
        let Harm { lost, invented, damaged, noticed, nodes, examples } = differences.causes.get(&rule.cause?)?;
        let remark = match rule.cause {
            Some(Cause::Unchecked) => say!(finding_rows_not_compared, rows = *noticed),
            _ => say!(finding_rows_short, rows = *noticed),
        };
        let parts = [
            (lost, say!(finding_rows_lost, rows = *lost)),
            (invented, say!(finding_rows_invented, rows = *invented)),
            (damaged, say!(finding_rows_damaged, rows = *damaged)),
            (noticed, remark),
        ];
        let severity = if lost + invented + damaged > 0 { Severity::Error } else { Severity::Warning };
        let rows = lost + invented + damaged + noticed;
        let row_effect = words::clauses(parts.into_iter().filter(|(rows, _)| **rows > 0).map(|(_, fate)| fate));
        (rows > 0).then(|| Self {
            rows,
            row_effect,
            examples: examples.clone(),
            ..Self::about(rule, severity, nodes.iter().copied())
        })
    }

    /// The same, and also about `nodes`, which are at least this serious even where they cost no row.
    pub(super) fn of_harm_or(
        rule: &'static Rule,
        differences: &Differences,
        severity: Severity,
        nodes: impl IntoIterator<Item = NodeId>,
    ) -> Option<Self> {
        let mut nodes = nodes.into_iter().peekable();
        let unharmed = nodes.peek().map(|_| Self::about(rule, severity, []));
        Some(Self::of_harm(rule, differences).or(unharmed)?.and_files(nodes))
    }

    fn and_files(mut self, nodes: impl IntoIterator<Item = NodeId>) -> Self {
        self.nodes.extend(nodes);
        self.nodes.sort_unstable();
        self.nodes.dedup();
        self
    }

    /// Adds a warning about some files, with what it says of the first, to what is already found.
    pub(super) fn warn(
        found: Option<Self>,
        rule: &'static Rule,
        title: &str,
        cases: Vec<(NodeId, String)>,
    ) -> Option<Self> {
        let Some((_, particular)) = cases.first() else { return found };
        let finding = found.unwrap_or_else(|| Self::about(rule, Severity::Warning, []).titled(title.into()));
        Some(finding.saying(particular).and_files(cases.iter().map(|(node, _)| *node)))
    }

    /// The wrong cells of the evidence by their names, with the path to a value that is nested.
    pub(super) fn wrong_places(&self, data: &Dataset) -> BTreeMap<(usize, String), String> {
        let places = self.examples.iter().flat_map(|(_, example)| {
            example
                .wrong_columns
                .iter()
                .map(|column| (*column, example.wrong_paths.get(column).cloned().unwrap_or_default()))
        });
        let name = |(column, path): &(usize, String)| format!("{}{path}", data.spark.prediction.columns[*column].name);
        places.map(|place| (place.clone(), name(&place))).collect()
    }

    pub(super) fn titled(self, title: String) -> Self {
        Self { title, ..self }
    }

    /// Puts what is particular to this folder in front of the rule's explanation.
    pub(super) fn saying(mut self, particular: impl std::fmt::Display) -> Self {
        self.particulars.insert(0, words::sentence(particular));
        self
    }

    /// The same, behind the particulars that it has.
    pub(super) fn then_saying(mut self, particular: impl std::fmt::Display) -> Self {
        self.particulars.push(words::sentence(particular));
        self
    }

    pub fn message(&self) -> String {
        words::paragraph(self.particulars.iter().map(String::as_str).chain([self.general]))
    }

    /// What happened here, with its figures.
    pub fn what_happened(&self, data: &Dataset) -> String {
        let harm = (!self.row_effect.is_empty()).then(|| match self.nodes.is_empty() {
            true => words::sentence(&self.row_effect),
            false => say!(finding_harm_in_files, harm = self.row_effect, files = self.files(data)),
        });
        let sentences: Vec<String> = harm.into_iter().chain(self.particulars.iter().cloned()).collect();
        match (sentences.is_empty(), self.nodes.is_empty()) {
            (false, _) => words::paragraph(sentences),
            (true, false) => say!(finding_concerns_files, files = self.files(data)),
            (true, true) => say!(finding_concerns_whole_read).into(),
        }
    }

    pub(super) fn mended_by(mut self, applies: bool, key: &'static str, value: &str) -> Self {
        self.options.extend(applies.then(|| (key, value.into())));
        self
    }

    pub fn cause(&self) -> Option<Cause> {
        self.rule.cause
    }

    /// What to do: the options where they are enough, else the rule's remedy.
    pub fn fix(&self) -> String {
        words::paragraph([self.fix_before_command()].into_iter().chain(self.command.iter().map(words::sentence)))
    }

    pub fn fix_before_command(&self) -> String {
        self.own_fix().unwrap_or_else(|| self.rule.fix(&self.ways))
    }

    /// What to do in place of the rule's remedy.
    pub fn own_fix(&self) -> Option<String> {
        match &self.options[..] {
            [] => self.advice.as_ref().map(words::sentence),
            options => Some(say!(finding_read_with, options = spell_options(options))),
        }
    }

    pub fn files(&self, data: &Dataset) -> String {
        words::some_of(self.nodes.iter().map(|&node| data.name_of_node(node)), 3)
    }

    /// Two or three words for one of its files in the file list.
    pub fn marker(&self, data: &Dataset, node: NodeId) -> &'static str {
        match data.item_of(node).map(|item| &data.items[item].role).filter(|_| self.cause() == Some(Cause::ForeignFile))
        {
            // It only suffers from the header that another file gave.
            Some(role) if role.is_table_for(data.call.api) => return say!(finding_marker_wrong_header),
            Some(Role::Workbook) => return say!(marker_workbook),
            Some(Role::Excluded) => return say!(marker_left_out),
            Some(Role::OtherTable) => return say!(marker_other_table),
            _ => {}
        }
        let encoding = data
            .item_of(node)
            .and_then(|item| data.encodings.of_item(item))
            .filter(|_| self.cause() == Some(Cause::Encoding));
        encoding.map_or(self.rule.marker.text(), |file| file.guess().encoding.name())
    }
}

/// `header="true" and sep=";"`
pub fn spell_options(options: &[(&str, String)]) -> String {
    words::all_of(options.iter().map(|(key, value)| format!("{key}={}", crate::model::python_string(value))))
}
