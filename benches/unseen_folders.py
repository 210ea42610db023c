"""The twenty folders of unseen.py. All of the data is made up."""

import json
from collections.abc import Callable
from pathlib import Path

import polars as pl
from unseen_parts import (
    CITIES,
    COUNTRIES,
    ISO,
    WORDS,
    Draw,
    Folder,
    Table,
    day,
    line,
    money,
    pieces,
    record,
    save,
    save_workbook,
    some_of,
    text,
)

Writer = Callable[[Path, Draw], None]
FOLDERS: list[Folder] = []


def folder(group: str, rows_per_mib: int, *tables: Table) -> Callable[[Writer], Writer]:
    """Register a function as the writer of the folder that has its name."""

    def register(write: Writer) -> Writer:
        FOLDERS.append(Folder(write.__name__, group, rows_per_mib, write, tables))
        return write

    return register


# The first set.


@folder("first", 11000, Table("*.csv", separator=";", encoding="latin-1", decimal_comma=True, date_format="%d.%m.%Y"))
def erp_ledger(out: Path, d: Draw) -> None:
    """One German ledger: Latin-1, semicolons, leading zeros, 1.234,56 with a trailing minus."""
    frame = pl.DataFrame(
        {
            "Belegnummer": d.ids(4900000000),
            "Buchungskreis": d.pick(["0001", "0010", "2000"]),
            "Buchungsdatum": d.dates("%d.%m.%Y"),
            "Sachkonto": d.codes("000047", 4),
            "Betrag": money(d.amounts(600), european=True) + d.pick(["", "-"]),
            "Währung": d.pick(["EUR", "CHF"]),
            "Menge": money(d.amounts(5), "{:.3f}", european=True),
            "Kostenstelle": d.swap(d.codes("K", 3), 0.2),
            "Ort": d.pick(CITIES),
            "Buchungstext": d.phrases(6),
        }
    )
    save(out / "Einzelposten_2024.csv", frame.write_csv(separator=";"), "latin-1", "\r\n")


@folder("first", 14000, Table("*/*.csv", skip=3, footer="End", date_format="%m/%d/%Y"))
def bank_statements(out: Path, d: Draw) -> None:
    """Twelve statements for each of twenty accounts: title lines, a footer, dollar signs."""
    frame = pl.DataFrame(
        {
            "Posting Date": d.dates("%m/%d/%Y"),
            "Reference": d.ids(70001000),
            "Description": d.pick(["POS ", "ACH ", "WIRE "]) + d.phrases(5).str.to_uppercase() + d.codes(" #", 4),
            "Amount": d.pick(["-", ""]) + money(d.amounts(120), "${:,.2f}"),
            "Balance": money(d.normal(52000, 9000), "${:,.2f}"),
            "Check No.": d.swap(d.ints(1000, 9999), 0.93),
        }
    )
    for number, piece in pieces(frame, 240):
        month, account = divmod(number, 20)
        title = f"Account statement\nAccount,****{4100 + account}\nCurrency,USD\n"
        footer = f"End of statement: {piece.height} transactions\n"
        save(out / f"account_{4100 + account}/2024-{month + 1:02}.csv", title + piece.write_csv() + footer)


@folder("first", 8600, Table("*.csv", late_surprise=True))
def shop_orders(out: Path, d: Draw) -> None:
    """One shop export: a byte order mark, notes of several lines, postcodes that gain letters near the end."""
    domestic = d.rows * 9 // 10
    frame = pl.DataFrame(
        {
            "Name": "#" + text(d.ids(1001)),
            "Email": d.codes("customer", 6) + "@example.com",
            "Created at": d.dates("%Y-%m-%d %H:%M:%S -0500"),
            "Financial Status": d.pick(["paid", "pending", "refunded"]),
            "Accepts Marketing": d.pick(["no", "yes"]),
            "Total": d.amounts(55),
            "Discount": d.pick(["0%", "10%", "12.5%"]),
            "Lineitem quantity": d.pick([1, 2, 3, 6]),
            "Lineitem name": d.phrases(4) + d.pick(["", ", XL", ' 15"']),
            "Shipping City": d.pick(CITIES),
            "Shipping Zip": pl.concat([d.codes("", 5)[:domestic], d.swap(d.codes("", 5), 0.02, "LS1 4AP")[domestic:]]),
            "Notes": d.swap(d.phrases(8) + "\n" + d.phrases(5), 0.9),
        }
    )
    save(out / "orders_export.csv", frame.write_csv(), "utf-8-sig")


