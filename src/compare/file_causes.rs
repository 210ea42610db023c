//! What is to blame for a whole file: why Spark passes over it, leaves it packed, or cannot cut it.

use super::judge::Cause;
use crate::dataset::{Dataset, FilePlan, Landing, Role};
use crate::meant::{Form, JsonShape};
use crate::model::{Api, DataType, ItemId, NodeId};
use crate::scan::fastpath::Abridgement;
use crate::source::Codec;
use crate::spark::{Fate, InputFile};

impl Dataset {
    pub fn has_titles(&self, file: &FilePlan) -> bool {
        self.items[file.item].text().is_some_and(|text| text.titles > 0)
    }

    /// What keeps Spark from even cutting a file into its records and cells.
    pub fn file_cause(&self, file: &FilePlan) -> Option<Cause> {
        let layout = &file.layout;
        let multi_line = self.is_on("multiLine");
        let encoding = self.encodings.of_item(file.item).filter(|encoding| encoding.garbled > Some(0));
        if encoding.is_some_and(|encoding| layout.encoding.is_wide() || encoding.decodings().spark.width() > 1) {
            return Some(Cause::Encoding);
        }
        let has_several = file.facts.as_ref().is_some_and(|facts| facts.has_several_documents);
        let spans_lines = file.facts.as_ref().is_some_and(|facts| facts.seen_in_json.spans_lines);
        match &layout.form {
            Form::Delimited => (!self.is_cut_right(layout)).then_some(Cause::Delimiter),
            Form::Json(JsonShape::Wrapped(_)) => Some(Cause::JsonShape),
            Form::Json(shape) => if multi_line { has_several } else { *shape == JsonShape::Spread || spans_lines }
                .then_some(Cause::JsonShape),
            Form::Xml(_) => {
                let xml = self.items[file.item].xml.as_ref()?;
                (self.misses_row_tag(xml) || xml.outline.first_mend.is_some()).then_some(Cause::XmlShape)
            }
            Form::Stored(_) => None,
        }
    }

    /// Why Spark passes over a file that holds data; `None` if it fails before it could.
    pub fn why_unread(&self, node: NodeId) -> Option<Cause> {
        let nodes = &self.tree.nodes;
        let prediction = &self.spark.prediction;
        let mut upwards = std::iter::successors(Some(node), |&node| nodes[node].parent);
        let has_folder_columns =
            prediction.files.iter().take(1).chain(prediction.files.last()).any(|file| file.folder_values.is_some());
        let is_unlisted = prediction.fates.is_empty() && !prediction.not_checked.is_empty();
        match upwards.find_map(|node| prediction.fates.get(&nodes[node].entry.revision)) {
            Some(Fate::Hidden(_)) => Some(Cause::HiddenFile),
            Some(Fate::Skipped(_)) if has_folder_columns => Some(Cause::FolderLayout),
            Some(Fate::Skipped(_)) => Some(Cause::SkippedFolder),
            Some(Fate::Read | Fate::Empty) => None,
            None if prediction.error.is_some() || self.outage.is_some() || is_unlisted => None,
            Some(Fate::Filtered(_)) | None => Some(Cause::Filtered),
        }
    }

    /// Whether the call can give a stored column other values than the file's, although the types are equal.
    fn may_change_values(&self, file: &FilePlan) -> bool {
        let mut names = self.call.options.iter().chain(self.call.conf.iter()).map(|(name, _)| name.to_lowercase());
        let moves_old_dates = self.call.api == Api::Orc || names.any(|name| name.contains("rebasemode"));

        let mut kinds = file.facts.iter().flat_map(|facts| &facts.kinds).flat_map(|kinds| kinds.iter());
        // A sound file has no old date in an unnamed calendar.
        let is_sound = matches!(self.items[file.item].abridgement(), Abridgement::Sound);
        self.is_on("positionalFieldMatching") || (moves_old_dates && !is_sound && kinds.any(DataType::holds_dates))
    }

    /// Whether each column of a file that stores its schema arrives with its own type. Both readings then take its
    /// values from one decoder, and there is nothing to compare. Nor is there if Spark fails on the file.
    pub(super) fn needs_no_comparison(&self, file: &FilePlan, listed: &InputFile) -> bool {
        let has_all_rows = self.spark.file_fault(&listed.input.entry).is_none();
        self.headers.group_of(file.item).is_some()
            && (self.keeps_stored_values(file, self.call.schema.is_some()) || !has_all_rows)
    }

    /// Whether each column that Spark reads of such a file has the file's own values.
    pub(super) fn keeps_stored_values(&self, file: &FilePlan, may_drop_columns: bool) -> bool {
        let Some(group) = self.headers.group_of(file.item) else { return false };
        let is_in_place = |landing: &Landing| match landing {
            Landing::InPlace(_) | Landing::Missing => true,
            Landing::Dropped(_) => may_drop_columns,
            Landing::Near(..) | Landing::Moved(..) | Landing::Uncut(_) | Landing::Retyped(..) => false,
        };
        self.headers.groups[group].landings.iter().all(is_in_place)
            && !self.spark.prediction.file_schemas.is_empty()
            && !self.may_change_values(file)
    }

    /// Whether Spark takes the raw bytes of a packed file, or unpacks one that is not packed so.
    pub fn is_left_packed(&self, item: ItemId, listed: &InputFile) -> bool {
        let item = &self.items[item];
        match (&item.input.member, &item.role) {
            _ if self.call.api == Api::BinaryFile => false,
            (None, Role::Archive) => !self.spark.prediction.opens_archives,
            (Some(_), _) => !self.spark.prediction.opens_archives || item.input.codec != Codec::None,
            (None, Role::Foreign(what)) => what.is_packed(),
            (None, _) => item.survey.is_some() && !item.input.codec.unpacks_like(listed.input.codec),
        }
    }

    pub(super) fn is_hidden_member(&self, item: ItemId) -> bool {
        let Some(member) = &self.items[item].input.member else { return false };
        !self
            .spark
            .prediction
            .segments
            .iter()
            .any(|segment| segment.span.input.member.as_ref().is_some_and(|read| read.name == member.name))
    }
}
