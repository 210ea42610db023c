//! Files whose headers differ, where a title or a wrong delimiter keeps Spark from seeing them. Their sender should
//! learn of both faults at once.

use super::queries::cases_where;
use super::{Finding, title_rows, wrong_delimiter, wrong_encoding};
use crate::dataset::{Dataset, FilePlan};
use crate::model::{Api, NodeId, name_key};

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

/// Those that are not `known` yet. `describe` gets the name of each, and that of the file that gives the columns.
pub fn cases(
    data: &Dataset,
    known: Option<&Finding>,
    sought: &Difference,
    describe: impl Fn(&str, &str) -> String,
) -> Vec<(NodeId, String)> {
    let keys = |file: &FilePlan| {
        let names = file.layout.header.as_ref()?.iter().map(|name| name_key(name.trim()));
        Some(names.filter(|key| !key.is_empty()).collect::<Vec<_>>())
    };
    let Some((giver, usual)) = data.header_giver().and_then(|giver| Some((giver, keys(giver)?))) else {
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
        let own = (is_hidden && !is_known()).then(|| keys(file))?.filter(|own| *own != usual)?;
        let difference = if sorted(&own) == sorted(&usual) { Difference::Order } else { Difference::Names };
        (difference == *sought).then(|| describe(name, &data.name_of(giver.item)))
    })
}

fn sorted(keys: &[String]) -> Vec<&String> {
    let mut keys: Vec<&String> = keys.iter().collect();
    keys.sort_unstable();
    keys
}
