//! Writes a part as the least that is a workbook.

use std::io::{Cursor, Write};

use chrono::{NaiveDate, Timelike};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::folder::Part;
use crate::value::{Value, decimal};

const SCHEMAS: &str = "http://schemas.openxmlformats.org";

pub fn serial(date: NaiveDate) -> i64 {
    (date - NaiveDate::from_ymd_opt(1899, 12, 30).unwrap()).num_days()
}

fn cell(place: &str, value: &Value) -> String {
    let text = |text: &str| {
        let text = text.replace('&', "&amp;").replace('<', "&lt;");
        format!(r#"<c r="{place}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>"#)
    };
    let stored = |attribute: &str, value: String| format!(r#"<c r="{place}"{attribute}><v>{value}</v></c>"#);
    match value {
        Value::Null | Value::List(_) | Value::Object(_) => String::new(),
        Value::Text(value) => text(value),
        // A spreadsheet keeps only 15 digits of a number.
        Value::Number(digits, 0) if *digits >= 10i128.pow(15) => text(&digits.to_string()),
        Value::Number(digits, scale) => stored("", decimal(*digits, *scale)),
        Value::Bool(flag) => stored(r#" t="b""#, u8::from(*flag).to_string()),
        Value::Date(date) => stored(r#" s="1""#, serial(*date).to_string()),
        Value::Time(time) => {
            let days = serial(time.date()) as f64 + f64::from(time.num_seconds_from_midnight()) / 86_400.0;
            stored(r#" s="2""#, days.to_string())
        }
    }
}

pub fn bytes(part: &Part) -> Vec<u8> {
    let header: Vec<_> = part.names.iter().cloned().map(Value::Text).collect();
    let mut rows = String::new();
    for (row, number) in [&header].into_iter().chain(&part.rows).zip(1..) {
        let cells = part.layout.iter().zip('A'..).map(|(at, letter)| cell(&format!("{letter}{number}"), &row[*at]));
        rows += &format!(r#"<row r="{number}">{}</row>"#, cells.collect::<String>());
    }
    let main = format!(r#"xmlns="{SCHEMAS}/spreadsheetml/2006/main""#);
    let relations = format!("{SCHEMAS}/officeDocument/2006/relationships");
    let link = |kind: &str, to: &str| format!(r#"<Relationship Id="{kind}" Type="{relations}/{kind}" Target="{to}"/>"#);
    let links =
        |all: String| format!(r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{all}</Relationships>"#);
    let content = |name: &str, kind: &str| {
        let kind = format!("application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml");
        format!(r#"<Override PartName="/xl/{name}.xml" ContentType="{kind}"/>"#)
    };
    let types = [
        r#"<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>"#.into(),
        content("workbook", "sheet.main"),
        content("worksheets/sheet1", "worksheet"),
        content("styles", "styles"),
    ];
    let sheets = r#"<sheets><sheet name="Sheet1" sheetId="1" r:id="worksheet"/></sheets>"#;
    let styles = r#"<cellXfs count="3"><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="22"/></cellXfs>"#;
    let members = [
        (
            "[Content_Types].xml",
            format!(r#"<Types xmlns="{SCHEMAS}/package/2006/content-types">{}</Types>"#, types.concat()),
        ),
        ("_rels/.rels", links(link("officeDocument", "xl/workbook.xml"))),
        ("xl/workbook.xml", format!(r#"<workbook {main} xmlns:r="{relations}">{sheets}</workbook>"#)),
        (
            "xl/_rels/workbook.xml.rels",
            links(link("worksheet", "worksheets/sheet1.xml") + &link("styles", "styles.xml")),
        ),
        ("xl/styles.xml", format!("<styleSheet {main}>{styles}</styleSheet>")),
        ("xl/worksheets/sheet1.xml", format!("<worksheet {main}><sheetData>{rows}</sheetData></worksheet>")),
    ];
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in members {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        write!(archive, r#"<?xml version="1.0" encoding="UTF-8"?>{xml}"#).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
