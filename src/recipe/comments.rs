//! The layout of a recipe's text, and its comments: ours on why a step is there, and the user's own.

use toml_edit::{DocumentMut, Item, Table, Value};

use super::RecipeFile;
use crate::model::{RecipeStep, words};
use crate::report::Report;

/// One line, whatever names and values of the user's are in `text`.
fn comment(text: &str) -> String {
    format!("# {}\n", words::visible(text))
}

pub fn laid_out(file: &RecipeFile, report: &Report) -> Result<DocumentMut, toml_edit::ser::Error> {
    let mut document = toml_edit::ser::to_document(file)?;
    for (mut key, item) in document.iter_mut() {
        key.fmt();
        *item = match std::mem::take(item) {
            table @ Item::Value(Value::InlineTable(_)) => table.into_table().map_or_else(|same| same, Item::Table),
            other => other.into_array_of_tables().map_or_else(|same| same, Item::ArrayOfTables),
        };
    }
    if let Some(expect) = document.get_mut("expect").and_then(Item::as_table_mut) {
        let about = [say!(recipe_comment_expect), say!(recipe_comment_typical), say!(recipe_comment_columns)];
        expect.decor_mut().set_prefix(format!("\n{}", about.map(comment).concat()));
        if let Some((mut key, columns)) = expect.get_key_value_mut("columns") {
            key.fmt();
            *columns = std::mem::take(columns).into_array_of_tables().map_or_else(|same| same, Item::ArrayOfTables);
        }
    }
    let entries = document.get_mut("files").and_then(Item::as_array_of_tables_mut);
    for entry in entries.into_iter().flat_map(|entries| entries.iter_mut()) {
        entry.sort_values_by(|a, _, b, _| (a.get() != "match").cmp(&(b.get() != "match")));
    }
    for suggestion in report.data.proposals().filter(|suggestion| suggestion.is_in(&file.steps)) {
        let why = comment(&say!(recipe_comment_step, title = suggestion.title, effect = suggestion.effect));
        for step in &suggestion.steps {
            let Some(table) = table_of(&mut document, file, step) else { continue };
            let before = table.decor().prefix().and_then(|text| text.as_str()).unwrap_or("\n").to_owned();
            table.decor_mut().set_prefix(before + &why);
        }
    }
    Ok(document)
}

fn table_of<'a>(document: &'a mut DocumentMut, file: &RecipeFile, step: &RecipeStep) -> Option<&'a mut Table> {
    match step {
        RecipeStep::Table(_) => document.get_mut("table")?.as_table_mut(),
        RecipeStep::Drop(_) => document.get_mut("rows")?.as_table_mut(),
        RecipeStep::Stated { step, .. } => {
            let at = file.steps.steps.iter().position(|own| own == step)?;
            document.get_mut("steps")?.as_array_of_tables_mut()?.get_mut(at)
        }
        RecipeStep::LeaveOut { column } | RecipeStep::Merge { column, .. } | RecipeStep::Tidy { column, .. } => {
            let at = file.steps.columns.iter().position(|steps| Some(steps) == file.steps.column(column))?;
            document.get_mut("columns")?.as_array_of_tables_mut()?.get_mut(at)
        }
    }
}

/// Gives `kept` the values of `fresh`, and leaves its comments and its order as they are.
pub fn update(kept: &mut DocumentMut, fresh: &DocumentMut) {
    let mut orphans = String::new();
    update_table(kept, fresh, &mut orphans);
    let trailing = format!("{}{orphans}", kept.trailing().as_str().unwrap_or_default());
    kept.set_trailing(trailing);
}

/// The comments on what is removed go to `orphans`.
fn update_table(kept: &mut Table, fresh: &Table, orphans: &mut String) {
    let gone: Vec<String> = kept.iter().map(|(key, _)| key.to_owned()).filter(|key| !fresh.contains_key(key)).collect();
    for (key, item) in gone.iter().filter_map(|key| kept.remove_entry(key)) {
        rescue(key.leaf_decor(), &item, orphans);
    }
    for (key, new) in fresh {
        match (kept.get_mut(key), new) {
            (Some(Item::Table(old)), Item::Table(new)) => update_table(old, new, orphans),
            (Some(Item::Table(old)), Item::Value(Value::InlineTable(new))) => {
                update_table(old, &new.clone().into_table(), orphans)
            }
            (Some(Item::ArrayOfTables(old)), Item::ArrayOfTables(new)) => {
                let name = |table: &Table| {
                    ["name", "match"].map(|key| table.get(key).and_then(Item::as_str).map(str::to_owned))
                };
                let mut earlier: Vec<Table> = std::mem::take(old).into_iter().collect();
                for table in new {
                    let known =
                        earlier.iter().position(|other| name(other) == name(table)).map(|at| earlier.remove(at));
                    let mut known = known.unwrap_or_else(|| table.clone());
                    update_table(&mut known, table, orphans);
                    old.push(known);
                }
                earlier.into_iter().for_each(|table| rescue(&Default::default(), &Item::Table(table), orphans));
            }
            (Some(Item::Value(old)), Item::Value(new)) if plain(old) == plain(new) => {}
            (Some(Item::Value(old)), Item::Value(new)) => {
                let decor = old.decor().clone();
                *old = new.clone();
                *old.decor_mut() = decor;
            }
            _ => _ = kept.insert(key, new.clone()),
        }
    }
}

/// A value without its spacing and comments.
fn plain(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(plain).collect(),
        Value::InlineTable(table) => {
            table.iter().flat_map(|(key, value)| [vec![key.to_owned()], plain(value)].concat()).collect()
        }
        Value::String(text) => vec![text.value().clone()],
        other => vec![other.clone().decorated("", "").to_string()],
    }
}

fn rescue(of_key: &toml_edit::Decor, item: &Item, orphans: &mut String) {
    let tables: Vec<&Table> = item.as_array_of_tables().into_iter().flatten().chain(item.as_table()).collect();
    let decors =
        [of_key].into_iter().chain(item.as_value().map(Value::decor)).chain(tables.iter().map(|table| table.decor()));
    let texts = decors.flat_map(|decor| [decor.prefix(), decor.suffix()]).filter_map(|text| text?.as_str());
    orphans
        .extend(texts.flat_map(str::lines).filter(|line| line.contains('#')).map(|line| format!("{}\n", line.trim())));
    for (key, inner) in tables.iter().flat_map(|table| table.iter().filter_map(|(key, _)| table.get_key_value(key))) {
        rescue(key.leaf_decor(), inner, orphans);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_stays_on_its_line() {
        assert_eq!(comment("a\r\n[rows]"), "# a\\r\\n[rows]\n");
    }

    #[test]
    fn comments_of_another_language_stay_and_get_no_twin() {
        let mut kept = "# Drop totals\n[rows]\na = 1\n".parse().unwrap();
        update(&mut kept, &"# 删除合计行\n[rows]\na = 2\n# 预期\n[expect]\nb = 3\n".parse().unwrap());
        assert_eq!(kept.to_string(), "# Drop totals\n[rows]\na = 2\n# 预期\n[expect]\nb = 3\n");
    }
}
