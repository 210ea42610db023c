//! How one file is read into the table as it stands now, for a view of its lines.

use super::{Dataset, FilePlan, Items};
use crate::meant::{Aside, Steps, Text, series_of};
use crate::model::{Cells, Fault, ItemId};
use crate::scan::{MeantRows, ShapedRows};
use crate::work::Job;

impl Dataset {
    /// After the steps that cut it anew. `None` for a file that is no delimited text and no sheet.
    pub fn text_as_read(&self, item: ItemId) -> Option<&Text> {
        let in_table = self.table().file_of(item).and_then(|file| self.table().files[file].text.as_ref());
        in_table.or(self.items[item].text()).map(|text| &**text).filter(|text| text.json.is_none())
    }

    /// In the order of their lines, each with whether the recipe drops it.
    pub fn asides_of(&self, item: ItemId) -> impl Iterator<Item = (&Aside, bool)> {
        let file = self.table().file_of(item).map(|file| &self.table().files[file]);
        let dropped = file.into_iter().flat_map(|file| &file.steps.dropped_asides).map(|aside| (aside, true));
        let kept = file.into_iter().flat_map(|file| &file.facts).flat_map(|facts| &facts.asides);
        let mut all: Vec<_> = dropped.chain(kept.map(|aside| (aside, false))).collect();
        all.sort_by_key(|(aside, _)| aside.line);
        all.into_iter()
    }

    /// The files or sheets with its name but for numbers and months, itself among them.
    pub fn namesakes_of(&self, item: ItemId) -> Vec<ItemId> {
        let key = |item: ItemId| {
            let (name, is_sheet) = (self.own_name(item), self.items[item].input.is_sheet());
            (is_sheet, if is_sheet { name } else { series_of(&name) })
        };
        let own = key(item);
        self.items.keys().filter(|&other| key(other) == own).collect()
    }

    /// Those with its header. Where it has that alone, the header may be a wrong guess, and its name decides.
    pub fn files_like(&self, item: ItemId) -> Vec<ItemId> {
        let names = |item: ItemId| Some(&self.items[item].text()?.first_row);
        let alike: Vec<ItemId> = self.items.keys().filter(|&other| names(other) == names(item)).collect();
        if alike.len() > 1 && names(item).is_some() { alike } else { self.namesakes_of(item) }
    }
}

impl FilePlan {
    /// The lines of its first rows, before any step reshapes or filters them.
    pub fn first_written_lines(&self, items: &Items, most: usize, job: &Job) -> Result<Vec<u64>, Fault> {
        let steps = Steps {
            dropped_patterns: self.steps.dropped_patterns.clone(),
            conversions: vec![Default::default()],
            ..Steps::default()
        };
        let mut rows =
            ShapedRows::new(MeantRows::open(&items[self.item].input, &self.layout, None, None, job)?, &steps)?;
        let (mut lines, mut cells) = (Vec::new(), Cells::default());
        while lines.len() < most
            && let Some(place) = rows.next(&mut cells)?
        {
            lines.push(place.line);
        }
        Ok(lines)
    }
}
