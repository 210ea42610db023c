//! The places where the files are not as the steps of a recipe say. Each stops every fix.

use crate::dataset::{Dataset, FilePlan};
use crate::meant::Moment;
use crate::meant::amounts::count_currencies;
use crate::model::{DataType, Family, NodeId, RowFilter, name_key, words};
use crate::scan::MisfitKind;
use crate::scan::conditions::value_of;

pub struct Misfit {
    pub node: Option<NodeId>,
    pub sentence: String,
    /// Whether a required column has no value there.
    pub is_empty_cell: bool,
    /// Whether it is the table that the rows are to join which asks for that.
    pub is_of_destination: bool,
}

impl Misfit {
    fn of_recipe(node: Option<NodeId>, sentence: String) -> Self {
        Self { node, sentence, is_empty_cell: false, is_of_destination: false }
    }
}

impl Dataset {
    pub fn misfits(&self) -> Vec<Misfit> {
        let table = self.table();
        let mut all: Vec<Misfit> = table.files.iter().flat_map(|file| self.misfits_in(file)).collect();
        let mut of_table = Vec::new();
        for &column in table.alignment.unmet.iter().filter(|_| all.is_empty() && table.is_complete) {
            let why = match (table.alignment.text_reasons[column], &table.alignment.columns[column].kind) {
                (Some(reason), _) => reason.in_short().into(),
                (None, DataType::String) => say!(misfit_several_spellings).into(),
                (None, needed) => say!(misfit_needs_type, needed),
            };
            of_table.push(say!(misfit_type_unmet, column = table.alignment.columns[column].name, why));
        }
        let mixed = table.currencies().into_iter().filter(|(_, signs)| count_currencies(signs.iter().copied()) > 1);
        for (column, signs) in mixed {
            let name = &table.alignment.columns[column].name;
            of_table.push(say!(misfit_currencies, name, signs = words::some_of(signs.iter(), 4)));
        }
        let source = self.recipe.table.source_column.as_ref();
        if let Some(name) = source.filter(|name| self.has_column_as_meant(name) && self.recipe.column(name).is_none()) {
            of_table.push(say!(misfit_source_column_taken, name));
        }
        of_table.extend(self.recipe.filters.iter().filter(|_| table.is_complete).filter_map(|own| self.why_unfit(own)));
        all.extend(of_table.into_iter().map(|sentence| Misfit::of_recipe(None, sentence)));
        all
    }

    fn is_in_destination(&self, column: &str) -> bool {
        self.destination.as_ref().is_some_and(|destination| destination.column(column).is_some())
    }

    fn why_unfit(&self, filter: &RowFilter) -> Option<String> {
        let name = &filter.column;
        let Some(column) = self.table().column_called(name, &self.recipe) else {
            return Some(say!(misfit_filter_column, name));
        };
        let kind = &self.table().alignment.columns[column].kind;
        let is_number = |end: &&String| value_of(end).is_some();
        let is_date =
            |end: &&String| Moment::is_iso(&format!("{end}{}", "0000-01-01".get(end.len()..).unwrap_or_default()));
        let odd_end = match Family::of(kind) {
            _ if kind.is_number() => filter.ends().find(|end| !is_number(end)),
            _ if filter.below.is_some() => filter.below.as_ref(),
            // One word among next month's numbers makes their column text, in which 9 follows 10.
            _ if *kind == DataType::String && self.table().alignment.text_reasons[column].is_some() => {
                filter.ends().next()
            }
            Family::Date | Family::Timestamp => filter.ends().find(|end| !is_date(end)),
            _ => None,
        };
        odd_end.map(|end| say!(misfit_filter_type, name, end, kind))
    }

    fn misfits_in(&self, file: &FilePlan) -> Vec<Misfit> {
        let Some(facts) = file.facts.as_ref().filter(|_| !file.steps.names.is_empty()) else { return Vec::new() };
        let node = Some(self.items[file.item].node);
        let unfit = file.steps.reshaped.iter().flat_map(|reshaped| &reshaped.misfit).filter(|_| facts.rows > 0);
        let sentence = |why| say!(labelled, label = self.name_of(file.item), text = why);
        let mut all: Vec<Misfit> = unfit.map(|why| Misfit::of_recipe(node, sentence(why))).collect();
        for misfit in &facts.misfits {
            let column = file.steps.names.get(misfit.position).and_then(Option::as_deref).unwrap_or_default();
            let cell = &misfit.cell;
            let what = match &misfit.kind {
                MisfitKind::Type(DataType::TimestampNtz) if chrono::DateTime::parse_from_rfc3339(cell).is_ok() => {
                    say!(misfit_time_zone, cell, column)
                }
                MisfitKind::Type(kind) => say!(misfit_type, cell, column, kind),
                MisfitKind::Pattern => say!(misfit_pattern, cell, column),
                MisfitKind::Missing => say!(misfit_no_value, column),
                MisfitKind::Step(name) => say!(misfit_step, name, cell),
                MisfitKind::Clash => say!(misfit_clash, column),
            };
            let sentence = say!(labelled, label = format!("{}:{}", self.name_of(file.item), misfit.line), text = what);
            let is_of_destination =
                matches!(misfit.kind, MisfitKind::Type(_) | MisfitKind::Missing) && self.is_in_destination(column);
            all.push(Misfit { node, sentence, is_empty_cell: misfit.kind == MisfitKind::Missing, is_of_destination });
        }
        let names = || file.steps.names.iter().flatten().chain(file.folder_pairs.iter().map(|(key, _)| key));
        for steps in self.recipe.columns.iter().filter(|steps| steps.required && !steps.leave_out && facts.rows > 0) {
            if names().all(|own| name_key(own) != name_key(&steps.name)) {
                let sentence = say!(misfit_required_column, file = self.name_of(file.item), column = steps.name);
                all.push(Misfit::of_recipe(node, sentence));
            }
        }
        all
    }
}