@folder("first", 16000, Table("*.tsv", separator="\t", nulls=("NaN", "-9999")))
def plant_sensors(out: Path, d: Draw) -> None:
    """Three hundred daily files of readings; a firmware update adds a column."""
    frame = pl.DataFrame(
        {
            "timestamp": d.dates(ISO, 300),
            "device": d.codes("pump-", 2),
            "temp_c": d.swap(d.normal(61, 7), 0.01, "NaN"),
            "pressure_kpa": d.swap(d.normal(410, 25, 1), 0.005, "-9999"),
            "rpm": d.ints(1400, 1520),
            "vibration": d.normal(0, 0.02, 6),
            "ok": d.chance(0.98).cast(pl.Int8),
            "battery_v": d.normal(3.6, 0.1),
        }
    )
    for number, piece in pieces(frame, 300):
        columns = piece if number >= 200 else piece.drop("battery_v")
        save(out / f"readings_{day(number)}.tsv", columns.write_csv(separator="\t"))


@folder("first", 16000, Table("*.jsonl.gz", "jsonl"))
def service_logs(out: Path, d: Draw) -> None:
    """Two days of hourly gzipped JSON logs."""
    frame = pl.DataFrame(
        {
            "ts": d.dates(ISO, 2),
            "level": d.pick(["INFO", "DEBUG", "WARN", "ERROR"]),
            "trace_id": d.hexes(32),
            "message": d.phrases(8),
            "user_id": d.swap(d.ints(1, 900000), 0.3),
            "http": record(
                method=d.pick(["GET", "POST"]),
                path=d.codes("/api/items/", 5),
                status=d.pick([200, 204, 404, 500]),
                ms=d.amounts(40),
            ),
        }
    )
    for number, piece in pieces(frame, 48):
        save(out / f"api-{day(number // 24)}-{number % 24:02}.jsonl.gz", piece.write_ndjson())


@folder("first", 3200, Table("*.json", "jsonl"))
def mongo_customers(out: Path, d: Draw) -> None:
    """One collection in extended JSON: nested records, lists, keys that are often absent."""
    frame = pl.DataFrame(
        {
            "_id": record(**{"$oid": d.hexes(24)}),
            "createdAt": record(**{"$date": d.dates(ISO)}),
            "email": d.codes("user", 7) + "@example.org",
            "active": d.chance(0.8),
            "score": d.swap(d.normal(50, 15), 0.2),
            "address": record(city=d.pick(CITIES), zip=d.codes("", 5), country=d.pick(COUNTRIES)),
            "tags": some_of(d, d.pick(WORDS), d.pick(WORDS), d.pick(WORDS)),
            "referrer": d.swap(d.hexes(8), 0.85),
            "cart": some_of(d, *[record(sku=d.codes("S", 5), qty=d.ints(1, 6), price=d.amounts(20)) for _ in range(3)]),
        }
    )
    save(out / "customers.json", pl.Series([frame.write_ndjson()]).str.replace_all(r',"\w+":null', "").item())


@folder("first", 27000, Table("*/*.parquet", "parquet"))
def trips_lake(out: Path, d: Draw) -> None:
    """Parquet partitioned by day; the later files have one more column."""
    frame = pl.DataFrame(
        {
            "trip_id": d.ids(),
            "pickup_at": d.times(120).dt.cast_time_unit("us"),
            "zone": d.ints(1, 265).cast(pl.Int32),
            "passengers": d.swap(d.pick([1, 2, 3, 4]), 0.04),
            "km": d.amounts(4),
            "fare": d.amounts(16),
            "lat": d.normal(40.7, 0.1, 6),
            "lon": d.normal(-74, 0.1, 6),
            "payment": d.pick(["card", "cash", "app"]),
            "surcharge": d.pick([0.0, 2.5, 1.25]),
        }
    )
    for number, piece in pieces(frame, 120):
        columns = piece if number >= 80 else piece.drop("surcharge")
        columns.write_parquet(out / f"date={day(number)}/part-00000.snappy.parquet", compression="snappy", mkdir=True)
    save(out / "_SUCCESS", "")


