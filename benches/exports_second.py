#!/usr/bin/env python3
"""Twelve ordinary shapes, designed without sight of the program. Usage as shapes.py. All content is invented."""

from __future__ import annotations

import json
import math
import uuid
from datetime import datetime, timedelta

import shapes
from shapes import INFER, Shape, options, rng

FIRST = [
    "Anna",
    "Ben",
    "Carla",
    "David",
    "Elif",
    "Farid",
    "Grace",
    "Hugo",
    "Ines",
    "James",
    "Kim",
    "Laura",
    "Mark",
    "Nina",
    "Omar",
    "Priya",
    "José",
    "Zoë",
]
LAST = [
    "Alder",
    "Brook",
    "Castell",
    "Dunmore",
    "Ellery",
    "Farrow",
    "Garnet",
    "Holt",
    "Ivers",
    "Juniper",
    "Kestrel",
    "Lowell",
    "O'Dell",
    "Muñoz",
]
STREETS = ["Maple St", "Harbor Ave", "Mill Rd", "Orchard Ln", "Station Blvd", "Quarry Way", "Linden Ct"]
TOWNS = [
    ("Eastmere", "MA", 2100),
    ("Northvale", "NY", 11200),
    ("Pine Hollow", "GA", 30300),
    ("Lakemont", "IL", 60600),
    ("Dry Fork", "TX", 75200),
    ("San Lirio", "CA", 94100),
]
GOODS = ["Linen Shirt", "Canvas Tote", "Steel Bottle", "Wool Socks", "Desk Lamp", "Ceramic Mug", "Rain Jacket"]
TALK = [
    "the",
    "a",
    "to",
    "and",
    "of",
    "is",
    "it",
    "we",
    "not",
    "when",
    "after",
    "with",
    "for",
    "on",
    "page",
    "report",
    "account",
    "update",
    "screen",
    "search",
    "team",
    "order",
    "works",
    "fails",
    "shows",
    "takes",
    "needs",
    "slow",
    "easy",
    "new",
    "again",
    "today",
    "support",
    "price",
    "export",
    "login",
    "settings",
]


def chance(share: float) -> bool:
    return rng.random() < share


def pick(**weights: int) -> str:
    return rng.choices(list(weights), list(weights.values()))[0]


def moment(number: int, step: float) -> datetime:
    """Times that rise through the file, about `step` seconds a row."""
    return datetime(2023, 1, 9) + timedelta(seconds=(number + rng.random()) * step)


def person() -> str:
    return f"{rng.choice(FIRST)} {rng.choice(LAST)}"


def email() -> str:
    return f"{rng.choice(FIRST[:16])}.{rng.choice(LAST[:12])}{rng.randint(1, 999)}@example.com".lower()


def street() -> str:
    return f"{rng.randint(1, 4999)} {rng.choice(STREETS)}"


def guid() -> str:
    return str(uuid.UUID(int=rng.getrandbits(128), version=4))


def sentence(low: int, high: int) -> str:
    parts = [word + ("," if chance(0.05) else "") for word in rng.choices(TALK, k=rng.randint(low, high))]
    return " ".join(parts).rstrip(",").capitalize()


def quoted(cell: object) -> str:
    return '"' + str(cell).replace('"', '""') + '"'


def line(*cells: object, sep: str = ",") -> str:
    """Quotes only the cells that need it."""
    return sep.join(quoted(text) if sep in text or '"' in text or "\n" in text else text for text in map(str, cells))


def compact(record: dict[str, object]) -> str:
    return json.dumps(record, separators=(",", ":"), ensure_ascii=False)


SHOPIFY = (
    "Name,Email,Financial Status,Paid at,Fulfillment Status,Accepts Marketing,Currency,Subtotal,Shipping,Taxes,"
    "Total,Discount Code,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,"
    "Lineitem taxable,Billing Name,Billing Street,Billing City,Billing Zip,Billing Province,Notes,Id,Tags\n"
)


