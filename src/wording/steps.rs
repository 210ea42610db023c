//! The steps of a recipe in words, for the window and for whoever gets a workbook.

use crate::dataset::{Dataset, form_of};
use crate::meant::Step;
use crate::model::{ColumnSteps, RecipeStep, StatedStep, words};

impl StatedStep {
    pub fn title(&self) -> &str {
        form_of(&self.kind).map_or(self.kind.as_str(), |(_, form)| form.title.text())
    }

    pub fn in_words(&self) -> String {
        let some = |list: &[String]| (!list.is_empty()).then(|| words::some_of(list.iter(), 3));
        let into = some(&self.into).map(|names| say!(recipe_words_into, names));
        [some(&self.columns), some(&self.values), into].into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }
}

impl ColumnSteps {
    pub fn in_words(&self) -> String {
        let parts = [
            self.leave_out.then(|| say!(recipe_words_left_out).into()),
            (!self.also.is_empty()).then(|| say!(recipe_words_from, names = words::some_of(self.also.iter(), 3))),
            self.kind.as_ref().map(|kind| say!(recipe_words_as_type, kind)),
            self.required.then(|| say!(recipe_words_required).into()),
            self.date_pattern.clone(),
            self.number_pattern.clone(),
            (!self.null_words.is_empty())
                .then(|| say!(recipe_words_null_for, values = words::some_of(self.null_words.iter(), 3))),
        ];
        let titles = self.tidy.iter().map(|name| Step::named(name).map_or(name.clone(), |step| step.title.into()));
        parts.into_iter().flatten().chain(titles).collect::<Vec<String>>().join(" · ")
    }
}

impl Dataset {
    /// All that the recipe does, in the order in which it is done.
    pub fn steps_in_words(&self) -> Vec<String> {
        let recipe = &self.recipe;
        let is_switch = |step: &RecipeStep| matches!(step, RecipeStep::Table(_) | RecipeStep::Drop(_));
        let taken = self.proposals().filter(|own| own.is_in(recipe) && own.steps.iter().all(is_switch));
        let mut all: Vec<String> = taken.map(|own| own.title.clone()).collect();
        all.extend(recipe.rows.drop_matching.iter().map(|pattern| say!(recipe_words_drop_matching, pattern)));
        all.extend(recipe.steps.iter().map(|step| say!(labelled, label = step.title(), text = step.in_words())));
        all.extend(
            recipe.columns.iter().map(|steps| say!(recipe_words_column, column = steps.name, steps = steps.in_words())),
        );
        all.extend(recipe.filters.iter().map(|filter| say!(recipe_words_keep_rows, filter = filter.in_words())));
        all
    }
}

#[cfg(test)]
mod tests {
    use super::ColumnSteps;

    #[test]
    fn a_step_on_cells_goes_by_its_title() {
        let steps = ColumnSteps { required: true, tidy: ["currency".into()].into(), ..ColumnSteps::default() };
        assert_eq!(steps.in_words(), "required · Drop the currency sign");
    }
}
