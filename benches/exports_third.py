#!/usr/bin/env python3
"""Ten more exports for shapes.py, with the same usage. A model designed them without seeing or running dryread.

The layouts imitate real systems; all content is invented.
"""

from __future__ import annotations

import json
from datetime import UTC, datetime, timedelta

import shapes
from shapes import INFER, Shape, options, rng, words

FIRST = ["Ana", "James", "Zoë", "Priya", "Tom", "Mei", "Lars", "Sarah", "José", "Omar"]
LAST = ["Miller", "O'Dowd", "Nguyen", "Berg", "Patel", "García", "Clark", "Novak", "Reed", "Okafor"]
STATES = ["CA", "TX", "NY", "FL", "WA", "OH", "NJ", "MA"]


def pick(*values: object) -> object:
    return rng.choice(values)


def maybe(share: float, value: object, otherwise: object = "") -> object:
    return value if rng.random() < share else otherwise


def digits(count: int) -> str:
    return f"{rng.randrange(10**count):0{count}}"


def hexes(count: int) -> str:
    return f"{rng.getrandbits(4 * count):0{count}x}"


def uuid() -> str:
    return "-".join(map(hexes, (8, 4, 4, 4, 12)))


def moment(number: int, step_s: float) -> datetime:
    return datetime(2024, 3, 1, tzinfo=UTC) + timedelta(seconds=(number + rng.random()) * step_s)


def past(years: int) -> datetime:
    return moment(-rng.randrange(1, years * 365), 86400)


def line(cells: list[object], sep: str = ",", quote_all: bool = False) -> str:
    return sep.join(
        '"' + text.replace('"', '""') + '"' if quote_all or sep in text or '"' in text or "\n" in text else text
        for text in map(str, cells)
    )


def compact(record: dict[str, object]) -> str:
    return json.dumps({k: v for k, v in record.items() if v is not None}, separators=(",", ":"), ensure_ascii=False)


CLOUDFRONT = (
    "#Version: 1.0\n#Fields: date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status "
    "cs(Referer) cs(User-Agent) cs-uri-query x-edge-result-type x-edge-request-id cs-protocol cs-bytes time-taken "
    "ssl-protocol ssl-cipher c-port sc-content-type sc-content-len\n"
)
REQUESTS = (
    "day date, time string, edge string, sent bigint, ip string, method string, host string, path string, "
    "status int, referer string, agent string, query string, result string, request_id string, protocol string, "
    "received bigint, seconds double, tls string, cipher string, port int, content_type string, length bigint"
)
AGENTS = [
    "Mozilla/5.0%20(Windows%20NT%2010.0;%20Win64;%20x64)%20AppleWebKit/537.36%20(KHTML,%20like%20Gecko)%20Chrome/122.0",
    "Mozilla/5.0%20(iPhone;%20CPU%20iPhone%20OS%2017_3%20like%20Mac%20OS%20X)%20Mobile/15E148%20Safari/604.1",
    "okhttp/4.12.0",
]


def cloudfront(number: int) -> str:
    size, page = int(rng.lognormvariate(9, 2)), words(2).replace(" ", "/")
    kind = rng.choice(["text/html", "image/webp", "text/css", "application/json"])
    cells = [
        f"{moment(number, 0.2):%Y-%m-%d\t%H:%M:%S}", pick("FRA56-P4", "IAD89-C1", "NRT57-P2"), size + 412,
        maybe(0.8, f"203.0.113.{rng.randrange(256)}", f"2001:db8:{hexes(4)}::{hexes(4)}"), maybe(0.9, "GET", "POST"),
        "cdn.example.net", f"/{page}/{hexes(8)}.{kind.split('/')[1]}", maybe(0.9, 200, pick(304, 404, 206, "000")),
        maybe(0.6, f"https://www.example.com/{page}", "-"), rng.choice(AGENTS),
        maybe(0.3, f"v={digits(6)}&utm_source={words(1)}", "-"), pick("Hit", "Hit", "Miss", "RefreshHit"),
        hexes(54) + "==", "https", rng.randint(30, 900), f"{rng.expovariate(12):.3f}", "TLSv1.3",
        "TLS_AES_128_GCM_SHA256", rng.randint(1024, 65535), kind, maybe(0.8, size, "-"),
    ]  # fmt: skip
    return "\t".join(map(str, cells))


