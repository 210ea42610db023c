//! The table under a recipe.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::plan::wishes_of;
use super::steps::Proposing;
use super::{Dataset, FilePlan, TablePlan};
use crate::meant::{self, Conversion, FieldTree, Placement, Steps, name_key, steps};
use crate::model::{ColumnSteps, DataType, Hashed, ItemId, Recipe};
use crate::scan::{GatherShaped, MeantFacts};
use crate::work::{Job, Memo, QueryKey, Urgency};

/// The types that a recipe can declare. A timestamp is a wall-clock time, as in the table as meant.
pub fn declared_type(text: &str) -> Option<DataType> {
    match crate::spark::parse_type(text)? {
        DataType::Timestamp | DataType::TimestampNtz => Some(DataType::TimestampNtz),
        kind @ (DataType::String
        | DataType::Int
        | DataType::Long
        | DataType::Double
        | DataType::Decimal { .. }
        | DataType::Boolean
        | DataType::Date) => Some(kind),
        _ => None,
    }
}

struct Shaper<'a> {
    data: &'a Dataset,
    recipe: &'a Recipe,
    /// By the key of each of their names.
    by_name: HashMap<String, &'a ColumnSteps>,
    /// The table without the recipe.
    start: &'a TablePlan,
}

/// `start` must be complete.
pub fn shape(data: &Dataset, start: &TablePlan, recipe: &Recipe, memo: &mut Memo) -> TablePlan {
    let named = recipe.columns.iter().rev().flat_map(|steps| steps.names().map(move |name| (name_key(name), steps)));
    let shaper = Shaper { data, recipe, by_name: named.collect(), start };
    let files = start.files.iter().zip(&start.alignment.placements);
    let files: Vec<FilePlan> = files.map(|(file, placement)| shaper.file(file, placement, memo)).collect();

    let mut wishes = wishes_of(&data.call);
    let declared =
        recipe.columns.iter().filter_map(|steps| Some((name_key(&steps.name), declared_type(steps.kind.as_ref()?)?)));
    let source_column = recipe.table.source_column.iter().map(|name| (name_key(name), DataType::String));
    wishes.kinds = nested_types(&files).chain(declared).chain(source_column).collect();
    let mut table = TablePlan::of_files(files.into(), &data.items, &wishes);
    for step in super::steps::ALL {
        let on = Proposing { data, start, trial: Some(&table) };
        let left_out = if recipe.takes(step.name) { (step.leaves_out)(&on) } else { Vec::new() };
        let left_out: HashSet<ItemId> = left_out.into_iter().collect();
        if !left_out.is_empty() {
            table.files.retain(|file| !left_out.contains(&file.item));
            table = TablePlan::of_files(table.files, &data.items, &wishes);
        }
    }
    table
}

impl Shaper<'_> {
    fn steps_of(&self, name: &str) -> Option<&ColumnSteps> {
        self.by_name.get(&name_key(name)).copied()
    }

    /// `None` for a column that is left out.
    fn new_name(&self, name: &str) -> Option<String> {
        self.steps_of(name).map_or(Some(name.into()), |steps| (!steps.leave_out).then(|| steps.name.clone()))
    }

    fn file(&self, file: &FilePlan, placement: &Placement, memo: &mut Memo) -> FilePlan {
        let steps = Hashed::from(self.steps(file, placement));
        let pairs = file.folder_pairs.iter().filter_map(|(key, value)| Some((self.new_name(key)?, value.clone())));
        let source =
            self.recipe.table.source_column.iter().map(|name| (name.clone(), Some(self.data.name_of(file.item))));
        let folder_pairs = pairs.chain(source).collect::<Vec<_>>().into();
        let facts = file.facts.as_ref().and_then(|facts| self.ask_facts(file, facts, &steps, memo));
        FilePlan { steps, folder_pairs, facts, digest: file.digest, ..file.clone() }
    }

    fn ask_facts(
        &self,
        file: &FilePlan,
        facts: &Arc<MeantFacts>,
        steps: &Hashed<Steps>,
        memo: &mut Memo,
    ) -> Option<Arc<MeantFacts>> {
        if facts.fault.is_some() {
            return Some(facts.clone());
        }
        // The names do not bear on the rows, so a column can be renamed without a new pass.
        let question =
            QueryKey::of(("shaped", &file.layout, &steps.dropped_asides, &steps.dropped_patterns, &steps.conversions));
        let input = &self.data.items[file.item].input;
        let answer = memo.ask(input.subject(u64::MAX), input.key_for(question), Urgency::Scan, || {
            let pass = GatherShaped {
                input: input.clone(),
                layout: file.layout.clone(),
                steps: steps.clone(),
                facts: facts.clone(),
            };
            let allows_stretches = self.data.items[file.item].allows_stretches();
            move |job: &Job| {
                allows_stretches.then(|| pass.in_stretches(job)).flatten().map_or_else(|| pass.in_full(job), Ok)
            }
        });
        Some(answer?.unwrap_or_else(|fault| MeantFacts { fault: Some(fault), ..MeantFacts::default() }.into()))
    }

    fn steps(&self, file: &FilePlan, placement: &Placement) -> Steps {
        let asides = file.facts.iter().flat_map(|facts| &facts.asides);
        let mut steps = Steps {
            dropped_asides: asides.filter(|aside| self.recipe.rows.drop.contains(&aside.kind)).cloned().collect(),
            dropped_patterns: self.recipe.rows.drop_matching.clone(),
            ..Steps::default()
        };
        let mut first_of_name: HashMap<String, usize> = HashMap::new();
        for (position, column) in placement.columns.iter().enumerate() {
            let written = column.map(|column| self.start.alignment.columns[column].name.as_str());
            let name = written.and_then(|name| self.new_name(name));
            let first = name.as_ref().map(|name| *first_of_name.entry(name_key(name)).or_insert(position));
            let own_steps = written.and_then(|name| self.steps_of(name)).filter(|_| first == Some(position));
            steps.conversions.push(own_steps.map(conversion).unwrap_or_default());
            steps.names.push(name.filter(|_| first == Some(position)));
            if let Some(first) = first.filter(|first| *first != position) {
                steps.conversions[first].merges.push(position);
            }
        }
        steps
    }
}

fn conversion(steps: &ColumnSteps) -> Conversion {
    Conversion {
        tidy: steps::ALL.iter().copied().filter(|step| steps.tidy.contains(step.name)).collect(),
        null_words: steps.null_words.clone(),
        date_format: steps.date_pattern.as_ref().and_then(|pattern| meant::date_format(pattern).ok()),
        decimal_comma: steps.number_pattern.as_deref().and_then(meant::has_decimal_comma),
        declared: steps.kind.as_deref().and_then(declared_type),
        is_required: steps.required,
        merges: Vec::new(),
    }
}

/// The types of the JSON columns that are to be structs and lists, each by its name's key.
fn nested_types(files: &[FilePlan]) -> impl Iterator<Item = (String, DataType)> {
    let mut trees: HashMap<String, FieldTree> = HashMap::new();
    for (file, facts) in files.iter().filter_map(|file| Some((file, file.facts.as_ref()?))) {
        let columns = file.steps.names.iter().zip(&file.steps.conversions).zip(&facts.fields);
        for ((name, _), tree) in columns.filter(|((_, conversion), _)| conversion.tidy.contains(&&steps::nested::STEP))
        {
            name.iter().for_each(|name| trees.entry(name_key(name)).or_default().absorb(tree));
        }
    }
    trees.into_iter().map(|(name, tree)| (name, tree.kind())).filter(|(_, kind)| kind.is_nested())
}
