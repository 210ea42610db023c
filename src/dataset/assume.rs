use super::{Dataset, Items, Role};
use crate::model::{Api, DatabricksReader};
use crate::source::Codec;

/// The format of most of the folder's bytes. Until a file has been looked at, its name stands in.
pub fn assume_api(items: &Items) -> Api {
    let mut bytes = [0u64; Api::ALL.len()];
    for item in items {
        let api = match item.role {
            Role::Table(format) => format.api(),
            Role::Unknown | Role::Unreadable(_) | Role::Stale(_) => by_name(item.input.entry.name()),
            _ => continue,
        };
        bytes[api as usize] += item.input.subject(u64::MAX).cost;
    }
    // Of equal counts the last wins, so the list is turned round to let CSV win.
    Api::ALL.into_iter().rev().max_by_key(|api| bytes[*api as usize]).unwrap_or_default()
}

fn by_name(name: &str) -> Api {
    let name = name.to_ascii_lowercase();
    match name.rsplit('.').find(|suffix| Codec::of_suffix(suffix) == Codec::None) {
        Some("json" | "jsonl" | "ndjson") => Api::Json,
        Some("parquet") => Api::Parquet,
        Some("orc") => Api::Orc,
        Some("avro") => Api::Avro,
        _ => Api::Csv,
    }
}

impl Dataset {
    /// Gives the call the options that bring it nearest to what the documentation of Databricks says of its reader.
    pub fn take_defaults_of_databricks(&mut self) {
        let call = &mut self.call;
        let is_auto_loader = call.databricks == Some(DatabricksReader::CloudFiles);
        if !is_auto_loader {
            call.databricks = Some(DatabricksReader::ReadFiles);
        }
        let given = call.options.get(if is_auto_loader { "cloudFiles.inferColumnTypes" } else { "inferColumnTypes" });
        let infers_types = given.map_or(!is_auto_loader, |value| value.eq_ignore_ascii_case("true"));
        let folders = || self.tree.nodes.iter().filter(|node| node.is_wanted && node.entry.is_folder());
        // Apache Spark enters all folders only if it gives up the columns of key=value folders.
        let needs_recursion = folders().next().is_some() && folders().all(|node| !node.entry.name().contains('='));
        let is_inferred = call.schema.is_none();
        let defaults = [
            ("recursiveFileLookup", needs_recursion),
            ("header", call.api == Api::Csv && is_inferred),
            ("inferSchema", call.api == Api::Csv && is_inferred && infers_types),
            ("primitivesAsString", call.api == Api::Json && is_inferred && !infers_types),
            ("mergeSchema", matches!(call.api, Api::Parquet | Api::Orc) && is_inferred),
        ];
        for (name, _) in defaults.into_iter().filter(|(_, is_on)| *is_on) {
            if call.options.get(name).is_none() {
                call.options.set(name, "true");
            }
        }
    }
}
