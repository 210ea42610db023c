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
            let quoted = values.iter().map(|value| words::quoted(words::spaced(&label_of(value))));
            let all: Vec<String> = quoted.chain(has_null.then(|| "null".into())).collect();
            (!all.is_empty()).then(|| words::some_of(all.iter(), MOST_VALUES))
        };
        let range = match (&self.from, &self.to, &self.below) {
            (Some(from), Some(to), _) if from == to => Some(say!(filter_is_value, value = from)),
            (Some(from), Some(to), _) => Some(say!(filter_from_to, from, to)),
            (Some(from), _, Some(below)) => Some(say!(filter_from_to_under, from, below)),
            (Some(from), ..) => Some(say!(filter_at_least, from)),
            (_, Some(to), _) => Some(say!(filter_at_most, to)),
            (.., below) => below.as_ref().map(|below| say!(filter_under, below)),
        };
        let parts = [
            list(&self.is, self.null == Some(true)).map(|values| say!(filter_is_one_of, values)),
            list(&self.is_not, self.null == Some(false)).map(|values| say!(filter_is_none_of, values)),
            self.contains.as_ref().map(|part| say!(filter_contains, part)),
            range,
        ];
        let condition = parts.into_iter().flatten().reduce(|first, second| say!(filter_both_conditions, first, second));
        say!(filter_on_column, column = self.column, condition = condition.unwrap_or_default())
    }
}