LOANS = (
    "id,member_id,loan_amnt,term,int_rate,installment,grade,emp_title,emp_length,home_ownership,annual_inc,issue_d,"
    "loan_status,purpose,zip_code,addr_state,dti,earliest_cr_line,fico_low,mths_since_last_delinq,revol_bal,"
    "revol_util,total_pymnt,total_rec_int,recoveries,last_pymnt_d,"
    + "".join(f"num_tl_{months}m,bal_{months}m," for months in range(3, 39, 3))
    + "hardship_flag,hardship_type,hardship_amount,hardship_start_date\n"
)


def loan(number: int) -> str:
    amount, rate, hard = rng.randrange(1000, 40001, 25), rng.uniform(5, 30), rng.random() < 0.01
    bureau = [cell for _ in range(12) for cell in (int(rng.expovariate(0.4)), int(rng.lognormvariate(8, 1.5)))]
    return line([
        68000000 + number, "", f"{amount}.0", pick(" 36 months", " 60 months"), f"{rate:6.2f}%", round(amount / 31, 2),
        pick(*"ABCDEFG"), maybe(0.93, pick("Teacher", "RN", "driver ", "Manager", "Owner", "Director, Sales")),
        pick("10+ years", "< 1 year", "3 years", "n/a"), pick("RENT", "MORTGAGE", "OWN"), rng.randint(18, 250) * 1000.0,
        f"{past(8):%b-%Y}", pick("Current", "Fully Paid", "Charged Off", "Late (31-120 days)"),
        pick("debt_consolidation", "credit_card", "car"), digits(3) + "xx", pick(*STATES),
        maybe(0.99, round(rng.uniform(0, 40), 2)), f"{past(35):%b-%Y}", rng.randrange(660, 850, 5),
        maybe(0.5, rng.randint(0, 90)), rng.randrange(60000), f"{rng.uniform(0, 100):.1f}%",
        round(amount * rng.uniform(0.1, 1.3), rng.choice([2, 2, 10])), round(amount * rate / 100, 2),
        maybe(0.08, round(rng.uniform(0, 3000), 2), 0.0), maybe(0.98, f"{past(4):%b-%Y}"),
        *(bureau if rng.random() < 0.7 else [""] * 24),
        *(["Y", "INTEREST ONLY", round(amount / 90, 2), f"{past(3):%b-%Y}"] if hard else ["N", "", "", ""]),
    ])  # fmt: skip


GBIF = (
    "gbifID datasetKey occurrenceID kingdom family genus species taxonRank scientificName countryCode locality "
    "occurrenceStatus individualCount decimalLatitude decimalLongitude coordinateUncertaintyInMeters elevation "
    "eventDate day month year taxonKey basisOfRecord catalogNumber license recordedBy lastInterpreted issue\n"
).replace(" ", "\t")


def gbif(number: int) -> str:
    seen, genus, places = past(60), pick("Parulina", "Quercella", "Bombara", "Silvanthus"), rng.randint(2, 6)
    species = f"{genus} {pick('major', 'alpina', 'vulgaris', 'borealis')}"
    spot = [round(rng.uniform(-55, 70), places), round(rng.uniform(-170, 170), places)]
    date = pick(f"{seen:%Y-%m-%d}", f"{seen:%Y-%m-%dT%H:%M}", f"{seen:%Y-%m-%dT%H:%M:%S}")
    cells = [
        4011000000 + number * 7, uuid(), f"urn:catalog:OBS:{digits(9)}", pick("Animalia", "Plantae"), f"{genus}idae",
        genus, species, "SPECIES", f"{species} ({pick(*LAST)}, {rng.randint(1758, 1990)})", pick("SE", "US", "NA"),
        maybe(0.7, pick("Långsjön, norra stranden", "3 km NE of Elk Ford", 'trail to "Old Mill" pond', "Río Claro")),
        "PRESENT", maybe(0.5, rng.randint(1, 40)), *(spot if rng.random() < 0.93 else ["", ""]),
        maybe(0.4, pick(5.0, 30.0, 1000.0)), maybe(0.2, float(rng.randrange(3000))), maybe(0.96, date, seen.year),
        seen.day, seen.month, seen.year, rng.randint(10**6, 10**7), pick("HUMAN_OBSERVATION", "PRESERVED_SPECIMEN"),
        maybe(0.7, digits(7), f"HB-{digits(5)}"), "CC_BY_4_0", maybe(0.8, f"{pick(*FIRST)} {pick(*LAST)}"),
        f"{moment(number, 0.1):%Y-%m-%dT%H:%M:%S.%f}"[:-3] + "Z", maybe(0.4, "COORDINATE_ROUNDED;TAXON_MATCH_FUZZY"),
    ]  # fmt: skip
    return "\t".join(map(str, cells))


