use super::{Items, Role};
use crate::model::Api;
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