def shopify(number: int) -> str:
    # One row a line item; only the first row of an order has the order's own fields.
    first = number % 5 not in (1, 4)
    order = 1001 + number // 5 * 3 + (0, 0, 1, 2, 2)[number % 5]
    at = f"{datetime(2023, 1, 9) + timedelta(seconds=order * 977):%Y-%m-%d %H:%M:%S} -0500"
    count, price = rng.choice([1, 1, 1, 2, 3]), rng.randint(8, 120) - 0.01
    net, (town, state, code) = count * price, rng.choice(TOWNS)
    status = pick(paid=92, refunded=5, pending=3)
    money = [
        status,
        "" if status == "pending" else at,
        pick(fulfilled=9, unfulfilled=1),
        pick(yes=2, no=3),
        "USD",
        f"{net:.2f}",
        "5.95",
        f"{net * 0.07:.2f}",
        f"{net * 1.07 + 5.95:.2f}",
        "WELCOME10" if chance(0.1) else "",
    ]
    item = [
        count,
        f"{rng.choice(GOODS)} - {pick(Blue=1, Sand=1, Black=2)}",
        f"{price:.2f}",
        f"SKU-{rng.randint(100, 999)}",
        "true",
    ]
    buyer = [
        person(),
        street() + (", Apt 4" if chance(0.15) else ""),
        town,
        f"'{code + rng.randrange(99):05}",
        state,
        sentence(4, 12) if chance(0.05) else "",
        5100000000000 + order * 32768,
        rng.choice(["", "", "", "repeat", "gift, repeat"]),
    ]
    return line(
        f"#{order}",
        f"customer{order * 7919 % 50021}@example.com",
        *(money if first else [""] * len(money)),
        at,
        *item,
        *(buyer if first else [""] * len(buyer)),
    )


TAXI = (
    "VendorID,pickup_datetime,dropoff_datetime,passenger_count,trip_distance,RatecodeID,store_and_fwd_flag,"
    "PULocationID,DOLocationID,payment_type,fare_amount,extra,tax,tip_amount,tolls_amount,total_amount\r\n"
)


def taxi(number: int) -> str:
    # Short numbers, no zero before the point in distances, CRLF; a few trips lack the meter's fields.
    start, miles, known = moment(number, 2), rng.lognormvariate(0.6, 0.8), chance(0.98)
    fare, extra = round(5 + miles * 5) / 2 * (-1 if chance(0.003) else 1), rng.choice([0, 0.5, 1, 2.5])
    tip, toll = round(abs(fare) * rng.choice([0, 0.15, 0.2, 0.25]), 2), 6.12 if chance(0.05) else 0
    end = start + timedelta(minutes=2 + miles * 4)
    return (
        line(
            rng.randint(1, 2),
            f"{start:%Y-%m-%d %H:%M:%S}",
            f"{end:%Y-%m-%d %H:%M:%S}",
            rng.choice([1, 1, 1, 2, 3, 5]) if known else "",
            f"{miles:.2f}".lstrip("0"),
            1 if known else "",
            pick(N=99, Y=1) if known else "",
            rng.randint(1, 265),
            rng.randint(1, 265),
            rng.choice([1, 1, 2]),
            *(f"{amount:g}" for amount in (fare, extra, 0.5, tip, toll, fare + extra + 0.5 + tip + toll)),
        )
        + "\r"
    )


SQL_SERVER = (
    "\ufeffSalesOrderDetailID,SalesOrderID,TrackingNumber,OrderQty,ProductName,UnitPrice,Discount,LineTotal,"
    "IsOnline,ShipDate,SalesPersonID,rowguid,ModifiedDate\r\n"
)


def sql_server(number: int) -> str:
    # Management Studio's "Save Results As": a byte order mark, NULL as a word, bits, GUIDs, milliseconds, CRLF.
    at, count, price = moment(number, 400), rng.randint(1, 12), rng.uniform(2, 900)
    online, off = chance(0.6), rng.choice([0, 0, 0, 0.02, 0.1])
    tracking = f"{rng.getrandbits(16):04X}-{rng.getrandbits(16):04X}-{rng.getrandbits(8):02X}"
    return (
        line(
            number + 1,
            40000 + number // 4,
            "NULL" if online else tracking,
            count,
            rng.choice(GOODS),
            f"{price:.4f}",
            f"{off:.2f}",
            f"{round(price, 4) * count * (1 - off):.6f}",
            int(online),
            "NULL" if chance(0.06) else f"{at + timedelta(days=3):%Y-%m-%d} 00:00:00.000",
            "NULL" if online else rng.randint(270, 290),
            guid().upper(),
            at.isoformat(" ", "milliseconds"),
        )
        + "\r"
    )


