use std::collections::BTreeSet;

use super::{Step, Trial};
use crate::meant::amounts::{count_currencies, find_currency, without_currency};
use crate::model::python_list;
use crate::text::trimmed;

pub static STEP: Step = Step {
    name: "currency",
    title: phrase!(step_currency),
    rewrite: |cell| without_currency(trimmed(cell)).map(|(_, number)| number),
    is_proposed,
    unit_of: |cell| cell.get(find_currency(cell)?),
    in_spark,
    examples: &[("$1,200.50", Some("1200.50")), ("($3.25)", Some("-3.25")), ("$ -", Some("0"))],
    ..Step::USUAL
};

fn is_proposed(trial: &Trial) -> bool {
    trial.kind.is_number() && count_currencies(trial.files.iter().flat_map(|file| file.units)) == 1
}

fn in_spark(signs: &BTreeSet<String>) -> String {
    let signs = python_list(signs);
    format!("signs = \"|\".join(map(re.escape, {signs}))\n{WITHOUT_SIGNS}")
}

const WITHOUT_SIGNS: &str = r#"bare_number = F.regexp_replace(text, rf"(?U)\s*({signs})\s*", "") if signs else text
# Accountants write zero as a dash.
return F.regexp_replace(bare_number, r"^\s*-\s*$", "0")"#;
