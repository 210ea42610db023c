//! The objects inside the JSON output. Their keys are promised, so they never come from the core's own types.

use serde::Serialize;

#[derive(Serialize)]
pub struct ColumnJson<'a> {
    pub name: &'a str,
    #[serde(rename = "type")]
    pub kind: String,
}

#[derive(Serialize)]
pub struct ErrorJson<'a> {
    pub stage: &'a str,
    pub condition: Option<&'a str>,
    pub message: String,
    pub file: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BalanceJson {
    pub in_files: u64,
    pub lost: u64,
    pub invented: u64,
    pub in_spark: u64,
    pub damaged: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FindingJson<'a> {
    pub rule: &'a str,
    pub severity: &'a str,
    pub title: &'a str,
    pub files: Vec<&'a str>,
    pub rows: u64,
    pub message: String,
    pub fix: String,
    pub evidence: Vec<EvidenceJson<'a>>,
    /// Only for a finding about a cluster.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ran_on_spark: Option<bool>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EvidenceJson<'a> {
    pub file: String,
    pub line: u64,
    pub in_file: Option<&'a [Option<String>]>,
    pub in_spark: Option<&'a [Option<String>]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EntryJson<'a> {
    pub path: &'a str,
    pub folder: bool,
    pub status: &'a str,
    pub reason: Option<String>,
    pub size: u64,
    pub codec: Option<&'a str>,
    pub encoding: Option<&'a str>,
    pub gives_header: bool,
    pub rows_in_file: Option<u64>,
    pub rows_in_spark: Option<u64>,
    pub markers: Vec<MarkerJson>,
}

#[derive(Serialize)]
pub struct MarkerJson {
    pub label: String,
    pub detail: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EncodingJson<'a> {
    pub path: String,
    pub encoding: &'a str,
    pub known_from: String,
    pub unsure: bool,
    pub spark_reads_as: &'a str,
    pub garbled_lines: Option<u64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GroupJson<'a> {
    pub files: Vec<String>,
    pub rows: Option<u64>,
    pub header: Option<&'a [String]>,
    pub gives_header: bool,
    pub cells: Vec<LandingJson<'a>>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LandingJson<'a> {
    pub state: &'a str,
    pub position: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spelled: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read_as: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stored_as: Option<String>,
}

#[derive(Serialize)]
pub struct PartitionJson<'a> {
    pub splits: Vec<SplitJson<'a>>,
    pub rows: Option<u64>,
}

#[derive(Serialize)]
pub struct SplitJson<'a> {
    pub file: &'a str,
    pub start: u64,
    pub length: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PathJson<'a> {
    pub path: String,
    pub resolved: Option<String>,
    pub storage: Option<&'a str>,
    pub driver_sees: Option<bool>,
    pub executors_see: Option<bool>,
    pub why: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ShippedJson<'a> {
    pub flag: &'a str,
    pub path: String,
    pub name: Option<String>,
    pub bytes: Option<u64>,
    pub unpacked: bool,
    pub on_classpath: bool,
    pub on_driver: Option<String>,
    pub on_executor: Option<String>,
}

#[derive(Serialize)]
pub struct SuggestionJson {
    pub kind: &'static str,
    pub title: String,
    pub evidence: String,
    pub effect: String,
    pub files: Vec<String>,
    pub taken: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TableJson<'a> {
    pub name: &'a str,
    pub files: Vec<String>,
    pub columns: Vec<ColumnJson<'a>>,
    pub row_count: Option<u64>,
}

#[derive(Serialize)]
pub struct QuestionJson {
    pub kind: &'static str,
    pub text: String,
    pub files: Vec<String>,
    pub answers: [AnswerJson; 2],
}

#[derive(Serialize)]
pub struct AnswerJson {
    pub label: String,
    pub outcome: String,
    pub overrides: Vec<String>,
    pub used: bool,
}
