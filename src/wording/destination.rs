//! Why the table as meant cannot be made to fit the Delta table that it is to join.

use crate::dataset::is_refused_name;
use crate::model::{DataType, Field, words};
use crate::report::Report;

impl Report {
    pub fn why_not_appendable(&self) -> Option<String> {
        let destination = self.data.destination.as_ref()?;
        let path = &destination.path;
        if let Err(fault) = &destination.table {
            return Some(format!("the rows cannot be made to fit {path}: {fault}"));
        }
        let with_zone = |own: &Field| {
            if destination.needs_zone(own) { Field::new(&own.name, DataType::Timestamp) } else { own.clone() }
        };
        let columns: Vec<Field> = self.data.table().alignment.columns.iter().map(with_zone).collect();
        let append = destination.append(&columns);
        let refused = columns.iter().find(|column| destination.snapshot().is_none() && is_refused_name(&column.name));
        if let Some(column) = refused {
            Some(format!("Delta refuses the name “{}”. Give the column another in a recipe", column.name))
        } else if !append.new.is_empty() {
            let names = words::some_of(append.new.iter(), 4);
            Some(format!(
                "{path} has no column for {names}. In a recipe, give it one of the table's names or leave it out"
            ))
        } else if let Some(name) = append.required.first() {
            Some(format!("{path} needs a value in {name}, and the files have no such column"))
        } else {
            append
                .clashes
                .first()
                .map(|(name, own, wanted)| format!("{name} is {own}, and cannot become the {wanted} that {path} has"))
        }
    }
}
