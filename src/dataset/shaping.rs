//! The table under a recipe.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use typed_index_collections::TiVec;

use super::plan::wishes_of;
use super::steps::FileShape;
use super::{Dataset, FilePlan, TablePlan};
use crate::meant::amounts::amounts;
use crate::meant::{self, Conversion, FieldTree, Filtering, Placement, Steps, Tallied, steps};
use crate::model::{ColumnSteps, DataType, FileId, Hashed, ItemId, Recipe, RowFilter, name_key};
use crate::scan::{GatherShaped, MeantFacts, ShapedFacts};
use crate::work::{Job, Memo, QueryKey, Urgency, lock};

/// The types that a recipe can declare. A timestamp is a wall-clock time, as in the table as meant.
pub fn declared_type(text: &str) -> Option<DataType> {
    match crate::spark::parse_type(text)? {
        DataType::Timestamp | DataType::TimestampNtz => Some(DataType::TimestampNtz),
        kind @ (DataType::String
        | DataType::Byte
        | DataType::Short
        | DataType::Float
        | DataType::Int
        | DataType::Long
        | DataType::Double
        | DataType::Decimal { .. }
        | DataType::Boolean
        | DataType::Date) => Some(kind),
        _ => None,
    }
}

/// The newest of the passes over one file that keep and reshape its rows alike, with its question.
type LastPass = Mutex<Option<(QueryKey, Arc<ShapedFacts>)>>;

struct Shaper<'a> {
    data: &'a Dataset,
    recipe: &'a Recipe,
    /// By the key of each of their names.
    by_name: HashMap<String, &'a ColumnSteps>,
    /// The table without the recipe.
    start: &'a TablePlan,
    tallied: Tallied,
    /// Its columns whose sums change as asides are dropped.
    summed: HashSet<usize>,
}

impl TablePlan {
    /// By any name that the recipe gives it.
    pub fn column_called(&self, name: &str, recipe: &Recipe) -> Option<usize> {
        let key = name_key(recipe.column(name).map_or(name, |steps| &steps.name));
        self.alignment.columns.iter().position(|column| name_key(&column.name) == key)
    }
}

/// `start` must be complete.
pub fn shape(data: &Dataset, start: &TablePlan, recipe: &Recipe, memo: &mut Memo) -> TablePlan {
    let tallied = if recipe.takes(super::steps::summaries::STEP.name) { Tallied::All } else { Tallied::Changed };
    shape_with(data, start, recipe, tallied, memo)
}

