//! The design kit: theme, icons, rows, grid and alerts. It knows nothing of Spark.

pub mod blocks;
mod cell;
mod composing;
pub mod controls;
mod fonts;
mod grid;
mod icons;
mod list_row;
pub mod paint;
mod scrollbar;
pub mod theme;

pub use cell::CellView;
pub use composing::Composing;
pub use fonts::Font;
pub use grid::{Column, Grid, GridState};
pub use icons::Icon;
pub use list_row::ListRow;
pub use theme::{Tone, palette};
