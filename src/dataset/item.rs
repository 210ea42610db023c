//! Something that may hold data: a file, a member of an archive, or a sheet.

use std::sync::Arc;

use typed_index_collections::TiVec;

use super::Staleness;
use crate::meant::{ForeignKind, Format, Steps, Text};
use crate::model::{Api, Fault, Hashed, ItemId, NodeId, Overrule};
use crate::scan::fastpath::{Abridgement, Cutting, Survey};
use crate::source::{Abridged, Input, List, Shortcut, paths};

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// Not looked at yet.
    Unknown,
    /// Holds rows in this format.
    Table(Format),
    /// Lines of prose, or a single column under a name that promises no table.
    Note,
    Empty,
    Marker,
    Foreign(ForeignKind),
    /// Its members are items of their own.
    Archive,
    /// Its sheets are items of their own.
    Workbook,
    /// A sheet that is hidden, or does not hold the folder's table.
    OtherSheet,
    /// It holds another of the folder's tables than the one that the user picked.
    OtherTable,
    /// A part that the log of Databricks in its folder does not count.
    Stale(Staleness),
    /// The user left it out.
    Excluded,
    Unreadable(Fault),
}

impl Role {
    pub fn is_table_for(&self, api: Api) -> bool {
        matches!(self, Self::Table(format) if format.api() == api.of_files())
    }
}

pub type Items = TiVec<ItemId, Item>;

/// A file, or a member of an archive.
pub struct Item {
    pub node: NodeId,
    /// With the codec that its bytes show.
    pub input: Input,
    pub role: Role,
    pub survey: Option<Arc<Survey>>,
    /// For XML that holds rows of the table.
    pub xml: Option<Arc<super::XmlFile>>,
    pub overrule: Hashed<Overrule>,
    /// The headers by which overrides find it.
    pub overruled_as: Vec<String>,
}

impl Item {
    pub fn text(&self) -> Option<&Hashed<Text>> {
        self.survey.as_ref()?.probe.text()
    }

    pub fn is_hidden_sheet(&self) -> bool {
        self.input.sheet().is_some_and(|sheet| sheet.is_hidden)
    }

    /// Where its file lies, however the path was typed.
    pub fn place(&self) -> String {
        paths::normalise(&self.input.entry.location().path.to_string_lossy())
    }

    pub fn abridgement(&self) -> &Abridgement {
        self.survey.as_ref().map_or(&Abridgement::None, |survey| &survey.abridgement)
    }

    /// What can stand in for Spark's pass over `input`, which is this file as Spark opens it.
    pub fn shortcut(&self, input: &Input, api: Api) -> Shortcut {
        let is_table = api.reads_table();
        let is_same = input.codec.unpacks_like(self.input.codec) && input.member.is_none() && is_table;
        let is_its_format = self
            .text()
            .map_or(self.role.is_table_for(api), |text| api == if text.json.is_some() { Api::Json } else { Api::Csv });
        match self.abridgement() {
            _ if self.role == Role::Unknown => Shortcut::Pending,
            _ if let Role::Unreadable(fault) = &self.role
                && fault.problem.remote().is_some() =>
            {
                Shortcut::Refused(fault.clone())
            }
            _ if !is_same => Shortcut::None,
            Abridgement::Refused(fault) if matches!(api, Api::Csv | Api::Json) => Shortcut::Refused(fault.clone()),
            _ if !is_its_format => Shortcut::None,
            Abridgement::Unfinished => Shortcut::Pending,
            Abridgement::Abridged { lines, suits_spark: true, .. } => Shortcut::Abridged(lines.clone()),
            Abridgement::Lookalike(lookalike) => {
                Shortcut::Lookalike(lookalike.model.name, lookalike.model.abridged.clone())
            }
            Abridgement::Abridged { .. } | Abridgement::Stretches => Shortcut::Stretches,
            Abridgement::Sound => Shortcut::Sound,
            Abridgement::None | Abridgement::Refused(_) => Shortcut::None,
        }
    }

    pub fn cutting(&self) -> Option<Arc<Cutting>> {
        if let Abridgement::Abridged { cutting, .. } = self.abridgement() { cutting.clone() } else { None }
    }

    /// What to read for its rows under these steps.
    pub fn input_under(&self, steps: &Steps) -> Input {
        let unwraps = |list: &List| steps.reshaped.as_ref().is_some_and(|reshaped| reshaped.list == list.path);
        match self.wrapped_list().filter(|(_, list)| unwraps(list)) {
            Some((lines, _)) => Arc::new(Abridged { is_paged: true, ..Abridged::clone(lines) }).stand_in(&self.input),
            None => self.input.clone(),
        }
    }

    /// For a JSON file whose one row as meant holds a long list.
    pub fn wrapped_list(&self) -> Option<(&Arc<Abridged>, &List)> {
        let Abridgement::Abridged { lines, .. } = self.abridgement() else { return None };
        Some((lines, lines.list.as_deref().filter(|list| !list.are_rows_as_meant)?))
    }

    /// Whether a pass over its rows may read several stretches at once.
    pub fn allows_stretches(&self) -> bool {
        self.input.is_seekable()
            && matches!(self.abridgement(), Abridgement::Abridged { .. } | Abridgement::Stretches | Abridgement::Sound)
    }
}
