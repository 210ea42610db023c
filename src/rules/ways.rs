//! What dryread itself can do about a finding. The window has a button for each, and the command line a sentence.

use super::Rule;
use crate::dataset::Dataset;
use crate::model::{ItemId, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Script,
    Copy,
    Suggestions,
    Letter,
    /// Overrule a guess about the file.
    Guess,
    /// Take the first line of this file for its header.
    TakeForHeader(ItemId),
    /// Say how its dates or numbers are written.
    Spelling,
    LeaveOut,
    /// The same for what may hold rows and is not read, which can be a sheet or a member of an archive.
    LeaveOutUnread,
    Call,
    Plan,
    Compare,
    /// Show the file in the file manager.
    Reveal,
}

impl Way {
    /// Whether it can help with this folder at all.
    pub(super) fn is_open(self, data: &Dataset) -> bool {
        match self {
            Self::Script | Self::Copy => !data.meant.files.is_empty(),
            Self::Suggestions => !data.suggestions.is_empty(),
            _ => true,
        }
    }
}

impl Rule {
    /// The remedy, and the commands of these ways.
    pub fn fix(&self, ways: &[Way]) -> String {
        let has = |way| ways.contains(&way);
        let command = |way: &Way| match way {
            Way::Suggestions => Some(say!(way_command_suggestions)),
            Way::Script if !has(Way::Suggestions) => Some(say!(way_command_script)),
            Way::Copy if !has(Way::Script) => Some(say!(way_command_copy)),
            Way::Letter => Some(say!(way_command_letter)),
            Way::Guess => Some(say!(way_command_guess)),
            Way::Spelling => Some(say!(way_command_spelling)),
            Way::LeaveOut => Some(say!(way_command_leave_out)),
            Way::Script
            | Way::Copy
            | Way::TakeForHeader(_)
            | Way::LeaveOutUnread
            | Way::Call
            | Way::Plan
            | Way::Compare
            | Way::Reveal => None,
        };
        words::paragraph([self.remedy.text()].into_iter().chain(ways.iter().filter_map(command)))
    }
}
