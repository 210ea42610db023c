//! Why the table as meant cannot be made to fit the Delta table that it is to join.

use crate::dataset::is_refused_name;
use crate::model::{DataType, Field, words};
use crate::report::Report;

impl Report {
    pub fn why_not_appendable(&self) -> Option<String> {
        let destination = self.data.destination.as_ref()?;
        let path = &destination.path;
        if let Err(fault) = &destination.table {
            return Some(say!(unappendable_table_unread, path, fault));
        }
        let with_zone = |own: &Field| {
            if destination.needs_zone(own) { Field::new(&own.name, DataType::Timestamp) } else { own.clone() }
        };
        let columns: Vec<Field> = self.data.table().alignment.columns.iter().map(with_zone).collect();
        let append = destination.append(&columns);
        let refused = columns.iter().find(|column| destination.snapshot().is_none() && is_refused_name(&column.name));
        if let Some(column) = refused {
            Some(say!(unappendable_refused_name, name = column.name))
        } else if !append.new.is_empty() {
            let names = words::some_of(append.new.iter(), 4);
            Some(say!(unappendable_new_columns, path, names))
        } else if let Some(name) = append.required.first() {
            Some(say!(unappendable_required_column, path, name))
        } else {
            append.clashes.first().map(|(name, own, wanted)| say!(unappendable_type_clash, name, own, wanted, path))
        }
    }
}
