//! The columns of one file while the steps that reshape its rows are planned, one after the other.

use std::sync::Arc;

use super::form_of;
use crate::catalogue::Said;
use crate::dataset::{Dataset, FilePlan};
use crate::meant::{Conversion, FieldTree, LineRow, Output, Reshape, Reshaped, Run, Slot, Steps};
use crate::model::{Cells, DataType, Fault, MAX_COLUMNS, Recipe, StatedStep, name_key, python_string};
use crate::scan::{MeantRows, ShapedRows};
use crate::work::{Job, Memo, QueryKey, Urgency};

pub struct FileShape<'a> {
    pub data: &'a Dataset,
    pub file: &'a FilePlan,
    pub slots: Vec<Slot>,
    plan: Reshaped,
    /// The step that is being planned, with its position in the recipe.
    step: (usize, &'static str, QueryKey),
    /// The rows that the recipe drops before it reshapes any.
    dropped: &'a Steps,
    memo: &'a mut Memo,
    is_waiting: bool,
}

impl<'a> FileShape<'a> {
    /// `None` while a step waits for the file's rows.
    pub fn plan(
        data: &'a Dataset,
        recipe: &Recipe,
        file: &'a FilePlan,
        names: &[Option<String>],
        dropped: &'a Steps,
        memo: &'a mut Memo,
    ) -> Option<Reshaped> {
        let facts = file.facts.as_ref()?;
        let slot = |(at, name): (usize, &Option<String>)| {
            let kind = facts.kinds.as_ref().and_then(|kinds| kinds.get(at)).cloned();
            let tree = kind.as_ref().map(FieldTree::of_type).or(facts.fields.get(at).cloned()).unwrap_or_default();
            Slot { name: name.clone().unwrap_or_default(), origin: Some(at), tree, kind }
        };
        let slots: Vec<Slot> = names.iter().enumerate().map(slot).collect();
        let plan = Reshaped { written: slots.iter().map(|slot| slot.name.clone()).collect(), ..Reshaped::default() };
        let mut shape = Self { data, file, slots, plan, step: Default::default(), dropped, memo, is_waiting: false };
        for (at, step) in recipe.steps.iter().enumerate() {
            let Some((name, form)) = form_of(&step.kind).filter(|(_, form)| (form.is_sound)(step)) else { continue };
            shape.step = (at, name, QueryKey::of(step));
            (form.plan)(step, &mut shape);
        }
        if shape.slots.len() > MAX_COLUMNS {
            shape.refuse(|step| say!(step_too_many_columns, step, most = MAX_COLUMNS));
            shape.slots.truncate(MAX_COLUMNS);
        }
        (!shape.is_waiting).then(|| Reshaped { slots: shape.slots, ..shape.plan })
    }

    /// By any name that the recipe gives the column.
    pub fn position(&self, name: &str) -> Option<usize> {
        let others = self.data.recipe.column(name).into_iter().flat_map(|steps| steps.names()).map(String::as_str);
        let at = |name: &str| self.slots.iter().position(|slot| name_key(&slot.name) == name_key(name));
        std::iter::once(name).chain(others).find_map(at)
    }

    /// The same, where the step cannot do without it.
    pub fn require(&mut self, name: &str) -> Option<usize> {
        let position = self.position(name);
        if position.is_none() {
            self.refuse(|step| say!(step_needs_column, step, name));
        }
        position
    }

    /// It stops every fix. `why` is given the name of the step.
    pub fn refuse(&mut self, why: impl Fn(&str) -> String) {
        self.plan.misfit.get_or_insert_with(|| Said::by(|| why(self.step.1)));
    }

    /// Notes that the next steps make rows of the list under these keys, if they are the first.
    pub fn start_with_list(&mut self, path: &[String]) {
        if self.plan.steps.is_empty() && self.dropped.dropped_patterns.is_empty() {
            self.plan.list = path.into();
        }
    }

