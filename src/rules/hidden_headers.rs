//! Files whose headers differ, where a title or a wrong delimiter keeps Spark from seeing them. Their sender should
//! learn of both faults at once.

use std::collections::HashMap;

use super::queries::cases_where;
use super::{Finding, title_rows, wrong_delimiter, wrong_encoding};
use crate::dataset::{Dataset, FilePlan};
use crate::model::{Api, NodeId, name_key, words};

const COLUMNS_NAMED: usize = 4;

#[derive(PartialEq)]
pub enum Difference {
    Order,
    Names,
}

impl Dataset {
    /// The file that gives Spark its columns, or will once it is mended.
    pub fn header_giver(&self) -> Option<&FilePlan> {
        self.meant_file_of(self.spark.prediction.schema_file.as_ref()?).filter(|_| self.call.api == Api::Csv)
    }

    pub fn hides_its_header(&self, file: &FilePlan) -> bool {
        self.has_titles(file) || self.file_cause(file).is_some()
    }
}

/// Those that are not `known` yet. `describe` gets the name of each, that of the file that gives the columns, and the
/// columns that differ.
pub fn cases(
    data: &Dataset,
    known: Option<&Finding>,
    sought: &Difference,
    describe: impl Fn(&str, &str, &str) -> String,
) -> Vec<(NodeId, String)> {
    let Some((giver, usual)) = data.header_giver().and_then(|giver| Some((giver, Names::of(giver)?))) else {
        return Vec::new();
    };
    // Who accepts such a fault reads the table through dryread, which goes by the names.
    if [&title_rows::RULE, &wrong_delimiter::RULE, &wrong_encoding::RULE]
        .iter()
        .any(|rule| data.recipe.accepts(rule.name))
    {
        return Vec::new();
    }
    let is_giver_hidden = data.hides_its_header(giver);
    cases_where(data, |name, file| {
        let is_known = || known.is_some_and(|finding| finding.nodes.binary_search(&data.items[file.item].node).is_ok());
        let is_hidden = file.layout.header != giver.layout.header && (is_giver_hidden || data.hides_its_header(file));
        let own = (is_hidden && !is_known()).then(|| Names::of(file))?.filter(|own| own.keys != usual.keys)?;
        let (difference, columns) = own.against(&usual);
        (difference == *sought)
            .then(|| describe(name, &data.name_of(giver.item), &words::some_of(columns.iter(), COLUMNS_NAMED)))
    })
}

/// The filled names of a header.
struct Names<'a> {
    written: Vec<&'a str>,
    keys: Vec<String>,
}

impl<'a> Names<'a> {
    fn of(file: &'a FilePlan) -> Option<Self> {
        let names = file.layout.header.as_ref()?.iter().map(|name| (name.trim(), name_key(name.trim())));
        let (written, keys) = names.filter(|(_, key)| !key.is_empty()).unzip();
        Some(Self { written, keys })
    }

    /// With the names that stand elsewhere, or that only one of the two has.
    fn against(&self, usual: &Self) -> (Difference, Vec<&'a str>) {
        let unshared = [self.beyond(usual), usual.beyond(self)].concat();
        if !unshared.is_empty() {
            return (Difference::Names, unshared);
        }
        let moved = (0..self.keys.len()).filter(|&at| self.keys[at] != usual.keys[at]);
        (Difference::Order, moved.map(|at| self.written[at]).collect())
    }

    /// The names that `other` lacks, or has less often.
    fn beyond(&self, other: &Self) -> Vec<&'a str> {
        let mut spare: HashMap<&String, usize> = HashMap::new();
        other.keys.iter().for_each(|key| *spare.entry(key).or_default() += 1);
        let mut names = Vec::new();
        for (name, key) in self.written.iter().zip(&self.keys) {
            match spare.get_mut(key) {
                Some(count) if *count > 0 => *count -= 1,
                _ => names.push(*name),
            }
        }
        names
    }
}
