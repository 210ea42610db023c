//! The arguments of PySpark's reading methods, the same in 3.5 and 4. They are fewer than the options, and their
//! letter case counts.

use crate::model::words;

const CSV: &str = "path schema sep encoding quote escape comment header inferSchema ignoreLeadingWhiteSpace \
    ignoreTrailingWhiteSpace nullValue nanValue positiveInf negativeInf dateFormat timestampFormat maxColumns \
    maxCharsPerColumn maxMalformedLogPerPartition mode columnNameOfCorruptRecord multiLine charToEscapeQuoteEscaping \
    samplingRatio enforceSchema emptyValue locale lineSep pathGlobFilter recursiveFileLookup modifiedBefore \
    modifiedAfter unescapedQuoteHandling";
const JSON: &str = "path schema primitivesAsString prefersDecimal allowComments allowUnquotedFieldNames \
    allowSingleQuotes allowNumericLeadingZero allowBackslashEscapingAnyCharacter mode columnNameOfCorruptRecord \
    dateFormat timestampFormat multiLine allowUnquotedControlChars lineSep samplingRatio dropFieldIfAllNull encoding \
    locale pathGlobFilter recursiveFileLookup modifiedBefore modifiedAfter allowNonNumericNumbers";
const XML: &str = "path rowTag schema excludeAttribute attributePrefix valueTag ignoreSurroundingSpaces \
    rowValidationXSDPath ignoreNamespace wildcardColName encoding inferSchema nullValue dateFormat timestampFormat \
    mode columnNameOfCorruptRecord multiLine samplingRatio locale";
const TEXT: &str = "paths wholetext lineSep pathGlobFilter recursiveFileLookup modifiedBefore modifiedAfter";
const ORC: &str = "path mergeSchema pathGlobFilter recursiveFileLookup modifiedBefore modifiedAfter";
const PARQUET: &str =
    "mergeSchema pathGlobFilter recursiveFileLookup modifiedBefore modifiedAfter datetimeRebaseMode int96RebaseMode";

/// In their order; none for a method that takes any number of paths.
pub fn positional(method: &str) -> Vec<&'static str> {
    let names = match method {
        "csv" => CSV,
        "json" => JSON,
        "text" => TEXT,
        "orc" => ORC,
        "xml" => XML,
        "load" => "path format schema",
        _ => "",
    };
    names.split_whitespace().collect()
}

/// Why this keyword does not do in PySpark what it seems to.
pub fn objection(method: &str, keyword: &str) -> Option<String> {
    let (known, outcome) = match method {
        "load" | "textFile" => return None,
        "parquet" => (PARQUET.split_whitespace().collect(), say!(code_keyword_ignored, method, keyword)),
        _ => (positional(method), say!(code_keyword_refused, method, keyword)),
    };
    let meant = words::nearest(keyword, known.iter().copied());
    let advice = meant.map_or_else(|| say!(code_use_option, keyword), |name| say!(code_write_keyword, name));
    (!known.contains(&keyword)).then(|| words::statements([outcome, advice]))
}
