//! A filter in a few words, the same for one in the window and one in a recipe.

use crate::model::{RowFilter, words};
use crate::scan::conditions::{Test, Value};
use crate::table::{Filter, label_of};

const MOST_VALUES: usize = 3;

impl Filter {
    pub fn in_words(&self) -> String {
        let whole =
            |values: &[Option<Value>]| values.iter().map(|own| own.as_ref().map(|own| Value::of(&own.text))).collect();
        let test = match &self.test {
            Test::OneOf(values) => Test::OneOf(whole(values)),
            Test::NoneOf(values) => Test::NoneOf(whole(values)),
            other => other.clone(),
        };
        Self { test, column: self.column.clone() }.as_step().unwrap_or_default().in_words()
    }
}

impl RowFilter {
    pub fn in_words(&self) -> String {
        let list = |values: &[String], has_null: bool| {
            let quoted = values.iter().map(|value| format!("“{}”", words::spaced(&label_of(value))));
            let all: Vec<String> = quoted.chain(has_null.then(|| "null".into())).collect();
            (!all.is_empty()).then(|| words::some_of(all.iter(), MOST_VALUES))
        };
        let range = match (&self.from, &self.to, &self.below) {
            (Some(from), Some(to), _) if from == to => Some(format!("is {from}")),
            (Some(from), Some(to), _) => Some(format!("from {from} to {to}")),
            (Some(from), _, Some(below)) => Some(format!("from {from} to under {below}")),
            (Some(from), ..) => Some(format!("at least {from}")),
            (_, Some(to), _) => Some(format!("at most {to}")),
            (.., below) => below.as_ref().map(|below| format!("under {below}")),
        };
        let parts = [
            list(&self.is, self.null == Some(true)).map(|values| format!("is {values}")),
            list(&self.is_not, self.null == Some(false)).map(|values| format!("is not {values}")),
            self.contains.as_ref().map(|part| format!("contains “{part}”")),
            range,
        ];
        format!("{} {}", self.column, parts.into_iter().flatten().collect::<Vec<_>>().join(" and "))
    }
}
