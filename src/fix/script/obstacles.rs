//! What keeps Spark from reading a file as meant, whatever options it is given.

use std::collections::HashSet;

use super::{has_exact_fractions, needs_decoding};
use crate::compare::Cause;
use crate::dataset::steps::{fill_down, title_column};
use crate::dataset::{FilePlan, XmlFile, form_of};
use crate::fix::Refusal;
use crate::meant::{BROKEN_COLUMN, Form, JsonShape, Measure, NameSays};
use crate::model::{Api, CallProblem, Encoding, ItemId, Problem, words};
use crate::report::Report;
use crate::source::Codec;
use crate::spark;
use crate::text::Charset;

pub fn check(report: &Report) -> Result<(), Refusal> {
    if report.data.tree.snapshot().is_some() {
        return Err(Refusal::NeedsCopy(say!(script_needless_for_delta).into()));
    }
    for step in &report.data.recipe.steps {
        let needs_lines = [fill_down::STEP.name, title_column::STEP.name].contains(&step.kind.as_str());
        let is_in_reach = report.data.call.api == Api::Csv || (report.data.call.api == Api::Json && !needs_lines);
        if !is_in_reach || form_of(&step.kind).is_none_or(|(_, form)| form.in_spark.is_empty()) {
            return Err(Refusal::NeedsCopy(say!(script_cannot_take_step, step = step.kind)));
        }
    }
    let durations = report.data.table().mixed_durations();
    let coarser: HashSet<ItemId> = durations.iter().flat_map(|mixed| &mixed.coarser).map(|(item, _)| *item).collect();
    let has_twins = has_twins(report.data.table().files.iter());
    let described = |file: &FilePlan| {
        let of_units = || coarser.contains(&file.item).then_some(say!(script_obstacle_duration_unit));
        let obstacle = of_place(report, file).or_else(|| of_content(report, file, has_twins)).or_else(of_units)?;
        Some(say!(with_remark, text = report.data.name_of(file.item), remark = obstacle))
    };
    let out_of_reach: Vec<String> = report.data.table().files.iter().filter_map(described).collect();
    if out_of_reach.is_empty() {
        return Ok(());
    }
    Err(Refusal::NeedsCopy(say!(script_cannot_read, files = words::some_of(out_of_reach.iter(), 8))))
}

/// Whether two names in these files differ only in case.
fn has_twins<'a>(files: impl Iterator<Item = &'a FilePlan>) -> bool {
    let keys = files.flat_map(|file| &file.facts).flat_map(|facts| &facts.keys);
    let names: HashSet<&String> = keys.flat_map(|keys| keys.spellings.keys()).collect();
    names.iter().map(|name| name.to_lowercase()).collect::<HashSet<_>>().len() < names.len()
}

fn of_place(report: &Report, file: &FilePlan) -> Option<&'static str> {
    let data = &report.data;
    let item = &report.data.items[file.item];
    let input = &item.input;
    let name = item.input.entry.name();
    let faults = [
        data.spark.file_fault(&input.entry).map(|fault| &fault.problem),
        data.spark.error().filter(|error| error.file.as_ref() == Some(&input.entry.path)).map(|error| &*error.problem),
    ];
    let fails_for = |test: fn(&Problem) -> bool| faults.iter().flatten().any(|problem| test(problem.cause()));
    let by_ending = Codec::of_suffix(name.rsplit('.').next().unwrap_or_default());
    let is_hidden = |name: &str| spark::is_hidden_name(name) && !name.contains('=');
    Some(match () {
        () if input.is_sheet() => say!(script_obstacle_sheet),
        () if file.layout.marked.iter().any(|(_, is_data)| *is_data) => say!(script_obstacle_marked_lines),
        () if input.member.is_some() => say!(script_obstacle_archive),
        () if spark::is_hidden_name(name) || data.tree.nodes[item.node].path_below_root().split('/').any(is_hidden) => {
            say!(script_obstacle_hidden_name)
        }
        () if item.xml.is_none() && matches!(NameSays::of(name), NameSays::Foreign(_)) => {
            say!(script_obstacle_foreign_name)
        }
        () if spark::is_on_local_disk(&data.call) && name.contains(':') => say!(script_obstacle_colon),
        () if data.call.api == Api::Orc
            && report.differences.causes.get(&Cause::Calendar).is_some_and(|harm| harm.nodes.contains(&item.node)) =>
        {
            say!(script_obstacle_old_dates)
        }
        () if fails_for(Problem::is_stale_checksum) => say!(script_obstacle_checksum),
        () if input.codec != by_ending || fails_for(Problem::is_missing_codec) => say!(script_obstacle_packed),
        () if data.spark.error().is_some_and(|error| *error.problem == CallProblem::TimeTypeIsOff.into()) => {
            say!(script_obstacle_time_type)
        }
        () if fails_for(|cause| matches!(cause, Problem::Refusal(why) if why.is_about_storage_of_column())) => {
            say!(script_obstacle_types)
        }
        () => return None,
    })
}

/// Whether the script can read it as lines of text, and cut those itself.
pub fn is_plain_json(file: &FilePlan) -> bool {
    file.facts.as_ref().is_some_and(|facts| {
        facts.fields.iter().all(|tree| tree.fields.is_none() && tree.element.is_none())
            && !file.layout.encoding.is_wide()
            && facts.keys.iter().all(|keys| !keys.spellings.contains_key(BROKEN_COLUMN))
    })
}

