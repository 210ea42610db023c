//! Which groups of a Parquet file are variants. Arrow reads them as plain structs.

use std::collections::HashSet;
use std::sync::Arc;

use arrow::datatypes::{DataType as Arrow, Field, FieldRef, Fields};
use parquet::basic::LogicalType;
use parquet::schema::types::Type;

use crate::model::DataType;

const MARK: &str = "variant";

/// The number of each leaf that is the `metadata` of a group which is annotated as a variant.
pub fn metadata_leaves(root: &Type) -> HashSet<usize> {
    fn visit(group: &Type, next_leaf: &mut usize, found: &mut HashSet<usize>) {
        let is_variant = matches!(group.get_basic_info().logical_type_ref(), Some(LogicalType::Variant { .. }));
        for part in group.get_fields() {
            if part.is_group() {
                visit(part, next_leaf, found);
            } else {
                found.extend((is_variant && part.name() == "metadata").then_some(*next_leaf));
                *next_leaf += 1;
            }
        }
    }
    let mut found = HashSet::new();
    visit(root, &mut 0, &mut found);
    found
}

/// The fields, with a mark on each struct that holds one of these leaves.
pub fn marked_fields(fields: &Fields, leaves: &HashSet<usize>) -> Vec<FieldRef> {
    let mut next_leaf = 0;
    fields.iter().map(|field| marked(field, leaves, &mut next_leaf)).collect()
}

fn marked(field: &FieldRef, leaves: &HashSet<usize>, next_leaf: &mut usize) -> FieldRef {
    let mut own = field.as_ref().clone();
    let kind = match field.data_type() {
        Arrow::List(element) => Arrow::List(marked(element, leaves, next_leaf)),
        Arrow::Map(entries, sorted) => Arrow::Map(marked(entries, leaves, next_leaf), *sorted),
        Arrow::Struct(parts) => {
            let mut all = Vec::new();
            for part in parts {
                if !part.data_type().is_nested() && leaves.contains(next_leaf) {
                    own.metadata_mut().insert(MARK.into(), String::new());
                }
                all.push(marked(part, leaves, next_leaf));
            }
            Arrow::Struct(all.into())
        }
        leaf => {
            *next_leaf += 1;
            leaf.clone()
        }
    };
    Arc::new(own.with_data_type(kind))
}

pub fn is_marked(field: &Field) -> bool {
    field.metadata().contains_key(MARK)
}

/// Whether a group with no annotation, as Spark 4.0 writes it, can be read as a variant.
pub fn has_layout(stored: &DataType) -> bool {
    let DataType::Struct(parts) = stored else { return false };
    let is_known = |name: &str| ["metadata", "value", "typed_value"].contains(&name);
    parts.len() > 1 && parts.iter().any(|part| part.name == "metadata") && parts.iter().all(|part| is_known(&part.name))
}
