//! The words of a lesson in another language: a file of the same name in a folder such as `assets/lessons/zh`.

use serde::Deserialize;

use super::Lesson;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Translation {
    title: String,
    steps: Vec<StepWords>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StepWords {
    text: String,
    /// In the order of the English ones. Left out where they are only numbers or names.
    choices: Option<Vec<String>>,
    /// Their labels.
    #[serde(default)]
    offers: Vec<String>,
    then: String,
    belief: Option<String>,
}

impl Translation {
    pub fn put_into(self, lesson: &mut Lesson) {
        lesson.title = self.title;
        for (step, words) in lesson.steps.iter_mut().zip(self.steps) {
            step.text = words.text;
            step.then = words.then;
            step.belief = words.belief.or(step.belief.take());
            step.choices.iter_mut().zip(words.choices.unwrap_or_default()).for_each(|(choice, own)| *choice = own);
            step.offers.iter_mut().zip(words.offers).for_each(|((label, _), own)| *label = own);
        }
    }
}
