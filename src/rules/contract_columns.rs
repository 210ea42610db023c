use super::{Finding, Rule, Severity};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::meant::name_key;
use crate::model::{NodeId, words};
use crate::scan::MisfitKind;

pub static RULE: Rule = Rule {
    name: "contract-columns",
    title: "A column is not as the recipe says",
    marker: "breaks recipe",
    cause: None,
    explanation: "A value that does not fit the recipe never becomes null. It stays as it is written, and no fix is made.",
    remedy: "Mend the file, or change the column's type, pattern or null-words in the recipe.",
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let misfits = data.misfits();
    let sentences = words::some_of(misfits.iter().map(|(_, sentence)| sentence), 3);
    (!misfits.is_empty())
        .then(|| Finding::about(&RULE, Severity::Error, misfits.iter().filter_map(|(node, _)| *node)).saying(sentences))
}

impl Dataset {
    /// A sentence for each place where the files are not as the recipe says.
    pub fn misfits(&self) -> Vec<(Option<NodeId>, String)> {
        let (table, mut all) = (self.table(), Vec::new());
        let required: Vec<&String> = self
            .recipe
            .columns
            .iter()
            .filter(|steps| steps.required && !steps.leave_out)
            .map(|steps| &steps.name)
            .collect();
        for (file, facts) in table.files.iter().filter_map(|file| Some((file, file.facts.as_ref()?))) {
            let node = Some(self.items[file.item].node);
            for misfit in &facts.misfits {
                let (column, cell) = (file.steps.names[misfit.position].as_deref().unwrap_or_default(), &misfit.cell);
                let what = match &misfit.kind {
                    MisfitKind::Type(kind) => format!("“{cell}” in {column} does not fit the type {kind}"),
                    MisfitKind::Pattern => format!("“{cell}” in {column} does not fit its pattern"),
                    MisfitKind::Missing => format!("{column} is required, and has no value"),
                    MisfitKind::Clash => format!("the columns that are merged into {column} have different values"),
                };
                all.push((node, format!("{}:{}: {what}", self.name_of(file.item), misfit.line)));
            }
            let names = || file.steps.names.iter().flatten().chain(file.folder_pairs.iter().map(|(key, _)| key));
            let lacked = required.iter().filter(|name| {
                facts.rows > 0 && !file.steps.names.is_empty() && names().all(|own| name_key(own) != name_key(name))
            });
            all.extend(
                lacked.map(|name| {
                    (node, format!("{} lacks the column {name}, which is required", self.name_of(file.item)))
                }),
            );
        }
        for &column in table.alignment.unmet.iter().filter(|_| all.is_empty() && table.is_complete).collect::<Vec<_>>()
        {
            let why = table.alignment.text_reasons[column]
                .map_or("its values are spelled in several ways", |reason| reason.in_short());
            all.push((None, format!("{} cannot have its type: {why}", table.alignment.columns[column].name)));
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_under;

    const RECIPE: &str = "[[columns]]\nname = 'qty'\ntype = 'int'";

    #[test]
    fn a_word_among_numbers() {
        check_under(
            RECIPE,
            &[("d/a.csv", b"name,qty\nAnn,4\nBo,some\nCy,5\n")],
            &expect![[r#"
            contract-columns: a.csv:3: “some” in qty does not fit the type int
            name: string | qty: string
            Ann | 4
            Bo | some
            Cy | 5
        "#]],
        );
    }

    #[test]
    fn zeros_that_the_type_drops() {
        check_under(
            RECIPE,
            &[("d/a.csv", b"name,qty\nAnn,004\nBo,5.0\n")],
            &expect![[r#"
            name: string | qty: int
            Ann | 4
            Bo | 5
        "#]],
        );
    }
}