@folder("first", 5600, Table("*.xlsx", "xlsx", skip=2))
def sales_workbook(out: Path, d: Draw) -> None:
    """A sheet for each quarter, with a title above the header and a total below the rows."""
    frame = pl.DataFrame(
        {
            "Invoice": d.ids(200000),
            "Date": d.times().dt.date(),
            "Branch": d.pick(CITIES),
            "Product": d.phrases(3),
            "Units": d.ints(1, 200),
            "Net": d.amounts(900),
            "Margin": d.swap(d.normal(0.3, 0.08, 4), 0.03),
        }
    )
    sheets = {}
    for number, piece in pieces(frame, 4):
        total = piece.select(
            Invoice=pl.lit("Total"), Date=None, Branch=None, Product=None, Units=pl.sum("Units"), Net=pl.sum("Net")
        )
        sheets[f"Q{number + 1}"] = [line("Sales by invoice"), line("Net of tax"), line(*piece.columns), piece, total]
    save_workbook(out / "Sales 2024.xlsx", sheets)


@folder("first", 10000, Table("*.txt", separator="|", nulls=("NULL",)))
def warehouse_stock(out: Path, d: Draw) -> None:
    """One spool of an old database: pipes, cells padded with spaces, dates like 05-JAN-24."""
    frame = pl.DataFrame(
        {
            "MOVE_ID": text(d.ids()).str.pad_start(10),
            "ITEM": d.codes("IT-", 6).str.pad_end(12),
            "DESCRIPTION": d.phrases(4).str.pad_end(36),
            "MOVED_ON": d.dates("%d-%b-%y").str.to_uppercase(),
            "QTY": text(d.ints(-200, 900)).str.pad_start(8),
            "UNIT_COST": money(d.amounts(14), "{:12.2f}"),
            "BIN": d.swap(d.codes("A", 3), 0.1, "NULL"),
            "HOLD": d.pick(["N", "Y"]),
        }
    )
    save(out / "STOCK_MOVES.txt", frame.write_csv(separator="|"))


@folder("first", 1500, Table("*.csv", nulls=("NA", "Refused")))
def wide_survey(out: Path, d: Draw) -> None:
    """Three waves of a survey with about 300 short columns."""
    answers = {f"Q{n // 5 + 1}_{n % 5 + 1}": d.swap(d.ints(1, 8), 0.12, "NA") for n in range(300)}
    frame = pl.DataFrame(
        {
            "respondent": d.uuids(),
            "started": d.dates("%-m/%-d/%Y %-H:%M"),
            "weight": d.normal(1, 0.2, 5),
            "age": d.swap(d.ints(18, 90), 0.05, "Refused"),
            **answers,
            "Anything else?": d.swap(d.phrases(15), 0.7),
        }
    )
    for number, piece in pieces(frame, 3):
        save(out / f"wave{number + 1}.csv", piece.write_csv(), newline="\r\n")


# The second set.


@folder("second", 6400, Table("*.csv", separator="\t", encoding="utf-16", skip=2, nulls=("--",)))
def ad_reports(out: Path, d: Draw) -> None:
    """Monthly reports that are named .csv but hold UTF-16 with tabs, percent and euro signs."""
    frame = pl.DataFrame(
        {
            "Day": d.dates("%b %-d, %Y"),
            "Campaign": d.pick(CITIES) + d.pick([" | Search", " | Display", " – Video"]),
            "Keyword ID": d.ids(31000000000),
            "Keyword": d.phrases(4),
            "Impr.": money(d.amounts(900), "{:,.0f}"),
            "Clicks": d.ints(0, 400),
            "CTR": d.swap(money(d.amounts(2), "{:.2f}%"), 0.1, "--"),
            "Cost": money(d.amounts(35), "€{:,.2f}"),
            "Quality score": d.swap(d.ints(1, 11), 0.3, "--"),
        }
    )
    for number, piece in pieces(frame, 12):
        title = f"Keyword report\nPeriod {number + 1} of 2024\n"
        save(out / f"Keyword report ({number + 1}).csv", title + piece.write_csv(separator="\t"), "utf-16")


