//! Which files of a folder belong to its Delta table.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Role, Staleness, TableFormat, Tree};
use crate::model::{Api, DeltaProblem, Fault, ReadCall};
use crate::source::{Disk, Input, Lens, paths};
use crate::spark::delta::{self, Snapshot};
use crate::work::Memo;

pub enum DeltaLog {
    Pending,
    /// Its files are then read as any Parquet, and some may be stale.
    Unreadable(Fault),
    /// The same for a call that asks for the table, and so gets no rows.
    Refused(Fault),
    Read {
        snapshot: Arc<Snapshot>,
        /// By the absolute path of each file that counts.
        lenses: HashMap<PathBuf, Lens>,
    },
}

impl Tree {
    /// A call for another format reads a table's folder as any other.
    pub fn follow_delta_log(&mut self, call: &ReadCall, assumes_api: bool, disk: &mut Disk, memo: &mut Memo) {
        let holds_all = |folder: &str| {
            let place = disk.locate(folder);
            self.nodes.iter().filter(|node| node.is_wanted).all(|node| node.entry.location().path.starts_with(&place))
        };
        let folder = match (&self.managed_tables[..], &self.root) {
            (_, Some(root)) if call.api == Api::Delta => root,
            _ if call.api == Api::Delta => {
                return self.delta = Some(DeltaLog::Refused(Fault::corrupt(DeltaProblem::NotOneFolder)));
            }
            ([(TableFormat::Delta, folder)], _) if (assumes_api || call.api == Api::Parquet) && holds_all(folder) => {
                folder
            }
            _ => return,
        };
        self.delta = Some(match delta::ask_table(folder, call, disk, memo) {
            None => DeltaLog::Pending,
            Some(Err(fault)) if call.api == Api::Delta => DeltaLog::Refused(fault),
            Some(Err(fault)) => DeltaLog::Unreadable(fault),
            Some(Ok(table)) => {
                let lens_of = |input: &Input| Some((input.entry.location().path, input.lens()?.clone()));
                DeltaLog::Read { lenses: table.files.iter().filter_map(lens_of).collect(), snapshot: table.snapshot }
            }
        });
    }

    pub fn snapshot(&self) -> Option<&Snapshot> {
        if let Some(DeltaLog::Read { snapshot, .. }) = &self.delta { Some(snapshot) } else { None }
    }

    /// Whether the one path is the folder of a Delta table that can be read.
    pub fn is_delta_table(&self, call: &ReadCall) -> bool {
        let is_root = |(_, folder): &(TableFormat, String)| {
            call.paths.len() == 1 && self.root.as_ref() == Some(folder) && !crate::spark::is_pattern(&call.paths[0])
        };
        self.snapshot().is_some() && self.managed_tables.iter().all(is_root)
    }

    /// The managed tables whose logs were not followed, so that some of their files may be stale.
    pub fn unread_logs(&self) -> &[(TableFormat, String)] {
        if self.snapshot().is_some() { &[] } else { &self.managed_tables }
    }

    pub fn delta_fault(&self) -> Option<&Fault> {
        if let Some(DeltaLog::Unreadable(fault) | DeltaLog::Refused(fault)) = &self.delta { Some(fault) } else { None }
    }

    /// The file as the log has it read. The error is its role, if it gives no rows.
    pub(super) fn as_logged(&self, input: Input) -> Result<Input, Role> {
        match &self.delta {
            None | Some(DeltaLog::Unreadable(_)) => Ok(input),
            Some(DeltaLog::Refused(_)) => Err(Role::Marker),
            Some(DeltaLog::Pending) => Err(Role::Unknown),
            Some(DeltaLog::Read { lenses, .. }) => match lenses.get(&input.entry.location().path) {
                Some(lens) => Ok(input.with_lens(lens.clone())),
                None if is_kept_by_delta(self.short(&input.entry.path)) => Err(Role::Marker),
                None => Err(Role::Stale(Staleness::NotInDeltaLog)),
            },
        }
    }
}

/// Such as the log, the changes, and the deletion vectors.
fn is_kept_by_delta(path: &str) -> bool {
    let is_hidden = |name: &str| name.starts_with(['_', '.']) && !name.contains('=') && name != "..";
    path.split('/').any(is_hidden) || paths::name(path).starts_with("deletion_vector_")
}