ORACLE = (
    ",".join(
        map(
            quoted,
            [
                "POLICY_ID",
                "POLICY_NO",
                "HOLDER_NAME",
                "PRODUCT_CD",
                "START_DATE",
                "END_DATE",
                "CANCEL_DATE",
                "PREMIUM",
                "SUM_INSURED",
                "COMMISSION_RT",
                "AGENT_ID",
                "ACTIVE_FLG",
            ],
        )
    )
    + "\n"
)
POLICIES = (
    "policy_id long, policy_no string, holder_name string, product_cd string, start_date date, end_date date, "
    "cancel_date date, premium decimal(12,2), sum_insured long, commission_rt double, agent_id int, "
    "active_flg string"
)


def oracle(number: int) -> str:
    # SQL Developer: all text in quotes, dates as 09-JAN-23, numbers without padding zeros.
    start, cancelled = moment(number, 600), chance(0.08)
    days = [f"{start + timedelta(days=later):%d-%b-%y}".upper() for later in (0, 364, rng.randint(10, 300))]
    return ",".join(
        [
            str(7000000 + number),
            quoted(f"P-{rng.randrange(10**8):08}"),
            quoted(f"{rng.choice(LAST)}, {rng.choice(FIRST)}".upper()),
            quoted(pick(MOT=5, HOM=3, TRV=2)),
            days[0],
            days[1],
            days[2] if cancelled else "",
            f"{round(rng.uniform(40, 2500), 2):g}",
            str(rng.randint(5, 600) * 1000),
            rng.choice(["0.05", "0.075", "0.1", "0.125", "0"]),
            str(rng.randint(100, 950)) if chance(0.8) else "",
            quoted("N" if cancelled else "Y"),
        ]
    )


def mongo(number: int) -> str:
    # mongoexport's relaxed JSON: $oid and $date wrappers, optional fields, whole and broken numbers mixed.
    at, (town, state, code) = moment(number, 900), rng.choice(TOWNS)
    record: dict[str, object] = {
        "_id": {"$oid": f"{1673222400 + number * 900:08x}{rng.getrandbits(64):016x}"},
        "name": person(),
        "email": email(),
        "verified": chance(0.8),
        "plan": pick(free=7, plus=2, team=1),
        "roles": ["member", "admin"] if chance(0.05) else ["member"],
        "credit": round(rng.uniform(0, 80), 2) if chance(0.3) else 0,
        "createdAt": {"$date": at.isoformat(timespec="milliseconds") + "Z"},
    }
    if chance(0.7):
        spot = [round(rng.uniform(-122, -71), 6), round(rng.uniform(30, 47), 6)]
        record["address"] = {
            "street": street(),
            "city": town,
            "state": state,
            "zip": f"{code:05}",
            "location": {"type": "Point", "coordinates": spot},
        }
    if chance(0.25):
        record["bio"] = sentence(5, 25) + "."
    seen = (at + timedelta(days=rng.uniform(0, 200))).isoformat(timespec="milliseconds")
    return compact(record | {"lastLogin": {"$date": seen + "Z"} if chance(0.9) else None, "__v": 0})


JIRA = (
    "Summary,Issue key,Issue id,Issue Type,Status,Priority,Resolution,Assignee,Reporter,Created,Resolved,"
    "Labels,Labels,Description,Original Estimate,Custom field (Story Points),Sprint\n"
)