SPENDING = (
    '"Código Pagamento";"Data Emissão";"Código Órgão";"Nome Órgão";"Unidade Gestora";"CPF/CNPJ Favorecido";'
    '"Favorecido";"UF";"Município";"Elemento de Despesa";"Extraorçamentário";"Observação";"Valor Pago (R$)"\r\n'
)


def spending(number: int) -> str:
    company = rng.random() < 0.6
    return line([
        f"{digits(11)}2024OB{number:06}", f"{moment(number, 600):%d/%m/%Y}", pick(26000, 36000, 52000, -1),
        pick("Ministério da Educação", "Ministério da Saúde", "Sem informação"), digits(6),
        digits(14) if company else f"***.{digits(3)}.{digits(3)}-**",
        pick("CONSTRUÇÕES IPÊ LTDA", "ÁGUA & LUZ S/A") if company else pick("JOÃO P ARAÚJO", "MARIA DA CONCEIÇÃO"),
        maybe(0.9, pick("SP", "DF", "PA", "MG")), maybe(0.9, pick("SÃO PAULO", "BRASÍLIA", "BELÉM", "UBERLÂNDIA")),
        pick("Diárias - Civil", "Material de Consumo", "Outros Serviços de Terceiros"), maybe(0.95, "NÃO", "SIM"),
        maybe(0.8, f"PAGAMENTO DA NF Nº {digits(5)}{pick(',', ';')} CONFORME PROCESSO {digits(5)}.{digits(6)}/2024"),
        f"{rng.lognormvariate(7, 2) * (-1 if rng.random() < 0.02 else 1):.2f}".replace(".", ","),
    ], ";", quote_all=True) + "\r"  # fmt: skip


TILL = (
    "\ufeff取引ID,取引日時,店舗コード,店舗名,JANコード,商品名,部門,"
    "単価,数量,値引額,税率,金額,支払方法,会員番号,備考\r\n"
)


def till(number: int) -> str:
    price, count, at = rng.randrange(98, 2000, 10), rng.choice([1] * 20 + [2, 2, 3, -1]), moment(number, 20)
    return line([
        500000 + number // 3, f"{at:%Y/%m/%d} {at.hour}:{at:%M:%S}", f"{rng.randint(1, 60):04}",
        pick("青葉台店", "駅前\u3000東口店", "さくら通り店"), maybe(0.95, "49" + digits(11)),
        pick("おにぎり 紅鮭", "ﾎｯﾄｺｰﾋｰ M", "緑茶５００ｍｌ", "特製幕の内弁当（大）", "乾電池 単3×4本"),
        pick("食品", "飲料", "日用品"), price, count, maybe(0.1, 50, 0), pick("8%", "10%"), f"{price * count:,}",
        pick("現金", "クレジット", "電子マネー", "QR決済"), maybe(0.4, digits(10)), "返品、確認済" if count < 0 else "",
    ]) + "\r"  # fmt: skip


CONTACTS = (
    '"Record ID","First Name","Last Name","Email","Phone Number","Company Name","Job Title","Street Address",'
    '"State/Region","Postal Code","Lifecycle Stage","Contact owner","Create Date","Last Activity Date",'
    '"Number of Sessions","Annual Revenue","Unsubscribed from all email","Associated Deal IDs","Message"\n'
)


def contact(number: int) -> str:
    first, last = rng.choice(FIRST), rng.choice(LAST)
    message = f'Hi,\n\n{words(rng.randint(5, 50))} "{words(1)}" plan?\n\nThanks,\n{first}'
    return line([
        9100000000 + number * 50, maybe(0.95, first), maybe(0.9, last), f"{first.lower()}{digits(3)}@example.com",
        maybe(0.6, pick(f"+1202555{digits(4)}", f"(202) 555-{digits(4)}", f"07700900{digits(3)}")),
        maybe(0.7, f"{last} {pick('Labs', '& Sons', 'Group, Inc.')}"), maybe(0.5, pick("CEO", "VP, Sales", "Buyer")),
        maybe(0.3, f"{rng.randint(1, 9999)} {last} St"), maybe(0.4, pick(*STATES)),
        maybe(0.4, maybe(0.9, digits(5), "ZZ1 4QT")), pick("Lead", "Subscriber", "Opportunity", "Customer"),
        maybe(0.6, f"{pick(*FIRST)} Reed"), f"{past(6):%Y-%m-%d %H:%M}", maybe(0.6, f"{past(1):%Y-%m-%d %H:%M}"),
        float(int(rng.expovariate(0.2))), maybe(0.2, rng.randint(1, 500) * 1e5), maybe(0.2, pick("true", "false")),
        maybe(0.2, ";".join("1" + digits(10) for _ in range(rng.randint(1, 3)))),
        maybe(0.2, maybe(0.5, message, words(9))),
    ], quote_all=True)  # fmt: skip


