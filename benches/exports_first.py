#!/usr/bin/env python3
"""Twelve ordinary exports, each from another source, designed without sight of dryread. Arguments as for shapes.py."""

from __future__ import annotations

import json
import uuid
from datetime import datetime, timedelta

import shapes
from shapes import INFER, Shape, options, rng, words

FIRST = [
    "Anna",
    "Ben",
    "Carla",
    "David",
    "Elif",
    "Farid",
    "Grace",
    "Hiro",
    "Ines",
    "James",
    "Kate",
    "Liam",
    "Maria",
    "Noah",
    "Priya",
    "Sam",
    "Tom",
    "Wei",
    "José",
    "Zoë",
]
LAST = [
    "Adams",
    "Baker",
    "Chen",
    "Diaz",
    "Evans",
    "Fischer",
    "Gupta",
    "Hill",
    "Ito",
    "Jones",
    "Khan",
    "Lopez",
    "Moore",
    "Novak",
    "O'Neil",
    "Park",
    "Müller",
]
TOWNS = ["Ashford", "Brook Haven", "Cedar Falls", "Dunmore", "East Linden", "Fairview", "Glen Oak", "Port Ellis"]
FIRMS = [
    "Alderon",
    "Bluefern",
    "Corvane",
    "Dalewick",
    "Elmstone",
    "Foxmere",
    "Graniteway",
    "Harborlyn",
    "Ironleaf",
    "Junipero",
]
GOODS = ["Desk lamp", "Office chair", "Copy paper A4", "USB-C cable 2 m", "Notebook, ruled", "Stapler", "Whiteboard"]
COUNTRIES = ["US", "US", "US", "GB", "DE", "FR", "CA", "IN", "BR", "JP", "AU", "NL"]
BASE62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
START = datetime(2023, 1, 1)


def chance(share: float) -> bool:
    return rng.random() < share


def pick(choices: str) -> str:
    return rng.choice(choices.split("|"))


def maybe(value: str, share_missing: float, null: str = "") -> str:
    return null if chance(share_missing) else value


def moment() -> datetime:
    return START + timedelta(seconds=rng.uniform(0, 700 * 86400))


def tick(number: int, step_s: float) -> datetime:
    """A time that rises with the row number, with jitter."""
    return START + timedelta(seconds=(number + rng.random()) * step_s)


def iso_millis(at: datetime) -> str:
    return at.isoformat(timespec="milliseconds")


def amount() -> float:
    return round(rng.lognormvariate(3.6, 1.1), 2)


def guid() -> str:
    return str(uuid.UUID(int=rng.getrandbits(128), version=4))


def hex_id(digits: int) -> str:
    return f"{rng.getrandbits(4 * digits):0{digits}x}"


def person() -> str:
    return f"{rng.choice(FIRST)} {rng.choice(LAST)}"


def email() -> str:
    return f"{rng.choice(FIRST[:18])}.{rng.choice(LAST[:14])}{rng.randint(1, 999)}@example.com".lower()


def firm() -> str:
    return rng.choice(FIRMS) + pick(" Ltd| Group| Systems|, Inc.| & Sons| Logistics")


