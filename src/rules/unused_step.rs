use std::collections::HashSet;

use super::{Finding, Rule, Severity};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::dataset::steps::drop_rows;
use crate::model::{name_key, words};

pub static RULE: Rule = Rule {
    name: "unused-step",
    title: phrase!(unused_step_title),
    marker: phrase!(unused_step_marker),
    cause: None,
    explanation: phrase!(unused_step_explanation),
    remedy: phrase!(unused_step_remedy),
    ways: &[],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let unused = data.unused_steps();
    let finding = Finding::about(&RULE, Severity::Note, []);
    let unchecked = &data.recipe.expect.unchecked;
    let mut sentences = Vec::new();
    if !unchecked.is_empty() {
        sentences.push(say!(unused_step_unchecked, parts = words::some_of(unchecked.iter(), 40)));
    }
    if unused.is_empty() {
        let title = say!(unused_step_unchecked_title).into();
        return sentences.pop().map(|sentence| Finding {
            particulars: vec![words::sentence(sentence)],
            general: "",
            ..finding.titled(title)
        });
    }
    sentences.push(say!(unused_step_list, steps = words::some_of(unused.iter(), 4)));
    Some(finding.saying(words::run_on(sentences)))
}

impl Dataset {
    pub fn unused_steps(&self) -> Vec<String> {
        let recipe = &self.recipe;
        let table = self.table();
        if !recipe.has_steps() || !table.is_complete {
            return Vec::new();
        }
        let headers = table.files.iter().flat_map(|file| file.layout.header.iter().flatten());
        let reshaped = table.files.iter().flat_map(|file| &file.steps.reshaped).flat_map(|reshaped| &reshaped.slots);
        let written = self.meant.alignment.columns.iter().map(|column| &column.name).chain(headers);
        let written = written.chain(reshaped.map(|slot| &slot.name));
        let known: HashSet<String> = written.map(|name| name_key(name)).collect();
        let mut unused = Vec::new();
        for steps in &recipe.columns {
            let sought = if steps.also.is_empty() { std::slice::from_ref(&steps.name) } else { &steps.also };
            unused.extend(
                sought
                    .iter()
                    .filter(|name| !known.contains(&name_key(name)))
                    .map(|name| say!(unused_step_column, name)),
            );
        }
        let all_facts = || table.files.iter().chain(&self.meant.files).flat_map(|file| &file.facts);
        let idle = recipe.rows.drop.iter().filter(|kind| {
            recipe.table.switches.is_empty()
                && all_facts().flat_map(|facts| &facts.asides).all(|aside| aside.kind != **kind)
        });
        unused.extend(idle.map(|kind| say!(unused_step_dropped_kind, kind = kind.name())));
        let patterns = recipe.rows.drop_matching.iter().enumerate();
        let idle =
            patterns.filter(|(at, _)| all_facts().all(|facts| facts.matched.get(*at).is_none_or(|rows| *rows == 0)));
        unused.extend(idle.map(|(_, pattern)| say!(unused_step_pattern, pattern)));
        let filters = recipe.steps.iter().filter(|step| step.kind == drop_rows::STEP.name).enumerate();
        let idle = filters.filter(|(number, _)| {
            table.files.iter().all(|file| {
                let counts = file.steps.reshapes().iter().zip(file.facts.iter().flat_map(|facts| &facts.reshaped));
                let own = counts.filter(|(step, _)| step.name == drop_rows::STEP.name).nth(*number);
                own.is_none_or(|(_, [taken, given])| taken == given)
            })
        });
        unused.extend(
            idle.map(|(_, step)| say!(unused_step_dropped_values, values = words::some_of(step.values.iter(), 3))),
        );
        unused
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_under;

    const FILES: [(&str, &[u8]); 1] = [("d/a.csv", b"id,dest\n1,OSL\n")];

    #[test]
    fn a_misspelt_column() {
        check_under(
            "[[columns]]\nname = 'to'\nalso = ['dset']",
            &FILES,
            &expect![[r#"
            unused-step: Nothing matches the column dset
            id: int | dest: string
            1 | OSL
        "#]],
        );
    }

    #[test]
    fn a_rename() {
        check_under(
            "[[columns]]\nname = 'to'\nalso = ['dest']",
            &FILES,
            &expect![[r#"
            id: int | to: string
            1 | OSL
        "#]],
        );
    }
}