fn rounds_fractions(report: &Report) -> bool {
    !report.data.call.version.behaviours().json_keeps_source_text
}

fn of_xml(report: &Report, file: &FilePlan, xml: &XmlFile, has_twins: bool) -> Option<&'static str> {
    let data = &report.data;
    let is_old_parser = spark::options::cuts_xml_rows(&data.call);
    Some(match () {
        () if xml.outline.first_mend.is_some() => say!(script_obstacle_malformed_xml),
        () if data.garbles_xml(xml) || (is_old_parser && xml.outline.encoding != Encoding::UTF_8) => {
            say!(script_obstacle_xml_encoding)
        }
        () if data.row_tag() != Some(&xml.form.row_tag) => say!(script_obstacle_other_row_tag),
        () if is_old_parser && xml.form.naming.drops_prefixes => {
            say!(script_obstacle_prefixed_row_tag)
        }
        () if file.facts.as_ref()?.rows == 0 => say!(script_obstacle_no_xml_rows),
        () if has_twins => say!(script_obstacle_merged_twins),
        () if file
            .facts
            .iter()
            .flat_map(|facts| &facts.fields)
            .any(|own| own.fields.is_some() || own.element.is_some()) =>
        {
            say!(script_obstacle_nested_xml)
        }
        () => return None,
    })
}

/// `has_json_twins` says whether any two keys of the table differ only in case.
fn of_content(report: &Report, file: &FilePlan, has_json_twins: bool) -> Option<&'static str> {
    let layout = &file.layout;
    let facts = file.facts.as_ref()?;
    if let Some(xml) = &report.data.items[file.item].xml {
        return of_xml(report, file, xml, has_json_twins);
    }
    let has_charset =
        report.data.encodings.of_item(file.item).is_none_or(|file| Charset::named(file.java_name()).is_some());
    let is_read_whole =
        matches!(layout.form, Form::Json(JsonShape::Spread | JsonShape::Wrapped(_))) || layout.encoding.is_wide();
    let is_mostly_utf8 = report.data.items[file.item]
        .text()
        .is_some_and(|text| matches!(text.guess.basis, crate::meant::encoding::Basis::MostlyValid(_)));
    let is_decoded = needs_decoding(&report.data, layout.encoding);
    let is_json = matches!(layout.form, Form::Json(_));
    Some(match () {
        () if matches!(layout.encoding, Encoding::Mixed(..)) => say!(script_obstacle_two_encodings),
        () if is_decoded && (layout.encoding == Encoding::ISO_2022_JP || !layout.dialect.delimiter.is_ascii()) => {
            say!(script_obstacle_encoding_setting)
        }
        () if is_json && !is_plain_json(file) && (is_decoded || has_json_twins) => {
            say!(script_obstacle_json_setting)
        }
        () if layout.form.is_typed() && has_twins([file].into_iter()) => {
            say!(script_obstacle_twins_setting)
        }
        () if is_json && !is_plain_json(file) && rounds_fractions(report) && has_exact_fractions(&report.data) => {
            say!(script_obstacle_rounding)
        }
        () if facts.seen_in_json.spans_lines => say!(script_obstacle_record_spans_lines),
        () if is_mostly_utf8 => say!(script_obstacle_invalid_bytes),
        () if !has_charset => say!(script_obstacle_unknown_charset),
        () if (is_read_whole && facts.has_several_documents) || facts.seen_in_json.shares_lines => {
            say!(script_obstacle_several_documents)
        }
        () if facts.seen_in_json.has_idle_backslash => say!(script_obstacle_idle_backslash),
        // Spark accepts one at the start of each line.
        () if facts.seen_in_json.has_late_mark && (is_read_whole || facts.seen_in_json.has_array) => {
            say!(script_obstacle_late_mark)
        }
        () if facts.seen.stray_quote.is_some() => say!(script_obstacle_stray_quote),
        () if facts.seen.has_joined_formula => say!(script_obstacle_formula),
        () if facts.seen.reordering_header.is_some() => say!(script_obstacle_column_order),
        () if facts.seen.has_mixed_line_ends && (facts.seen.has_line_breaks || layout.encoding.is_wide()) => {
            say!(script_obstacle_line_ends)
        }
        () if layout.dialect.fixed.as_ref().is_some_and(|fixed| fixed.measure != Measure::Characters) => {
            say!(script_obstacle_widths)
        }
        () if layout.dialect.is_aligned && layout.dialect.fixed.is_none() => say!(script_obstacle_aligned),
        () if layout.dialect.escapes_bare_cells => say!(script_obstacle_bare_escapes),
        () if layout.dialect.backslash_escapes && layout.dialect.quote == Some(b'\'') => {
            say!(script_obstacle_escaped_single_quotes)
        }
        () if report.data.items[file.item].text().is_some_and(|text| !text.sections.is_empty()) => {
            say!(script_obstacle_several_tables)
        }
        () if layout.dialect.is_wrapped => say!(script_obstacle_wrapped_lines),
        () if layout.form.is_typed()
            && file.steps.conversions.iter().any(|steps| {
                !steps.tidy.is_empty()
                    || !steps.null_words.is_empty()
                    || steps.date_format.is_some()
                    || steps.decimal_comma.is_some()
            }) =>
        {
            say!(script_obstacle_typed_values)
        }
        () => return None,
    })
}
