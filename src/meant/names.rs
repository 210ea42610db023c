//! What a name says about a file before it is opened.

use crate::source::archive::Archive;
use crate::source::{Codec, sheets};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameSays {
    /// Left by a program, and never data: worth no remark.
    Marker,
    Foreign(ForeignKind),
    Archive(Archive),
    Workbook,
    /// A table, or a note: its content and its neighbours decide.
    MaybeNote,
    Table,
}

/// What a file is that holds no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForeignKind {
    LockFile,
    Note,
    Document,
    Pdf,
    Workbook,
    ZipOrWorkbook,
    OldWorkbook,
    Picture,
    Script,
    Settings,
    /// By its name, in a form such as rar.
    UnknownPacking,
    Xz,
    NestedArchive,
    WebPage,
    Xml,
    Binary,
    /// It stands for a file that lies in a cloud.
    Placeholder,
}

impl ForeignKind {
    /// Whether it may hold rows in a form that dryread does not read, whatever its name.
    pub fn may_hold_rows(self) -> bool {
        self.is_packed()
            || matches!(
                self,
                Self::Workbook
                    | Self::ZipOrWorkbook
                    | Self::OldWorkbook
                    | Self::NestedArchive
                    | Self::Xml
                    | Self::Binary
                    | Self::Placeholder
            )
    }

    /// Whether it is written for people or programs, and yet a table can be sent as one.
    pub fn may_show_table(self) -> bool {
        matches!(self, Self::Document | Self::Pdf | Self::WebPage | Self::Script | Self::Settings)
    }

    /// Whether some files of this kind are in a format that holds sheets.
    pub fn may_hold_sheets(self) -> bool {
        matches!(self, Self::WebPage | Self::Xml)
    }

    pub fn is_packed(self) -> bool {
        matches!(self, Self::UnknownPacking | Self::Xz)
    }
}

const MARKERS: [&str; 7] =
    ["_success", "_metadata", "_common_metadata", ".ds_store", "_started", "_committed", ".keep"];
const NOTES: [&str; 6] = ["readme", "license", "licence", "changelog", "notice", "copying"];

impl NameSays {
    pub fn of(name: &str) -> Self {
        // A large folder has little else.
        if name.ends_with(".csv") && name.starts_with(|first: char| first.is_ascii_alphanumeric()) {
            return Self::Table;
        }
        let name = name.to_lowercase();
        if let Some(archive) = Archive::of_name(&name) {
            return Self::Archive(archive);
        }
        let unpacked = name
            .rsplit_once('.')
            .filter(|(_, end)| Codec::of_suffix(end) != Codec::None)
            .map_or(&*name, |parts| parts.0);
        let (stem, suffix) = unpacked.rsplit_once('.').unwrap_or((unpacked, ""));
        let is_marker = MARKERS.iter().any(|marker| name.strip_prefix(marker).is_some_and(|rest| !rest.contains('.')));
        match suffix {
            _ if is_marker || name.starts_with("._") || name.starts_with(".git") => Self::Marker,
            "crc" | "swp" | "_copying_" if name.starts_with('.') || suffix == "_copying_" => Self::Marker,
            _ if name.starts_with("~$") || name.starts_with(".~lock") || suffix == "lock" => {
                Self::Foreign(ForeignKind::LockFile)
            }
            "csv" | "tsv" | "tab" | "psv" | "json" | "jsonl" | "ndjson" | "parquet" | "orc" | "avro" => Self::Table,
            _ if NOTES.contains(&stem) => Self::Foreign(ForeignKind::Note),
            "icloud" => Self::Foreign(ForeignKind::Placeholder),
            "xz" | "rar" => Self::Foreign(ForeignKind::UnknownPacking),
            _ if name.starts_with('.') && suffix != "txt" => Self::Marker,
            "md" | "rst" | "pdf" | "doc" | "docx" | "rtf" | "pptx" => Self::Foreign(ForeignKind::Document),
            "html" | "htm" | "mht" | "mhtml" => Self::Foreign(ForeignKind::WebPage),
            "numbers" => Self::Foreign(ForeignKind::Workbook),
            "png" | "jpg" | "jpeg" | "gif" | "svg" | "webp" | "bmp" | "ico" | "tif" | "tiff" | "heic" | "avif" => {
                Self::Foreign(ForeignKind::Picture)
            }
            "py" | "sql" | "sh" | "r" | "scala" | "ipynb" => Self::Foreign(ForeignKind::Script),
            "ini" | "yml" | "yaml" | "toml" | "avsc" => Self::Foreign(ForeignKind::Settings),
            "db" if stem == "thumbs" => Self::Foreign(ForeignKind::Settings),
            "xml" => Self::Foreign(ForeignKind::Xml),
            _ if sheets::is_ending(suffix) => Self::Workbook,
            _ => Self::MaybeNote,
        }
    }
}

/// Of the files that are not opened, those that are no text.
pub fn is_named_binary(name: &str) -> bool {
    const ENDINGS: &str =
        "pdf doc docx pptx xls xlsx xlsm xlsb ods dbf numbers png jpg jpeg gif webp bmp ico tif tiff heic avif db";
    name.rsplit_once('.').is_some_and(|(_, own)| ENDINGS.split(' ').any(|ending| own.eq_ignore_ascii_case(ending)))
}

/// Folders that hold the leftovers of programs rather than data.
pub fn is_scratch_folder(name: &str) -> bool {
    name.starts_with('.') || ["_temporary", "__MACOSX", "_spark_metadata", "_delta_log", "__pycache__"].contains(&name)
}

/// The codec of a file that starts with `head`. The bytes decide; the name only where a format has no magic.
pub fn codec_of(name: &str, head: &[u8]) -> Codec {
    let by_name = Codec::of_suffix(&name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase());
    match (head, by_name) {
        ([0x1F, 0x8B, 8, ..], _) => Codec::Gzip,
        ([b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, 0x41 | 0x72, ..], _) => Codec::Bzip2,
        ([0x28, 0xB5, 0x2F, 0xFD, ..], _) => Codec::Zstd,
        ([0x04, 0x22, 0x4D, 0x18, ..], _) => Codec::FramedLz4,
        ([0xFF, 6, 0, 0, b's', b'N', ..], _) => Codec::FramedSnappy,
        ([0x78, ..], Codec::Zlib) | ([0, ..], Codec::HadoopLz4 | Codec::HadoopSnappy) => by_name,
        _ => Codec::None,
    }
}

/// The pairs that the `key=value` folders of a relative path spell, from the outermost in.
pub fn folder_pairs(path: &str) -> impl Iterator<Item = (String, Option<String>)> {
    let folders = path.rsplit_once('/').map_or("", |(folders, _)| folders).split('/');
    let decoded = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
    let pairs = folders.filter_map(|name| name.split_once('=')).filter(|(key, _)| !key.is_empty());
    pairs.map(move |(key, value)| {
        (decoded(key), (!["", "__HIVE_DEFAULT_PARTITION__"].contains(&value)).then(|| decoded(value)))
    })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_table;

    #[test]
    fn notes_and_markers_are_no_data() {
        check_table(
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/README.txt", b"Hello, world\n"), ("d/_SUCCESS", b"")],
            &expect![[r#"
                id: int | name: string
                1 | Ann
                2 | Bo
            "#]],
        );
    }

    #[test]
    fn folders_give_columns() {
        check_table(
            &[("d/city=Oslo/a.csv", b"id,name\n3,Cy\n")],
            &expect![[r#"
            id: int | name: string | city: string
            3 | Cy | Oslo
        "#]],
        );
    }
}
