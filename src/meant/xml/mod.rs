//! XML as meant. One pass gives the outline of a file, which shows its row tag. The rows are then read as lines of JSON.

mod as_json;
mod entities;
mod events;
mod outline;
mod row_tag;

pub use as_json::{XmlForm, XmlNaming, as_json};
pub use events::Mend;
pub use outline::{Element, Outline};
pub use row_tag::choose_row_tags;
