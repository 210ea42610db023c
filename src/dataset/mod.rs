//! The facts of all files, combined. Whatever is not known yet is asked of the memo and left open, so the same
//! code gives the first rough picture and the final one.

mod assume;
mod encodings;
mod headers;
mod inventory;
mod meant_table;
mod spark_table;
mod tree;

pub use assume::assume_api;
pub use encodings::{EncodingGroup, Encodings, FileEncoding};
pub use headers::{HeaderGroup, Headers, Landing};
pub use inventory::{Item, Role, take_inventory};
pub use meant_table::{MeantFile, MeantTable};
pub use spark_table::SparkTable;
pub use tree::Tree;