def jira(number: int) -> str:
    # Long descriptions over several lines, doubled quotes, a repeated column name, times as 09/Jan/23 3:07 PM.
    def stamp(at: datetime) -> str:
        return f"{at:%d/%b/%y} {at.hour % 12 or 12}:{at:%M %p}"

    at, done = moment(number, 2400), chance(0.7)
    text = [sentence(6, 30) + "." for _ in range(rng.randint(0, 4))]
    if chance(0.3):
        text.append("h3. Steps\n" + "\n".join(f"# {sentence(3, 8)}" for _ in range(3)))
    if chance(0.15):
        text.append(f'It says "{sentence(2, 5)}", see https://wiki.example.com/pages/{rng.randint(1000, 99999)}')
    labels = rng.sample(["backend", "ui", "customer", "tech-debt"], rng.randint(0, 2)) + ["", ""]
    return line(
        sentence(4, 10),
        f"APP-{number + 1}",
        10000 + number,
        pick(Bug=4, Story=3, Task=3),
        "Done" if done else rng.choice(["To Do", "In Progress"]),
        pick(Low=2, Medium=6, High=2),
        "Fixed" if done else "",
        person() if chance(0.85) else "",
        person(),
        stamp(at),
        stamp(at + timedelta(hours=rng.uniform(1, 700))) if done else "",
        *labels[:2],
        "\n\n".join(text),
        rng.randint(1, 16) * 3600 if chance(0.3) else "",
        rng.choice(["", "1.0", "2.0", "3.0", "5.0", "8.0"]),
        f"Sprint {number // 400 + 1}" if chance(0.7) else "",
    )


GWAS = "#CHROM POS ID REF ALT A1 A1_FREQ TEST OBS_CT BETA SE T_STAT P ERRCODE\n".replace(" ", "\t")


def plink(number: int) -> str:
    # Association results: tabs, six significant digits, NA where the fit failed.
    ref, alt = rng.sample("ACGT", 2)
    alt += "".join(rng.choices("ACGT", k=rng.randint(1, 6))) if chance(0.08) else ""
    share, score, failed = max(rng.betavariate(0.4, 1.5) / 2, 2e-5), rng.gauss(0, 1.15), chance(0.01)
    error = 1 / math.sqrt(96000 * share * (1 - share))
    fit = [f"{value:.6g}" for value in (score * error, error, score, math.erfc(abs(score) / math.sqrt(2)))]
    return line(
        number // 4200 % 22 + 1,
        10000 + number % 4200 * 30000 + rng.randrange(30000),
        f"rs{rng.randint(1000, 999999999)}" if chance(0.95) else ".",
        ref,
        alt,
        alt,
        f"{share:.6g}",
        "ADD",
        rng.randint(47000, 48000),
        *(["NA"] * 4 if failed else fit),
        "CONST_OMITTED_ALLELE" if failed else ".",
        sep="\t",
    )


CITY = (
    "Unique Key,Created Date,Closed Date,Agency,Complaint Type,Descriptor,Incident Zip,Incident Address,City,"
    "Status,Resolution Description,Community Board,X Coordinate,Y Coordinate,Latitude,Longitude,Location\n"
)
COMPLAINTS = [
    ("POL", "Noise - Residential", "Loud Music/Party"),
    ("DOT", "Street Condition", "Pothole"),
    ("SAN", "Missed Collection", "Trash, Recycling"),
    ("HSG", "HEAT/HOT WATER", "ENTIRE BUILDING"),
]
OUTCOMES = [
    "The department inspected the site and corrected the condition.",
    "Staff responded to the complaint, but found nothing at that time. If it returns, please file a new one.",
    "This request repeats an earlier one. The first request is still open.",
]


def city_portal(number: int) -> str:
    # A city's open data portal: US times with AM and PM, stock sentences, a quoted pair of coordinates.
    at, (town, _, code), closed, placed = moment(number, 40), rng.choice(TOWNS[1:]), chance(0.9), chance(0.96)
    lat, lon = rng.uniform(41.6, 42.0), rng.uniform(-87.9, -87.5)
    place = [
        rng.randint(1100000, 1205000),
        rng.randint(1810000, 1950000),
        f"{lat:.14f}",
        f"{lon:.14f}",
        f"({lat:.14f}, {lon:.14f})",
    ]
    return line(
        56000000 + number,
        f"{at:%m/%d/%Y %I:%M:%S %p}",
        f"{at + timedelta(hours=rng.expovariate(0.02)):%m/%d/%Y %I:%M:%S %p}" if closed else "",
        *rng.choice(COMPLAINTS),
        code + rng.randrange(40) if placed else "",
        street().upper() if placed else "",
        town.upper(),
        "Closed" if closed else "Open",
        rng.choice(OUTCOMES) if closed else "",
        f"{rng.randint(1, 18):02} {town.upper()}",
        *(place if placed else [""] * 5),
    )


