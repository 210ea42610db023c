use std::collections::HashSet;

use serde_norway::Value;

use super::{Contract, OWN_PROPERTY, Others, Property, Table};
use crate::model::{ExpectedColumn, Family, RecipeStep, name_key, words};
use crate::recipe::RecipeFile;

/// The keys that ask something of the data, and that dryread does not check.
const UNCHECKED: [&str; 8] =
    ["quality", "logicalTypeOptions", "physicalType", "relationships", "properties", "items", "map", "slaProperties"];

/// `wanted` is the name of a table, which a contract with several needs.
pub fn parse(text: &str, wanted: Option<&str>) -> Result<RecipeFile, String> {
    super::aliases::check_size(text)?;
    let contract: Contract = serde_norway::from_str(text).map_err(|error| error.to_string())?;
    if contract.kind != "DataContract" || !contract.api_version.trim_start_matches('v').starts_with('3') {
        return Err(say!(odcs_no_contract).into());
    }
    let table = choose(&contract.schema, wanted)?;
    let own = contract.custom_properties.iter().find(|custom| custom.property == OWN_PROPERTY);
    let own = own.and_then(|custom| custom.value.as_str()).map(RecipeFile::parse).transpose();
    let mut file = own.map_err(|why| say!(odcs_in_property, property = OWN_PROPERTY, why))?.unwrap_or_default();

    let recipe = &mut file.steps;
    let mut unchecked: Vec<String> = unchecked_in(&contract.others).map(Into::into).collect();
    unchecked.extend(unchecked_in(&table.others).map(|key| say!(odcs_key_of_table, key)));
    let mut names: HashSet<String> = HashSet::new();
    if let Some(twice) = table.properties.iter().find(|property| !names.insert(name_key(&property.name))) {
        return Err(say!(recipe_named_twice, name = twice.name));
    }
    // The word `timestamp` came with version 3.1.
    let dates_may_have_times = contract.api_version.trim_start_matches('v').starts_with("3.0");
    let mut columns = Vec::new();
    for property in &table.properties {
        let known = recipe.expect.column(&property.name).cloned().unwrap_or_default();
        let mut column = expected(property, known)?;
        column.may_have_time |= dates_may_have_times && column.kind == Some(Family::Date);
        let synonyms = property.synonyms.iter().filter_map(|synonym| scalar(synonym, "synonym"));
        for other in property.physical_name.clone().into_iter().chain(synonyms) {
            // A catalogue may give two columns one synonym, and that must not merge them.
            if names.insert(name_key(&other)) {
                recipe.set(&RecipeStep::Merge { column: property.name.clone(), other }, true);
            }
        }
        let kind = property.logical_type.as_deref().filter(|kind| ["time", "vector"].contains(kind));
        let keys = unchecked_in(&property.others).chain(kind.map(|_| "logicalType"));
        unchecked.extend(keys.map(|key| say!(odcs_key_of_column, key, column = property.name)));
        columns.push(column);
    }
    let key = table.properties.iter().filter(|property| property.primary_key);
    recipe.expect.key = key.map(|property| property.name.clone()).collect();
    recipe.expect.columns = columns;
    recipe.expect.unchecked = unchecked;
    Ok(file)
}

fn choose<'a>(tables: &'a [Table], wanted: Option<&str>) -> Result<&'a Table, String> {
    let names = words::some_of(tables.iter().map(|table| &table.name), 8);
    let table = match (tables, wanted) {
        ([], _) => return Err(say!(odcs_no_table).into()),
        (_, Some(name)) => {
            tables.iter().find(|table| table.name == name).ok_or(say!(odcs_unknown_table, name, names))?
        }
        ([only], None) => only,
        (_, None) => return Err(say!(odcs_several_tables, names)),
    };
    if table.properties.is_empty() || table.properties.iter().any(|property| property.name.trim().is_empty()) {
        return Err(say!(odcs_no_properties, table = table.name));
    }
    Ok(table)
}

fn unchecked_in(others: &Others) -> impl Iterator<Item = &str> {
    others.keys().map(String::as_str).filter(|key| UNCHECKED.contains(key))
}

/// `known` has what the standard cannot say.
fn expected(property: &Property, known: ExpectedColumn) -> Result<ExpectedColumn, String> {
    let kind = match property.logical_type.as_deref() {
        Some("integer") => Some(Family::WholeNumber),
        Some("number") => Some(Family::Number),
        Some("date") => Some(Family::Date),
        Some("timestamp") => Some(Family::Timestamp),
        Some("boolean") => Some(Family::Boolean),
        Some("object" | "array" | "map") => Some(Family::Nested),
        // A string of the standard may be all digits.
        Some("string") => known.kind.filter(|kind| *kind == Family::Text),
        Some("time" | "vector") | None => None,
        Some(other) => return Err(say!(odcs_unknown_type, other, column = property.name)),
    };
    let loose_percent = if known.min_filled_percent == 100 { 0 } else { known.min_filled_percent };
    Ok(ExpectedColumn {
        name: property.name.clone(),
        kind,
        optional: known.optional && !property.required,
        min_filled_percent: if property.required || property.primary_key { 100 } else { loose_percent },
        values: property.values.iter().filter_map(|value| scalar(value, "value")).collect(),
        unique: property.unique,
        ..known
    })
}

/// An entry of a list, which holds its value under `key` or, as people often write it, is the value.
fn scalar(entry: &Value, key: &str) -> Option<String> {
    match entry.get(key).unwrap_or(entry) {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(flag) => Some(flag.to_string()),
        _ => None,
    }
}
