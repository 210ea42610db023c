use std::path::Path;

use serde_norway::{Mapping, Value};

use super::{Contract, Custom, OWN_PROPERTY, Others, Property, Table};
use crate::model::{ExpectedColumn, Family, Recipe, name_key};
use crate::recipe::{RecipeFile, comments};
use crate::report::Report;

pub fn text_of(mut file: RecipeFile, report: &Report, path: &Path) -> Result<String, String> {
    if file.steps.expect.columns.is_empty() {
        return Err(say!(odcs_no_columns).into());
    }
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = file_name.split('.').find(|part| !part.is_empty()).unwrap_or_default();
    let properties = file.steps.expect.columns.iter().map(|column| property(column, &file.steps, report)).collect();
    // What the standard's own keys say is not said again, so that there is one place to change it.
    let recipe = &mut file.steps;
    recipe.expect.key.clear();
    for column in &mut recipe.expect.columns {
        column.kind = column.kind.filter(|kind| *kind == Family::Text);
        column.values = Vec::new();
        column.unique = false;
    }
    for name in recipe.expect.columns.iter().map(|column| column.name.clone()).collect::<Vec<_>>() {
        recipe.edit_column(&name, |steps| steps.also.clear());
    }
    let own = comments::laid_out(&file, report).map_err(|error| error.to_string())?.to_string();
    let about = [("id", name), ("name", name), ("status", "draft"), ("version", "1.0.0")];
    let contract = Contract {
        api_version: "v3.2.0".into(),
        kind: "DataContract".into(),
        others: about.map(|(key, value)| (key.to_owned(), value.into())).into(),
        schema: vec![Table { name: name.into(), others: Others::new(), properties }],
        custom_properties: vec![Custom { property: OWN_PROPERTY.into(), value: own.into() }],
    };
    let contract = serde_norway::to_value(&contract).map_err(|error| error.to_string())?;
    Ok(super::yaml::lines_of(&contract).join("\n") + "\n")
}

fn property(column: &ExpectedColumn, recipe: &Recipe, report: &Report) -> Property {
    let is_named = |name: &String| name_key(name) == name_key(&column.name);
    let is_list = || {
        let mut columns = report.data.table().alignment.columns.iter();
        columns.any(|field| is_named(&field.name) && matches!(field.kind, crate::model::DataType::Array(_)))
    };
    let logical_type = match column.kind {
        Some(Family::WholeNumber) => "integer",
        Some(Family::Number) => "number",
        Some(Family::Date) => "date",
        Some(Family::Timestamp) => "timestamp",
        Some(Family::Boolean) => "boolean",
        Some(Family::Nested) if is_list() => "array",
        Some(Family::Nested) => "object",
        Some(Family::Text) | None => "string",
    };
    let under = |key: &str, text: &String| Value::Mapping(Mapping::from_iter([(key.into(), text.as_str().into())]));
    let other_names = recipe.column(&column.name).into_iter().flat_map(|steps| &steps.also);
    Property {
        name: column.name.clone(),
        logical_type: Some(logical_type.into()),
        required: column.min_filled_percent == 100,
        unique: column.unique,
        primary_key: recipe.expect.key.iter().any(is_named),
        synonyms: other_names.map(|name| under("synonym", name)).collect(),
        values: column.values.iter().map(|value| under("value", value)).collect(),
        ..Property::default()
    }
}