def uplink(number: int) -> str:
    device, at = rng.randrange(400), f"{moment(number, 2):%Y-%m-%dT%H:%M:%S.%f}{digits(3)}Z"
    readings: list[dict[str, object]] = [
        {"temperature": maybe(0.9, round(rng.gauss(19, 6), 1), 20), "humidity": rng.randint(20, 99)},
        {"door_open": rng.random() < 0.2, "open_count": rng.randrange(9000)},
        {"co2": maybe(0.98, rng.randint(400, 1800), None), "pressure": round(rng.gauss(1013, 8), 2)},
    ]
    gateways = [
        {"gateway_ids": {"gateway_id": f"roof-{rng.randrange(20)}"}, "timestamp": rng.getrandbits(32),
         "rssi": -rng.randint(50, 120), "snr": rng.randint(-60, 50) / 4}
        for _ in range(rng.choice([1, 1, 2, 4]))
    ]  # fmt: skip
    decoded = {"decoded_payload": {**readings[device % 3], "battery": round(rng.uniform(2.9, 3.6), 3)}}
    return compact({
        "end_device_ids": {"device_id": f"node-{device}", "application_ids": {"application_id": "campus"},
                           "dev_eui": f"02AB00000000{device:04X}"},
        "correlation_ids": [f"gs:uplink:{hexes(26).upper()}"], "received_at": at,
        "uplink_message": {
            "f_port": 2, "f_cnt": number // 4, "frm_payload": hexes(15) + "=",
            **(decoded if rng.random() < 0.96 else {}), "rx_metadata": gateways,
            "settings": {"data_rate": {"lora": {"bandwidth": 125000, "spreading_factor": rng.randint(7, 12)}},
                         "frequency": pick("868100000", "867500000")},
            "consumed_airtime": f"{rng.uniform(0.04, 1.4):.6f}s",
        },
    })  # fmt: skip


def concept(code: str, text: str) -> dict[str, object]:
    return {"coding": [{"system": "https://codes.example.org/clinical", "code": code, "display": text}], "text": text}


def observation(number: int) -> str:
    name, unit = rng.choice([("Glucose", "mg/dL"), ("Body weight", "kg"), ("Creatinine", "µmol/L")] * 2 + [
        ("Blood pressure", ""), ("Smoking status", ""),
    ])  # fmt: skip
    pressures = [
        {"code": concept(code, text), "valueQuantity": {"value": round(rng.gauss(mean, 12)), "unit": "mm[Hg]"}}
        for code, text, mean in (("801-6", "Systolic", 125), ("802-4", "Diastolic", 80))
    ]
    return compact({
        "resourceType": "Observation", "id": uuid(),
        "meta": {"versionId": "1", "lastUpdated": moment(number, 1).isoformat(timespec="milliseconds")},
        "status": maybe(0.97, "final", "amended"), "category": [concept("exam", "Examination")],
        "code": concept(f"{sum(name.encode())}-7", name), "subject": {"reference": f"Patient/{uuid()}"},
        "encounter": maybe(0.85, {"reference": f"Encounter/{uuid()}"}, None),
        "effectiveDateTime": f"{past(10):%Y-%m-%dT%H:%M:%S}{pick('-05:00', '-04:00')}",
        "valueQuantity": {"value": round(rng.uniform(40, 160), 2), "unit": unit} if unit else None,
        "valueCodeableConcept": concept("2669", "Never smoked") if name == "Smoking status" else None,
        "component": pressures if name == "Blood pressure" else None,
        "note": maybe(0.06, [{"text": f'Patient says "{words(3)}".\n{words(12)}'}], None),
    })  # fmt: skip


VESSELS = "MMSI,BaseDateTime,LAT,LON,SOG,COG,Heading,VesselName,IMO,CallSign,VesselType,Status,Length,Draft,Class\n"


