//! One recipe from two that started alike. Each keeps what it changed.

use serde_json::Value;

use super::RecipeFile;

/// Lists that mean something only as a whole.
const WHOLE_LISTS: [&str; 3] = ["paths", "key", "pick"];

impl RecipeFile {
    /// This one with what `theirs` has changed since `start`. Where both changed one value, this one wins.
    pub fn with_changes_of(&self, theirs: &Self, start: Option<&Self>) -> Result<Self, String> {
        let start = start.map(as_tree).transpose()?;
        let both = merge("", start.as_ref(), Some(&as_tree(theirs)?), Some(&as_tree(self)?));
        Self::parse(&toml_edit::ser::to_string(&both).map_err(|error| error.to_string())?)
    }
}

fn as_tree(file: &RecipeFile) -> Result<Value, String> {
    let document = toml_edit::ser::to_document(file).map_err(|error| error.to_string())?;
    toml_edit::de::from_document(document).map_err(|error| error.to_string())
}

fn merge(key: &str, start: Option<&Value>, theirs: Option<&Value>, ours: Option<&Value>) -> Option<Value> {
    // A table or a list that was emptied is not written at all.
    let empty = theirs.or(ours).and_then(emptied);
    match (theirs.or(empty.as_ref()), ours.or(empty.as_ref())) {
        _ if key == "name" => ours.or(theirs).cloned(),
        _ if ours == start => theirs.cloned(),
        _ if theirs == start => ours.cloned(),
        (Some(Value::Object(their_table)), Some(Value::Object(our_table))) => {
            let merged = |key: &String| {
                let value =
                    merge(key, start.and_then(|start| start.get(key)), their_table.get(key), our_table.get(key));
                Some((key.clone(), value?))
            };
            Some(Value::Object(their_table.keys().chain(our_table.keys()).filter_map(merged).collect()))
        }
        (Some(Value::Array(their_list)), Some(Value::Array(our_list))) if !WHOLE_LISTS.contains(&key) => {
            let start = start.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
            let only_ours = our_list.iter().filter(|item| twin_in(their_list, item).is_none());
            let merged = |item| merge("", twin_in(start, item), twin_in(their_list, item), twin_in(our_list, item));
            Some(Value::Array(their_list.iter().chain(only_ours).filter_map(merged).collect()))
        }
        _ => ours.or(theirs).cloned(),
    }
}

fn emptied(value: &Value) -> Option<Value> {
    match value {
        Value::Object(_) => Some(Value::Object(Default::default())),
        Value::Array(_) => Some(Value::Array(Vec::new())),
        _ => None,
    }
}

/// A column is known by its name, and anything else by its value.
fn twin_in<'a>(list: &'a [Value], item: &Value) -> Option<&'a Value> {
    list.iter().find(|other| other.get("name").unwrap_or(other) == item.get("name").unwrap_or(item))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recipe(text: &str) -> RecipeFile {
        RecipeFile::parse(&format!("version = 1\n{text}")).unwrap()
    }

    #[test]
    fn each_side_keeps_what_it_added_and_what_it_took_out() {
        let start = recipe("rows.drop = ['totals', 'dashes']\n[[columns]]\nname = 'a'\nrequired = true");
        let theirs = recipe(
            "rows.drop = ['totals', 'dashes', 'labels']\nexpect.key = ['a']\n\
             [[columns]]\nname = 'a'\nrequired = true\ntype = 'int'",
        );
        let ours = recipe("rows.drop = ['totals', 'footers']\n[[columns]]\nname = 'a'\nalso = ['b']");
        let both = recipe(
            "rows.drop = ['totals', 'labels', 'footers']\nexpect.key = ['a']\n\
             [[columns]]\nname = 'a'\ntype = 'int'\nalso = ['b']",
        );
        assert_eq!(ours.with_changes_of(&theirs, Some(&start)).unwrap(), both);
    }
}