@folder("second", 1800, Table("accounts.csv"), Table("contacts.csv"), Table("cases.csv"))
def crm_backup(out: Path, d: Draw) -> None:
    """Three unlike tables with every cell in quotes; one holds long e-mail bodies."""
    accounts, stamp = "001" + d.hexes(12), "%Y-%m-%d %H:%M:%S"
    owners = accounts.gather(d.ints(0, d.rows // 5))
    tables = {
        "accounts": {
            "Id": accounts,
            "Name": d.phrases(3) + d.pick([", Inc.", " GmbH", " & Co"]),
            "Country": d.pick(COUNTRIES),
            "AnnualRevenue": d.swap(d.amounts(2e6), 0.4),
        },
        "contacts": {
            "Id": "003" + d.hexes(12),
            "AccountId": owners,
            "Phone": d.codes("+44 7700 900", 3),
            "Email": d.codes("contact", 6) + "@example.net",
            "OptOut": d.chance(0.1),
            "Seen": d.dates(stamp),
        },
        "cases": {
            "Id": "500" + d.hexes(12),
            "AccountId": owners,
            "Number": text(d.ids()).str.zfill(8),
            "Opened": d.dates(stamp),
            "Status": d.pick(["Closed", "New", "On hold"]),
            "Body": "Hello,\n\n" + d.phrases(60) + ', see "' + d.phrases(4) + '".\n' + d.phrases(30),
        },
    }
    for name, columns in tables.items():
        frame = pl.DataFrame(columns).head(d.rows // 5 if name == "accounts" else d.rows)
        save(out / f"{name}.csv", frame.write_csv(quote_style="always"))


@folder("second", 63000, Table("*.csv.gz", header=False))
def exchange_ticks(out: Path, d: Draw) -> None:
    """One large gzip of numbers, with no header and times in epoch milliseconds."""
    frame = pl.DataFrame(
        {
            "id": d.ids(3100000000),
            "price": (d.normal(0, 1.5).cum_sum() + 43000).round(2),
            "quantity": d.amounts(300).round() / 100000,
            "time": d.times(7).dt.epoch("ms"),
            "maker": d.pick(["True", "False"]),
        }
    )
    save(out / "trades-2024-w01.csv.gz", frame.write_csv(include_header=False))


@folder("second", 2600, Table("*.json", "json"))
def ticket_pages(out: Path, d: Draw) -> None:
    """Four hundred pages saved from an API, each an indented JSON array."""
    frame = pl.DataFrame(
        {
            "id": d.ids(50000),
            "subject": d.phrases(7),
            "created_at": d.dates("%Y-%m-%dT%H:%M:%S+01:00"),
            "priority": d.swap(d.pick(["normal", "low", "high"]), 0.2),
            "public": d.chance(0.7),
            "requester": record(id=d.ints(1, 10**10), city=d.pick(CITIES)),
            "hours": d.amounts(3),
            "fields": some_of(d, *[record(id=d.ints(360, 380), value=d.swap(d.phrases(2), 0.3)) for _ in range(3)]),
        }
    )
    for number, piece in pieces(frame, 400):
        save(out / f"page_{number + 1}.json", json.dumps(piece.to_dicts(), indent=2))


@folder("second", 3000, Table("*.json", "json"))
def product_catalog(out: Path, d: Draw) -> None:
    """One JSON array on a single line, with prices as text and names in several scripts."""
    frame = pl.DataFrame(
        {
            "id": d.uuids(),
            "ean": d.codes("0", 12),
            "price": money(d.amounts(30), "{:.2f}"),
            "stock": d.ints(0, 500),
            "title": record(
                en=d.phrases(5), local=d.pick(["收纳盒 ", "Кабель ", "フィルター ", "Étagère "]) + d.codes("", 4)
            ),
            "html": '<p class="intro">' + d.phrases(25) + "</p>\n",
            "rating": d.swap(d.ints(10, 51) / 10, 0.35),
            "size_cm": some_of(d, d.amounts(20), d.amounts(12), d.amounts(5)),
            "updated": d.times().dt.epoch("s"),
        }
    )
    save(out / "products.json", frame.write_json())


@folder("second", 5000, Table("*/*/*.ndjson", "jsonl", late_surprise=True))
def app_events(out: Path, d: Draw) -> None:
    """Hourly folders of events; each release of the app sends other properties."""
    frame = pl.DataFrame(
        {
            "event_id": d.uuids(),
            "event": d.pick(["view", "tap", "search", "purchase"]),
            "sent_at": d.times(10).dt.epoch("ms"),
            "user": d.swap(d.codes("u", 6), 0.25),
            "device": record(os=d.pick(["Android", "iOS"]), version=d.pick(["14", "17.4", "17.4.1"])),
            "screen": d.pick(WORDS),
            "seconds": d.amounts(9),
            "query": d.swap(d.phrases(3), 0.8),
            "variant": d.ints(0, 4),
        }
    )
    for number, piece in pieces(frame, 240):
        sent = ["screen", "seconds", "query", "variant"][: 2 + number // 80]
        events = piece.select("event_id", "event", "sent_at", "user", "device", properties=pl.struct(sent))
        save(out / day(number // 24) / f"{number % 24:02}" / "events.ndjson", events.write_ndjson())


@folder("second", 24000, Table("*.parquet", "parquet"))
def claims_snapshot(out: Path, d: Draw) -> None:
    """One Zstandard Parquet file with decimals, lists, records and null words left over from a CSV."""
    pl.DataFrame(
        {
            "claim_id": d.uuids(),
            "policy": d.codes("P-", 8),
            "loss_date": d.times(1000).dt.date(),
            "filed_at": d.times(1000).dt.replace_time_zone("UTC"),
            "paid": d.amounts(1500).cast(pl.Decimal(14, 2)),
            "deductible": d.swap(d.pick([250, 500, 1000]), 0.1, "N/A"),
            "reopened": d.chance(0.03),
            "causes": some_of(d, d.codes("C", 2), d.codes("C", 2)),
            "note": d.swap(d.phrases(10), 0.5),
            "site": record(city=d.pick(CITIES), country=d.pick(COUNTRIES)),
        }
    ).write_parquet(out / "claims.parquet", compression="zstd", row_group_size=100_000)


@folder("second", 2400, Table("*.xlsx", "xlsx"))
def payroll_workbook(out: Path, d: Draw) -> None:
    """One long sheet of timesheets with a column for each day; some cells hold a word instead of hours."""
    frame = pl.DataFrame(
        {
            "Timesheet": text(d.ids()).str.zfill(7),
            "Staff no": d.codes("E", 4),
            "Site": d.pick(CITIES),
            "Entered": d.times(),
            "Rate": d.normal(24, 4),
            **{f"Day {n}": d.swap(d.ints(8, 41) / 4, 0.02, "sick") for n in range(1, 15)},
        }
    )
    save_workbook(out / "timesheets.xlsx", {"Hours": [line(*frame.columns), frame]})


@folder(
    "second",
    17000,
    Table("*/*.csv", separator=";", encoding="cp1252", footer="TOTAL", decimal_comma=True, date_format="%d/%m/%Y"),
)
def till_closings(out: Path, d: Draw) -> None:
    """Five hundred French till files: Windows-1252, euro signs, a total line, two orders of columns."""
    frame = pl.DataFrame(
        {
            "N° ticket": d.ids(100000),
            "Date": d.dates("%d/%m/%Y", 20),
            "Heure": d.dates("%Hh%M").shuffle(1),
            "Libellé": d.pick(["Café ", "Crème ", "Œufs ", "Pâté "]) + d.phrases(2),
            "Qté": d.pick([1, 2, 3, -1]),
            "Prix HT": money(d.amounts(6), "{:.2f}", european=True),
            "TVA": d.pick(["5,5 %", "20 %", "10 %"]),
            "Remise": d.swap(money(d.amounts(1), "{:.2f} €", european=True), 0.7),
            "Règlement": d.pick(["CB", "Espèces"]),
        }
    )
    for number, piece in pieces(frame, 500):
        date, shop = divmod(number, 25)
        columns = piece if shop < 20 else piece.select(pl.exclude("Qté"), "Qté")
        content = columns.write_csv(separator=";") + f"TOTAL;{piece.height} lignes\n"
        save(out / f"magasin_{shop + 1:02}/caisse_{day(date)}.csv", content, "cp1252", "\r\n")


@folder("second", 6300, Table("*.tsv", separator="\t", quote="", nulls=("\\N", "0000-00-00 00:00:00")))
def database_dump(out: Path, d: Draw) -> None:
    """One table dumped with tabs and no quoting: \\N for null, zero dates, JSON inside a cell."""
    frame = pl.DataFrame(
        {
            "session_id": d.ids(),
            "user_id": d.swap(d.ints(1, 400000), 0.3),
            "ip": d.addresses(),
            "started_at": d.dates("%Y-%m-%d %H:%M:%S"),
            "ended_at": d.swap(d.dates("%Y-%m-%d %H:%M:%S", 366), 0.06, "0000-00-00 00:00:00"),
            "url": "https://example.com/" + d.pick(WORDS) + d.codes("?ref=", 5),
            "bytes": d.ints(200, 5_000_000),
            "agent": "Mozilla/5.0 (" + d.pick(["Windows NT 10.0; x64", "X11; Linux"]) + d.codes(") Chrome/12", 1),
            "settings": d.swap(record(theme=d.pick(["light", "dark"]), page=d.ints(1, 40)).struct.json_encode(), 0.4),
        }
    )
    save(out / "sessions.tsv", frame.write_csv(separator="\t", quote_style="never", null_value="\\N"))