    /// A column of text that a step makes.
    pub fn new_slot(&self, wish: &str) -> Slot {
        let name = free_name(wish, self.slots.iter().map(|slot| &slot.name));
        Slot { name, kind: self.file.layout.form.is_typed().then_some(DataType::String), ..Slot::default() }
    }

    /// For a step that takes each row by itself. To be called before `slots` is changed.
    pub fn each_row(&mut self, step: impl Fn(LineRow, &mut Output) + Clone + Send + Sync + 'static) {
        self.push(false, move || {
            let step = step.clone();
            Box::new(move |row, out| row.into_iter().for_each(|row| step(row, out)))
        });
    }

    /// For a step that remembers the rows above.
    pub fn in_order(&mut self, start: impl Fn() -> Run + Send + Sync + 'static) {
        self.push(true, start);
    }

    fn push(&mut self, needs_rows_above: bool, start: impl Fn() -> Run + Send + Sync + 'static) {
        let (_, name, key) = self.step;
        // All else that it goes by is a fact of its file.
        let key = key.and((&self.slots, self.plan.steps.len(), self.data.items[self.file.item].input.path()));
        self.plan.steps.push(Reshape { name, key, needs_rows_above, start: Arc::new(start) });
    }

    /// Has the script call a function of the step's with the frame and these arguments, which are Python.
    pub fn in_spark(&mut self, function: &str, arguments: &[String]) {
        self.plan.in_spark.push((self.step.0, format!("{function}(frame, {})", arguments.join(", "))));
    }

    /// The name of a position as a Python string.
    pub fn literal(&self, at: usize) -> String {
        python_string(&self.slots[at].name)
    }

    /// The first rows after the earlier steps, for a step whose columns depend on them. `None` until they are read.
    pub fn first_rows(&mut self, most: usize) -> Option<Arc<Vec<LineRow>>> {
        let steps = Steps {
            reshaped: Some(self.plan.clone()),
            conversions: vec![Conversion::default(); self.slots.len()],
            ..self.dropped.clone()
        };
        let (input, layout) = (self.data.items[self.file.item].input_under(&steps), self.file.layout.clone());
        let keys = self.file.facts.as_ref().and_then(|facts| facts.keys.clone());
        let key = input.key_for(QueryKey::of(("first rows", &layout, &steps, most)));
        let answer = self.memo.ask(input.subject(u64::MAX), key, Urgency::Scan, || {
            move |job: &Job| -> Result<_, Fault> {
                let mut rows = ShapedRows::new(MeantRows::open(&input, &layout, keys.as_deref(), None, job)?, &steps)?;
                let (mut all, mut cells) = (Vec::new(), Cells::default());
                while all.len() < most
                    && let Some(place) = rows.next(&mut cells)?
                {
                    all.push(LineRow { line: place.line, cells: cells.clone() });
                }
                Ok(all)
            }
        });
        self.is_waiting |= answer.is_none();
        answer?.ok()
    }

    /// Adds columns that have one value in all rows of the file.
    pub fn add_constants(&mut self, step: &StatedStep, values: Vec<Option<String>>) {
        let width = self.slots.len();
        self.each_row(move |row, out| {
            let own = (0..width).map(|at| row.cells.get(at));
            out.rows.push(row.with(own.chain(values.iter().map(Option::as_deref))));
        });
        for name in &step.into {
            self.slots.push(self.new_slot(name));
        }
    }
}

/// The first of `wish`, `wish_2` and so on that is not `taken`.
pub fn free_name<'a>(wish: &str, taken: impl Iterator<Item = &'a String>) -> String {
    let start = name_key(wish);
    let taken: Vec<String> = taken.map(|name| name_key(name)).filter(|key| key.starts_with(&start)).collect();
    let numbered = (2..).map(|number| format!("{wish}_{number}"));
    std::iter::once(wish.to_owned()).chain(numbered).find(|name| !taken.contains(&name_key(name))).unwrap_or_default()
}