SAP = "MANDT|BUKRS|BELNR|GJAHR|BUZEI|BLART|BUDAT|AUGDT|SHKZG|HKONT|KOSTL|LIFNR|DMBTR|WAERS|MENGE|MEINS|SGTXT|USNAM\n"


def sap(number: int) -> str:
    # Ledger lines from a table extract: pipes, keys padded with zeros, dates as 20230109 and 00000000 for none.
    at, vendor = datetime(2023, 1, 9) + timedelta(seconds=number // 3 * 1200), chance(0.35)
    cleared = f"{at + timedelta(days=rng.randint(5, 45)):%Y%m%d}" if vendor and chance(0.8) else "00000000"
    return line(
        100,
        1000 + number // 3 % 3 * 100,
        f"{100000000 + number // 3:010}",
        at.year,
        f"{number % 3 + 1:03}",
        pick(SA=3, KR=3, RE=2, WE=2),
        f"{at:%Y%m%d}",
        cleared,
        pick(S=1, H=1),
        f"{rng.randint(110, 890) * 1000:010}",
        "" if vendor else f"{rng.randint(4100, 4400):010}",
        f"{rng.randint(300000, 304000):010}" if vendor else "",
        f"{rng.lognormvariate(6, 1.8):.2f}",
        pick(EUR=8, USD=1, CHF=1),
        *((f"{rng.randint(1, 400)}.000", "ST") if chance(0.3) else ("0.000", "")),
        sentence(2, 6)[:50].rstrip() if chance(0.6) else "",
        rng.choice(LAST[:12]).upper(),
        sep="|",
    )


TRADES = (
    "id long, price decimal(18,8), qty decimal(18,8), quote_qty decimal(18,8), time long, "
    "is_buyer_maker boolean, is_best_match boolean"
)


def exchange(number: int) -> str:
    # An exchange's daily dump of trades: no header, eight decimals, epoch milliseconds, True and False.
    price = round(27000 + 300 * math.sin(number / 9000) + rng.gauss(0, 1.5), 2)
    amount = round(rng.lognormvariate(-5, 1.8) + 1e-5, 5)
    return line(
        3100000000 + number,
        f"{price:.8f}",
        f"{amount:.8f}",
        f"{price * amount:.8f}",
        1684108800000 + number * 90 + rng.randrange(90),
        chance(0.5),
        True,
    )


def segment(number: int) -> str:
    # Product analytics: a nested context, and properties that depend on the event.
    at, path = moment(number, 3), rng.choice(["/", "/search", "/cart", f"/products/{rng.randint(1, 900)}"])
    kinds: dict[str, dict[str, object]] = {
        "Product Viewed": {
            "product_id": str(rng.randint(1, 900)),
            "name": rng.choice(GOODS),
            "price": rng.choice([12, 19.99, 24.5, 60, 89.95]),
        },
        "Products Searched": {"query": rng.choice(GOODS).lower(), "results": rng.randint(0, 80)},
        "Order Completed": {
            "order_id": guid(),
            "revenue": round(rng.uniform(9, 300), 2),
            "currency": "USD",
            "coupon": "SPRING" if chance(0.2) else None,
        },
    }
    event = rng.choices(list(kinds), [14, 5, 1])[0]
    system = rng.choice(["Windows NT 10.0; Win64; x64", "Macintosh; Intel Mac OS X 10_15_7", "Linux; Android 13"])
    context: dict[str, object] = {
        "ip": f"203.0.113.{rng.randint(1, 254)}",
        "locale": rng.choice(["en-US", "en-GB", "es-MX"]),
        "library": {"name": "analytics.js", "version": "4.1.0"},
        "page": {"path": path, "url": f"https://shop.example.com{path}", "referrer": ""},
        "userAgent": f"Mozilla/5.0 ({system}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{rng.randint(105, 110)}.0",
    }
    if chance(0.15):
        context["campaign"] = {"source": "newsletter", "medium": "email", "name": f"week-{rng.randint(1, 52)}"}
    return compact(
        {
            "anonymousId": guid(),
            "context": context,
            "event": event,
            "messageId": guid(),
            "properties": kinds[event],
            "receivedAt": (at + timedelta(seconds=rng.random())).isoformat(timespec="milliseconds") + "Z",
            "timestamp": at.isoformat(timespec="milliseconds") + "Z",
            "type": "track",
            "userId": f"u_{rng.randint(1, 90000)}" if chance(0.4) else None,
        }
    )


ITEMS = [f"q{block}_{item}" for block in range(1, 13) for item in range(1, 9)]
SURVEY = (
    ",".join(
        map(
            quoted,
            [
                "id",
                "submitdate",
                "lastpage",
                "startlanguage",
                "seed",
                "startdate",
                "age",
                "region",
                *ITEMS,
                "comment",
                "interviewtime",
            ],
        )
    )
    + "\n"
)


def limesurvey(number: int) -> str:
    # Wide, every cell in quotes, mostly one-digit codes; skipped blocks and abandoned pages are empty.
    start, seconds = moment(number, 200), rng.uniform(180, 1500)
    pages = 12 if chance(0.85) else rng.randint(1, 11)
    answers: list[str] = []
    for page in range(12):
        shown = page < pages and chance(0.85)
        answers += rng.choices(["1", "2", "3", "4", "5", ""], [2, 3, 6, 8, 5, 1], k=8) if shown else [""] * 8
    sent = f"{start + timedelta(seconds=seconds):%Y-%m-%d %H:%M:%S}" if pages == 12 else ""
    return ",".join(
        map(
            quoted,
            [
                number + 1,
                sent,
                pages,
                pick(en=8, es=2),
                rng.getrandbits(31),
                f"{start:%Y-%m-%d %H:%M:%S}",
                rng.randint(18, 85),
                rng.choice(TOWNS)[0],
                *answers,
                sentence(3, 30) if sent and chance(0.2) else "",
                f"{seconds:.2f}",
            ],
        )
    )


BLIND = {
    "shopify-orders": Shape(shopify, SHOPIFY),
    "taxi-trips": Shape(taxi, TAXI, polars=", try_parse_dates=True"),
    "sql-server": Shape(
        sql_server,
        SQL_SERVER,
        [*INFER, *options("nullValue=NULL")],
        duckdb=", nullstr='NULL'",
        polars=", null_values='NULL', try_parse_dates=True",
    ),
    "oracle-policies": Shape(
        oracle,
        ORACLE,
        [*options("header=true", "dateFormat=dd-MMM-yy"), "--schema", POLICIES],
        duckdb=", dateformat='%d-%b-%y'",
    ),
    "mongoexport": Shape(mongo, "", [], "json"),
    "jira-issues": Shape(
        jira, JIRA, [*INFER, *options("multiLine=true", 'escape="')], duckdb=", timestampformat='%d/%b/%y %-I:%M %p'"
    ),
    "plink-gwas": Shape(
        plink,
        GWAS,
        [*INFER, *options("sep=\t", "nullValue=NA")],
        duckdb=", sep='\\t', header=true, nullstr='NA'",
        polars=", separator='\\t', null_values='NA'",
    ),
    "city-portal": Shape(city_portal, CITY, duckdb=", timestampformat='%m/%d/%Y %I:%M:%S %p'"),
    "sap-ledger": Shape(
        sap,
        SAP,
        [*INFER, *options("sep=|")],
        duckdb=", sep='|'",
        polars=", separator='|', schema_overrides=dict.fromkeys("
        "['BELNR', 'BUZEI', 'AUGDT', 'HKONT', 'KOSTL', 'LIFNR'], polars.String)",
    ),
    "exchange-trades": Shape(exchange, "", ["--schema", TRADES], duckdb=", header=false", polars=", has_header=False"),
    "segment-events": Shape(segment, "", [], "json", polars=", infer_schema_length=1000"),
    "limesurvey": Shape(limesurvey, SURVEY, polars=", null_values='', try_parse_dates=True"),
}
shapes.SHAPES.clear()
shapes.SHAPES.update(BLIND)

if __name__ == "__main__":
    shapes.main()
