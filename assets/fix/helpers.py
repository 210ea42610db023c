def col(name: str) -> Column:
    """The column of exactly this name, dots and all."""
    return F.col("`" + name.replace("`", "``") + "`")


def paths(*patterns: str) -> list[str]:
    return [f"{ROOT}/{pattern}" for pattern in patterns]


def strings(*names: str) -> StructType:
    return StructType([StructField(name, StringType()) for name in names])


def without_lines(frame: DataFrame, *lines: list[str]) -> DataFrame:
    """Drops titles, headers and empty rows. Each line is given by its filled cells."""
    cells = F.array(*(F.trim(col(name)) for name in frame.columns))
    filled = F.concat_ws("\x1f", F.filter(cells, lambda cell: cell != ""))
    return frame.where(~filled.isin("", *("\x1f".join(line) for line in lines)))


def unless_null(text: Column) -> Column:
    return F.when(~F.trim(text).isin("", *NULL_WORDS), F.trim(text))


def number(text: Column, point: str) -> Column:
    """Drops the marks between thousands."""
    return F.translate(F.regexp_replace(text, f"[^0-9{point}−-]", ""), f"{point}−", ".-")


def moment(text: Column, order: str) -> Column:
    """A date with its parts in this order, "dmy" or "mdy", or with its year first."""
    parts = "$3-$2-$1" if order == "dmy" else "$3-$1-$2"
    text = F.regexp_replace(F.trim(text), r"^(\d\d?)[./-](\d\d?)[./-](\d{4})", parts)
    text = F.regexp_replace(text, r"^(\d{4})[./](\d\d?)[./](\d\d?)", "$1-$2-$3")
    by_half_day = F.to_timestamp_ntz(F.upper(text), F.lit("yyyy-M-d h:mm[:ss[.SSSSSS]][ ]a"))
    return F.when(text.rlike("[AaPp][Mm]$"), by_half_day).otherwise(text.cast("timestamp_ntz"))


def folder_value(key: str) -> Column:
    """The value of the innermost key=value folder of this key, as text."""

    def decoded(text: Column) -> Column:
        return F.url_decode(F.regexp_replace(F.regexp_replace(text, r"%(?!\p{XDigit}{2})", "%25"), r"\+", "%2B"))

    value = F.regexp_extract(decoded(F.input_file_name()), f".*/{re.escape(key)}=([^/]*)/", 1)
    return F.when(~value.isin("", "__HIVE_DEFAULT_PARTITION__"), decoded(value))


def typed(frame: DataFrame) -> DataFrame:
    """All columns of the table, each of its type; those that these files lack are null."""
    cells = {name: col(name) if name in frame.columns else F.lit(None) for name in COLUMNS}
    return frame.select(*(cells[name].cast(kind).alias(name) for name, kind in COLUMNS.items()))