def vessel(number: int) -> str:
    ship = rng.randrange(9000)
    large = ship % 3 > 0
    return line([
        366000000 + ship * 97, f"{moment(number, 0.02):%Y-%m-%dT%H:%M:%S}", f"{rng.uniform(24, 49):.5f}",
        f"{rng.uniform(-125, -66):.5f}", maybe(0.4, f"{rng.uniform(0, 22):.1f}", "0.0"), f"{rng.uniform(0, 360):.1f}",
        maybe(0.5, float(rng.randrange(360)), 511.0), f"{pick('MISS', 'CAPT', 'SEA')} {FIRST[ship % 2].upper()}",
        f"IMO{9000000 + ship}" if large else maybe(0.5, "IMO0000000"), maybe(0.9, f"WD{ship:04}"),
        pick(31, 37, 52, 60, 70), pick(0, 1, 5, 15) if large else "", maybe(0.93, 10 + ship % 290),
        maybe(0.6, ship % 140 / 10) if large else "", "A" if large else "B",
    ])  # fmt: skip


CALLS = (
    "account string, src string, dst string, context string, caller_id string, channel string, dst_channel string, "
    "app string, app_data string, started timestamp, answered timestamp, ended timestamp, duration int, "
    "billed int, disposition string, flags string, unique_id string, user_field string"
)


def phone_call(number: int) -> str:
    start, ring, agent = moment(number, 15), rng.randint(1, 30), rng.randint(100, 260)
    talk, outside = int(rng.expovariate(1 / 150)) if rng.random() < 0.7 else 0, f"01632960{digits(3)}"
    answer, end = (f'"{start + timedelta(seconds=s):%Y-%m-%d %H:%M:%S}"' for s in (ring, ring + talk))
    before = [
        maybe(0.2, "sales"), agent, maybe(0.9, outside, pick("s", "*97")), pick("from-internal", "ext-queues"),
        f'"{maybe(0.8, pick(*FIRST))}" <{agent}>', f"PJSIP/{agent}-{2 * number:08x}",
        maybe(0.9, f"PJSIP/trunk-{2 * number + 1:08x}"), "Dial", f"PJSIP/{outside}@trunk,60,tT",
        f"{start:%Y-%m-%d %H:%M:%S}",
    ]  # fmt: skip
    outcome = "ANSWERED" if talk else pick("NO ANSWER", "BUSY")
    after = [outcome, "DOCUMENTATION", f"{start.timestamp():.0f}.{number}", ""]
    middle = f",{answer if talk else ''},{end},{ring + talk},{talk},"
    return line(before, quote_all=True) + middle + line(after, quote_all=True)


BLIND = {
    "cloudfront-logs": Shape(
        cloudfront,
        CLOUDFRONT,
        [*options("sep=\t", "comment=#", "nullValue=-"), "--schema", REQUESTS],
        duckdb=", sep='\\t', skip=2, header=false, nullstr='-'",
        polars=", separator='\\t', skip_rows=2, has_header=False, null_values='-', try_parse_dates=True",
    ),
    "loan-tape": Shape(loan, LOANS, polars=", infer_schema_length=1000"),
    "gbif-species": Shape(
        gbif,
        GBIF,
        [*INFER, *options("sep=\t")],
        duckdb=", sep='\\t', quote='', types={'eventDate': 'varchar'}",
        polars=", separator='\\t', quote_char=None",
    ),
    "brazil-spending": Shape(
        spending,
        SPENDING,
        [*INFER, *options("sep=;", "encoding=ISO-8859-1")],
        duckdb=", sep=';', encoding='latin-1', decimal_separator=',', dateformat='%d/%m/%Y'",
        polars=", separator=';', encoding='utf8-lossy', decimal_comma=True",  # a scan has no Latin-1
        encoding="latin-1",
    ),
    "japanese-till": Shape(till, TILL, duckdb=", timestampformat='%Y/%m/%d %-H:%M:%S'"),
    "hubspot-leads": Shape(
        contact,
        CONTACTS,
        [*INFER, *options("multiLine=true", 'escape="')],
        polars=", null_values='', infer_schema_length=1000, try_parse_dates=True",
    ),
    "lorawan-uplinks": Shape(uplink, "", [], "json"),
    "fhir-results": Shape(observation, "", [], "json", polars=", infer_schema_length=1000"),
    "ais-vessels": Shape(vessel, VESSELS, polars=", try_parse_dates=True"),
    "asterisk-calls": Shape(
        phone_call,
        "",
        [*options('escape="'), "--schema", CALLS],
        duckdb=", header=false",
        polars=", has_header=False, try_parse_dates=True",
    ),
}
shapes.SHAPES.clear()
shapes.SHAPES.update(BLIND)

if __name__ == "__main__":
    shapes.main()