def quote(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def csv_line(cells: list[str]) -> str:
    """Quotes only the cells that need it."""
    return ",".join(quote(cell) if "," in cell or '"' in cell else cell for cell in cells)


def json_line(record: dict[str, object]) -> str:
    return json.dumps(record, separators=(",", ":"), ensure_ascii=False)


def postgres(number: int) -> str:
    # COPY ... CSV HEADER: t and f, offsets as +00, fractions without trailing zeros, arrays in braces.
    def stamp(at: datetime) -> str:
        return f"{at:%Y-%m-%d %H:%M:%S.%f}".rstrip("0").rstrip(".") + "+00"

    created = tick(number, 600)
    seen = maybe(stamp(created + timedelta(days=rng.uniform(0, 90))), 0.2)
    tags = "{" + ",".join(rng.sample(["beta", "newsletter", "partner", "vip"], rng.choice([0, 0, 1, 1, 2]))) + "}"
    who = [str(number + 1), guid(), email(), person(), rng.choice(COUNTRIES), pick("free|free|team|business")]
    state = [pick("t|t|t|f"), f"{amount():.2f}", maybe(str(rng.randint(1, number + 1)), 0.8), tags]
    return csv_line([*who, *state, stamp(created), seen])


def mysql(number: int) -> str:
    # SELECT ... INTO OUTFILE: tabs, no header, no quotes, \N for null.
    placed = tick(number, 240)
    shipped = maybe(f"{placed + timedelta(hours=rng.uniform(4, 90)):%Y-%m-%d %H:%M:%S}", 0.15, r"\N")
    keys = [str(5_000_000 + number), str(rng.randint(1, 400_000)), f"SKU-{rng.randint(1, 20_000):05}"]
    sale = [str(rng.randint(1, 6)), f"{amount():.2f}", maybe(pick("SPRING10|WELCOME|FREESHIP"), 0.8, r"\N")]
    state = [pick("0|0|0|1"), pick("complete|complete|processing|refunded"), f"{placed:%Y-%m-%d %H:%M:%S}", shipped]
    return "\t".join([*keys, *sale, *state, maybe(words(rng.randint(2, 9)), 0.85, r"\N")])


def redshift(number: int) -> str:
    # UNLOAD ... HEADER of a fact table: pipes, integer keys, decimals at full scale, nothing for null.
    at, units, price = moment(), rng.randint(1, 24), amount()
    net, discount = units * price, rng.choice([0, 0, 0, 0.05, 0.1, 0.25])
    keys = [str(9_000_000_000 + number), f"{at:%Y%m%d}", *(str(rng.randint(1, top)) for top in (900, 60_000, 3 << 20))]
    money = [f"{value:.4f}" for value in (price, net * discount, net * (1 - discount), net * 0.08, net * 0.61)]
    loaded = f"{at + timedelta(days=1):%Y-%m-%d} 02:15:07"
    rest = [pick("USD|USD|EUR|GBP"), pick("STORE|WEB|APP"), pick("N|N|N|N|Y"), f"{at:%Y-%m-%d}", loaded]
    return "|".join([*keys, maybe(str(rng.randint(1, 300)), 0.7), str(units), *money, *rest])


def salesforce(number: int) -> str:
    # Data Loader: every cell in quotes, 18-character ids, many empty fields.
    def record_id(prefix: str) -> str:
        return f"{prefix}5g00000{''.join(rng.choices(BASE62, k=5))}AA{rng.choice('BCDEF')}"

    created, company = tick(number, 1800), firm()
    stage, odds = rng.choice([("Prospecting", 10), ("Proposal/Price Quote", 75), ("Closed Won", 100), ("Lost", 0)])
    ids = [record_id("006"), record_id("001"), record_id("005"), f"{company} - {pick('Renewal|New|Upsell')}"]
    closing = created + timedelta(days=rng.randint(10, 180))
    deal = [stage, maybe(f"{rng.randint(5, 2000) * 50}.0", 0.1), f"{odds}.0", f"{closing:%Y-%m-%d}"]
    flags = [str(odds in (0, 100)).lower(), str(odds == 100).lower(), maybe(pick("Web|Trade Show|Referral"), 0.3)]
    contact = [maybe(email(), 0.2), maybe(f"({rng.randint(201, 989)}) 555-01{rng.randint(0, 99):02}", 0.4)]
    notes = [maybe(words(3), 0.7), maybe(f"{words(5).capitalize()}, {words(rng.randint(3, 18))}.", 0.6)]
    stamps = [f"{at:%Y-%m-%dT%H:%M:%S}.000Z" for at in (created, closing)]
    return ",".join(map(quote, [*ids, *deal, *flags, *contact, *notes, maybe(record_id("701"), 0.8), *stamps]))


def bank(number: int) -> str:
    # A US bank's download: month first, debit and credit apart, padded descriptions, CRLF.
    day, credit = tick(number, 500), chance(0.15)
    payee = f"{rng.choice(FIRMS)} #{rng.randint(1, 9999):04}".upper()
    kind = pick("ACH_CREDIT|DEPOSIT") if credit else pick("DEBIT_CARD|DEBIT_CARD|DEBIT_CARD|ACH_DEBIT|CHECK|FEE")
    dates = [f"{at:%m/%d/%Y}" for at in (day, day + timedelta(days=rng.randint(0, 3)))]
    text = quote(f"{payee:<22} {rng.choice(TOWNS).upper():<13} {pick('CA|NY|TX|OH|WA')}")
    money = ["", f"{amount() * 6:.2f}"] if credit else [f"{amount():.2f}", ""]
    check = str(rng.randint(1001, 9999)) if kind == "CHECK" else ""
    rest = [f"{rng.gauss(9000, 4000):.2f}", check, f"{day:%y%j}{rng.randrange(10**10):010}"]
    return ",".join([f"XXXXXX{pick('4821|0937|7715')}", *dates, text, kind, *money, *rest]) + "\r"


def sensor(number: int) -> str:
    # A weather gateway: forty stations report each minute, with fixed decimals and NaN for a failed reading.
    at = START + timedelta(minutes=number // 40)
    air = [f"{rng.gauss(8, 7):.2f}", f"{rng.uniform(25, 100):.1f}", f"{rng.gauss(1013, 8):.2f}"]
    wind = [f"{rng.weibullvariate(4, 2):.2f}", str(rng.randrange(360))]
    rain = f"{rng.expovariate(3) if chance(0.08) else 0:.1f}"
    health = [f"{rng.gauss(3.6, 0.08):.3f}", str(rng.randint(-112, -55)), "0" if chance(0.98) else pick("1|4")]
    readings = ["NaN"] * 3 if chance(0.004) else air
    return ",".join([f"{at:%Y/%m/%d %H:%M:%S}", f"WS-{number % 40:03}", *readings, *wind, rain, *health])


def service_log(number: int) -> str:
    # Structured logs from a log shipper: mostly requests, some jobs, now and then a stack trace.
    service = pick("checkout|catalog|search|accounts")
    line: dict[str, object] = {"@timestamp": iso_millis(tick(number, 0.05)) + "Z", "level": "info", "service": service}
    line |= {"host": f"{service}-{rng.randint(1, 6)}.example.com", "trace_id": hex_id(32)}
    if chance(0.85):
        path = f"/api/v2/{pick('orders|items|users')}/{rng.randint(1, 999_999)}"
        status = rng.choices([200, 201, 304, 404, 500], [80, 8, 7, 4, 1])[0]
        http = {"method": pick("GET|GET|GET|POST|PUT"), "path": path, "status": status, "bytes": rng.randint(0, 90_000)}
        line |= {"message": "request completed", "http": http, "duration_ms": amount()}
        line["user_id"] = rng.randint(1, 800_000) if chance(0.7) else None
        if status == 500:
            frames = "".join(f"\n\tat com.example.{service}.Api.call(Api.java:{rng.randint(9, 400)})" for _ in range(8))
            line |= {"level": "error", "error": {"type": "TimeoutException", "stack": "timed out" + frames}}
    else:
        line |= {"message": f'job "{pick("reindex|mail|cleanup")}" finished', "attempt": rng.randint(1, 3)}
    return json_line(line)


def pandas_frame(number: int) -> str:
    # DataFrame.to_csv(): an unnamed index, integers with gaps as floats, True and False, ratios at full precision.
    orders = rng.randint(1, 60)
    spent = round(orders * amount(), 2)
    who = [str(number), f"C{rng.randrange(10**7):07}", f"{moment():%Y-%m-%d}", maybe(f"{rng.randint(18, 85)}.0", 0.08)]
    usage = [pick("consumer|small business|enterprise"), str(orders), repr(spent), repr(spent / orders)]
    last = [maybe(f"{moment():%Y-%m-%d %H:%M:%S}", 0.05), maybe(f"{rng.randint(0, 10)}.0", 0.6)]
    return csv_line([*who, *usage, *last, pick("True|False"), repr(rng.betavariate(2, 7)), pick("0|0|0|1")])


def r_survey(number: int) -> str:
    # write.csv(): quoted row names and text, bare NA, TRUE and FALSE, 15 digits, sixty answers on a scale of five.
    who = [quote(str(number + 1)), str(200_001 + number), str(rng.randint(1, 4)), f"{moment():%Y-%m-%d}"]
    factors = [maybe(quote(pick(levels)), 0.02, "NA") for levels in ("Female|Male", "Primary|Secondary|Tertiary")]
    facts = [maybe(str(rng.randint(18, 90)), 0.02, "NA"), maybe(str(rng.randint(120, 990) * 100), 0.2, "NA")]
    answers = [maybe(str(rng.randint(1, 5)), 0.06, "NA") for _ in range(60)]
    return ",".join([*who, *factors, *facts, *answers, pick("TRUE|TRUE|FALSE"), f"{rng.lognormvariate(0, 0.4):.15g}"])


def excel(number: int) -> str:
    # Save as "CSV UTF-8": a byte order mark, CRLF, and cells as shown (dollars, percentages, short dates).
    day, units, price, off = moment(), rng.randint(1, 40), amount(), rng.choice([0, 0, 5, 10, 15])
    who = [f"INV-{100_000 + number}", f"{day.month}/{day.day}/{day.year}", firm(), person(), pick("North|South|West")]
    money = [str(units), f"${price:,.2f} ", f"{off}%", f"${units * price * (100 - off) / 100:,.2f} "]
    rest = [pick("Yes|Yes|No"), maybe(words(rng.randint(1, 6)).capitalize(), 0.85)]
    return csv_line([*who, rng.choice(GOODS), *money, *rest]) + "\r"


def spark(number: int) -> str:
    # df.write.csv(header=True) of trips: ISO times with milliseconds, doubles as Java prints them, nothing for null.
    start, km = tick(number, 3), round(rng.lognormvariate(1.2, 0.7), 2)
    times = [iso_millis(at) + "Z" for at in (start, start + timedelta(minutes=3 + km * rng.uniform(1.5, 4)))]
    places = [repr(round(rng.gauss(middle, 0.05), 6)) for middle in (41.2, -96.1, 41.2, -96.1)]
    fare = [repr(km), repr(round(3 + km * 1.7, 2)), maybe(repr(rng.randint(0, 16) / 2), 0.3)]
    rest = [maybe(str(rng.randint(1, 4)), 0.03), pick("card|card|wallet|cash"), pick("false|false|false|true")]
    return ",".join([hex_id(20), str(rng.randint(1000, 40_000)), *times, *places, *fare, *rest])


def bigquery(number: int) -> str:
    # An extract of web events: 64-bit integers as strings, nulls left out, repeated key and value records.
    at, page = tick(number, 2), f"https://shop.example.com/{pick('p|c|search')}/{rng.randint(1, 9000)}"
    params = [
        {"key": "page_location", "value": {"string_value": page}},
        {"key": "session_id", "value": {"int_value": str(rng.randint(1_672_000_000, 1_700_000_000))}},
    ]
    if chance(0.6):
        params.append({"key": "engagement_time_msec", "value": {"int_value": str(rng.randint(1, 90_000))}})
    name = rng.choices(["page_view", "scroll", "add_to_cart", "purchase"], [60, 30, 7, 3])[0]
    line: dict[str, object] = {"event_date": f"{at:%Y-%m-%d}", "event_time": f"{at:%Y-%m-%d %H:%M:%S.%f} UTC"}
    line |= {"event_name": name, "visitor_id": guid(), "event_params": params, "is_active_user": chance(0.9)}
    line["device"] = {"category": pick("mobile|desktop|tablet"), "language": pick("en-us|en-gb|de-de|pt-br")}
    line["geo"] = {"country": rng.choice(COUNTRIES), **({"city": rng.choice(TOWNS)} if chance(0.8) else {})}
    if chance(0.3):
        line["user_id"] = str(rng.randint(1, 900_000))
    if name == "purchase":
        line["value_usd"] = amount()
    return json_line(line)


def header(names: str, sep: str = ",", end: str = "\n", quoted: bool = False) -> str:
    return sep.join(quote(name) if quoted else name for name in names.split(",")) + end


MYSQL_SCHEMA = (
    "item_id bigint, customer_id int, sku string, qty int, price decimal(10,2), coupon string, is_gift int, "
    "status string, placed_at timestamp, shipped_at timestamp, remark string"
)
MYSQL_NAMES = [column.split()[0] for column in MYSQL_SCHEMA.split(", ")]
QUESTIONS = ",".join(f"q{number}" for number in range(1, 61))

BLIND = {
    "postgres-users": Shape(
        postgres,
        header("id,public_id,email,full_name,country,plan,is_active,credit,referred_by,tags,created_at,last_seen_at"),
    ),
    "mysql-outfile": Shape(
        mysql,
        "",
        ["--schema", MYSQL_SCHEMA, *options("sep=\t", r"nullValue=\N")],
        duckdb=rf", sep='\t', header=false, nullstr='\\N', names={MYSQL_NAMES}",
        polars=rf", separator='\t', has_header=False, null_values='\\N', new_columns={MYSQL_NAMES}",
    ),
    "redshift-facts": Shape(
        redshift,
        header(
            "sale_key,date_key,store_key,product_key,customer_key,promo_key,units,unit_price,discount_amt,net_amt,"
            "tax_amt,cost_amt,currency,channel,return_flag,sale_date,loaded_at",
            sep="|",
        ),
        [*INFER, *options("sep=|")],
        duckdb=", sep='|'",
        polars=", separator='|'",
    ),
    "salesforce": Shape(
        salesforce,
        header(
            "Id,AccountId,OwnerId,Name,StageName,Amount,Probability,CloseDate,IsClosed,IsWon,LeadSource,Email__c,"
            "Phone__c,NextStep,Description,CampaignId,CreatedDate,LastModifiedDate",
            quoted=True,
        ),
    ),
    "bank-download": Shape(
        bank,
        header("Account,Date,Post Date,Description,Type,Debit,Credit,Balance,Check Number,Reference", end="\r\n"),
        [*INFER, *options("dateFormat=MM/dd/yyyy")],
        duckdb=", dateformat='%m/%d/%Y'",
    ),
    "weather-sensors": Shape(
        sensor,
        header("time,station,temp_c,humidity_pct,pressure_hpa,wind_ms,wind_deg,rain_mm,battery_v,rssi_dbm,status"),
        [*INFER, *options("timestampFormat=yyyy/MM/dd HH:mm:ss")],
        duckdb=", timestampformat='%Y/%m/%d %H:%M:%S'",
    ),
    "service-logs": Shape(service_log, "", [], "json", polars=", infer_schema_length=5000"),
    "pandas-features": Shape(
        pandas_frame,
        header(
            ",customer_id,signup_date,age,segment,n_orders,total_spent,avg_order,last_login,nps,has_app,score,churned"
        ),
    ),
    "r-survey": Shape(
        r_survey,
        header(f",id,wave,date,sex,education,age,income,{QUESTIONS},complete,weight", quoted=True),
        [*INFER, *options("nullValue=NA")],
        duckdb=", nullstr='NA'",
        polars=", null_values='NA'",
    ),
    "excel-invoices": Shape(
        excel,
        header("\ufeffInvoice No,Date,Customer,Rep,Region,Item,Qty,Unit Price,Discount,Total,Paid?,Notes", end="\r\n"),
        duckdb=", dateformat='%m/%d/%Y'",
    ),
    "spark-trips": Shape(
        spark,
        header("trip_id,driver_id,start_ts,end_ts,from_lat,from_lon,to_lat,to_lon,km,fare,tip,riders,payment,pool"),
    ),
    "bigquery-events": Shape(bigquery, "", [], "json", polars=", infer_schema_length=5000"),
}

shapes.SHAPES.clear()
shapes.SHAPES.update(BLIND)

if __name__ == "__main__":
    shapes.main()