pub fn shape_with(data: &Dataset, start: &TablePlan, recipe: &Recipe, tallied: Tallied, memo: &mut Memo) -> TablePlan {
    let named = recipe.columns.iter().rev().flat_map(|steps| steps.names().map(move |name| (name_key(name), steps)));
    let shaper =
        Shaper { data, recipe, by_name: named.collect(), start, tallied, summed: summed_columns(start, recipe) };
    let files = start.files.iter().zip(&start.alignment.placements);
    let files: Vec<FilePlan> = files.map(|(file, placement)| shaper.file(file, placement, memo)).collect();

    let mut wishes = wishes_of(&data.call);
    let declared =
        recipe.columns.iter().filter_map(|steps| Some((name_key(&steps.name), declared_type(steps.kind.as_ref()?)?)));
    let source_column = recipe.table.source_column.iter().map(|name| (name_key(name), DataType::String));
    wishes.kinds = nested_types(&files).chain(declared).chain(source_column).collect();
    let mut table = TablePlan::of_files(files.into(), &data.items, &wishes);
    for step in super::steps::ALL.iter().filter(|step| recipe.takes(step.name)) {
        if !table.is_complete {
            break;
        }
        let left_out: HashSet<ItemId> = (step.leaves_out)(data, start, &table).into_iter().collect();
        let repeats = step.repeats.map(|repeats| repeats.find(data, recipe, &table, memo));
        let mut files = table.files;
        files.retain(|file| !left_out.contains(&file.item));
        for file in &mut files {
            match repeats.as_ref().map(|known| known.as_ref().map(|rows| rows.get(&file.item))) {
                Some(None) => file.facts = None,
                Some(Some(Some(rows))) => shaper.drop_rows(file, rows, memo),
                Some(Some(None)) | None => {}
            }
        }
        table = TablePlan::of_files(files, &data.items, &wishes);
    }
    if table.is_complete && !recipe.filters.is_empty() {
        table = TablePlan::of_files(shaper.filtered(&table, memo), &data.items, &wishes);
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
        let written =
            placement.columns.iter().map(|column| column.map(|at| self.start.alignment.columns[at].name.clone()));
        let written: Vec<Option<String>> = written.collect();
        let asides = file.facts.iter().flat_map(|facts| &facts.asides);
        let is_summed = |at: &usize| placement.columns[*at].is_some_and(|column| self.summed.contains(&column));
        let mut steps = Steps {
            dropped_asides: asides.filter(|aside| self.recipe.rows.drop.contains(&aside.kind)).cloned().collect(),
            dropped_patterns: self.recipe.rows.drop_matching.clone(),
            tallied: self.tallied,
            summed: (0..written.len()).filter(is_summed).collect(),
            ..Steps::default()
        };
        if !self.recipe.steps.is_empty() {
            steps.reshaped = FileShape::plan(self.data, self.recipe, file, &written, &steps, memo);
        }
        let is_planned = self.recipe.steps.is_empty() || steps.reshaped.is_some();
        let reshaped =
            steps.reshaped.as_ref().map(|own| own.slots.iter().map(|slot| Some(slot.name.clone())).collect());
        let steps = Hashed::from(self.with_columns(steps, &reshaped.unwrap_or(written)));
        let pairs = file.folder_pairs.iter().filter_map(|(key, value)| Some((self.new_name(key)?, value.clone())));
        let source =
            self.recipe.table.source_column.iter().map(|name| (name.clone(), Some(self.data.name_of(file.item))));
        let folder_pairs = pairs.chain(source).collect::<Vec<_>>().into();
        let facts =
            file.facts.as_ref().filter(|_| is_planned).and_then(|facts| self.ask_facts(file, facts, &steps, memo));
        FilePlan { steps, folder_pairs, facts, digest: file.digest, ..file.clone() }
    }

    /// `rows` are numbered as the file gives them now.
    fn drop_rows(&self, file: &mut FilePlan, rows: &[u64], memo: &mut Memo) {
        let earlier = &file.steps.repeated_rows;
        let mut gone = 0;
        let as_before = rows.iter().map(|row| {
            gone += earlier[gone..].iter().zip(gone as u64..).take_while(|(own, above)| **own <= row + above).count();
            row + gone as u64
        });
        let mut all: Vec<u64> = as_before.chain(earlier.iter().copied()).collect();
        all.sort_unstable();
        file.steps = Steps { repeated_rows: all.into(), ..Steps::clone(&file.steps) }.into();
        let unshaped = self.start.file_of(file.item).and_then(|own| self.start.files[own].facts.as_ref());
        file.facts = unshaped.and_then(|facts| self.ask_facts(file, facts, &file.steps, memo));
    }

    /// The rows that go still show how a column is spelled, so a filter changes no type and no value.
    fn filtered(&self, table: &TablePlan, memo: &mut Memo) -> TiVec<FileId, FilePlan> {
        let columns = Hashed::from(table.alignment.columns.clone());
        let placed = |filter: &RowFilter| Some((table.column_called(&filter.column, self.recipe)?, filter.clone()));
        let filters: Vec<(usize, RowFilter)> = self.recipe.filters.iter().filter_map(placed).collect();
        let wanted: Vec<bool> = (0..columns.len()).map(|at| filters.iter().any(|(own, _)| *own == at)).collect();
        let filtered = |(file, placement): (&FilePlan, &Hashed<Placement>)| {
            let filtering = Filtering {
                placement: placement.only(&wanted).into(),
                columns: columns.clone(),
                folder_pairs: file.folder_pairs.clone(),
                filters: filters.clone(),
            };
            let steps = Hashed::from(Steps { filtering: Some(filtering), ..Steps::clone(&file.steps) });
            let unshaped = self.start.file_of(file.item).and_then(|own| self.start.files[own].facts.as_ref());
            let kept = unshaped.and_then(|facts| self.ask_facts(file, facts, &steps, memo));
            let facts = kept.zip(file.facts.as_ref()).map(|(kept, all)| {
                let filtered_rows = all.rows.saturating_sub(kept.rows);
                MeantFacts { profiles: all.profiles.clone(), filtered_rows, ..MeantFacts::clone(&kept) }.into()
            });
            FilePlan { steps, facts, ..file.clone() }
        };
        table.files.iter().zip(&table.alignment.placements).map(filtered).collect()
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
        let dropped = (&steps.dropped_asides, &steps.dropped_patterns, &steps.repeated_rows, &steps.filtering);
        let item = &self.data.items[file.item];
        let of_rows = QueryKey::of(("shaped", item.input.entry.revision, &file.layout, dropped, &steps.reshaped));
        let question = item.input.key_for(of_rows.and((&steps.conversions, steps.tallied, &steps.summed)));
        let allows_stretches = item.allows_stretches();
        let pass = || GatherShaped {
            input: item.input_under(steps),
            layout: file.layout.clone(),
            steps: steps.clone(),
            facts: facts.clone(),
        };
        // For a large file, the trial of the suggestions has mostly done the work for those that are taken.
        let last = allows_stretches.then(|| memo.now(item.input.key_for(of_rows), LastPass::default));
        let earlier = last.as_ref().and_then(|last| lock(last).clone());
        if let Some((_, earlier)) = earlier.filter(|(asked, earlier)| *asked != question && earlier.serves(steps)) {
            return Some(memo.now(question.and("served"), || pass().served_by(&earlier)));
        }
        let answer = memo.ask(item.input.subject(u64::MAX), question, Urgency::Scan, || {
            let pass = pass();
            move |job: &Job| {
                allows_stretches.then(|| pass.in_stretches(job)).flatten().map_or_else(|| pass.in_full(job), Ok)
            }
        });
        Some(match answer? {
            Ok(shaped) => {
                last.inspect(|last| *lock(last) = Some((question, shaped.clone())));
                shaped.facts.clone()
            }
            Err(fault) => MeantFacts { fault: Some(fault), ..MeantFacts::default() }.into(),
        })
    }

    /// `names` are those of the positions, before any is renamed.
    fn with_columns(&self, mut steps: Steps, names: &[Option<String>]) -> Steps {
        let mut first_of_name: HashMap<String, usize> = HashMap::new();
        for (position, written) in names.iter().map(Option::as_deref).enumerate() {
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

fn summed_columns(table: &TablePlan, recipe: &Recipe) -> HashSet<usize> {
    let mut summed = HashSet::new();
    for (file, placement) in table.files.iter().zip(&table.alignment.placements) {
        let asides = file.facts.iter().flat_map(|facts| &facts.asides);
        for aside in asides.filter(|aside| recipe.rows.drop.contains(&aside.kind)) {
            let cells = placement.columns.iter().zip(aside.cells.iter());
            let with_amounts = cells.filter(|(_, cell)| cell.is_some_and(|cell| amounts(cell) != [None, None]));
            summed.extend(with_amounts.filter_map(|(column, _)| *column));
        }
    }
    summed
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
