//! Read calls as users paste them.

use dryread::Read;
use fastrand::Rng;

use crate::fuzzing::mutate_text;
use crate::support::{Scratch, rounds};

/// Each with the call that it amounts to.
const CALLS: [(&str, &str); 14] = [
    (
        r#"df = spark.read.csv('data', header=True, sep='\t', comment=None)"#,
        r#"spark.read.option("header", True).option("sep", "\t").csv("data")"#,
    ),
    (
        "(spark.read # why\n  .format('csv')\n  .options(**{'header': 'true'}, sep=';')\n  .load('data')\n  .filter(lambda x: x > 1))",
        r#"spark.read.option("header", True).option("sep", ";").csv("data")"#,
    ),
    (
        "df = spark.read \\\r\n  .option('quote', \"\\\"\") \\\r\n  .json(['data', 'more'])\r\ndf.show()",
        r#"spark.read.option("quote", '"').json(["data", "more"])"#,
    ),
    (
        "val df: DataFrame = spark.read // why\n  .options(Map(\"header\" -> \"true\"))\n  .csv(\"data\", \"more\")",
        r#"spark.read.option("header", True).csv(["data", "more"])"#,
    ),
    ("val all = Seq(\"a\", \"b\"); spark.read.parquet(all: _*)", r#"spark.read.parquet("a", "b")"#),
    (r#"spark.read.load("data")"#, r#"spark.read.parquet("data")"#),
    (
        "root = 'da'\nreader = spark.read.option('multiLine', True)\ndisplay(reader.json(f'{root}' + 'ta'))",
        r#"spark.read.option("multiLine", True).json("data")"#,
    ),
    (
        "from pyspark.sql import types as T\nschema = T.StructType([\n  T.StructField('order id', T.LongType(), True),\n  T.StructField('tags', T.ArrayType(T.DecimalType(9, 2))),\n])\nspark.read.json('data', schema)",
        r#"spark.read.schema("`order id` BIGINT, tags ARRAY<DECIMAL(9,2)>").json("data")"#,
    ),
    (
        "val inner = StructType(StructField(\"a\", IntegerType, nullable = false) :: Nil)\nval schema = new StructType()\n  .add(\"n\", \"int\")\n  .add(\"m\", inner)\nspark.read.schema(schema).json(\"data\")",
        r#"spark.read.schema("n int, m STRUCT<a INT>").json("data")"#,
    ),
    (
        "spark.read.schema('''\n  a INT,\n  b STRING''').csv(r'da\\ta')",
        r#"spark.read.schema("a INT, b STRING").csv("da\\ta")"#,
    ),
    ("spark.read.option('wholetext', True).text('data')", r#"spark.read.text("data")"#),
    (
        "val t = spark.read.option(\"wholetext\", true).text(\"data\")",
        r#"spark.read.option("wholetext", True).format("text").load("data")"#,
    ),
    ("lines = spark.sparkContext.textFile('data', minPartitions=2 * 4).map(len)", r#"sc.textFile("data", 8)"#),
    ("sc.sequenceFile[String, Int](\"data\", 3)", r#"sc.sequenceFile("data", minSplits=3)"#),
];

#[test]
fn pyspark_and_scala_are_understood_and_what_is_printed_parses_again() {
    let scratch = Scratch::with(&[("a.csv", b"n\n1\n")]);
    for (code, call) in CALLS {
        for code in [code, call] {
            assert_eq!(scratch.json(&["predict", "--call", code])["call"], call, "{code}");
        }
    }
}

#[test]
fn what_is_not_understood_is_pointed_at() {
    for (code, place) in [
        ("spark.read\n  .tabel('x')", "line 2, column 4, at “tabel”"),
        ("spark.read.option('sep', get_sep()).csv('x')", "at “get_sep()”: dryread runs no code"),
        ("spark.read.schema(orders).csv('x')", "at “orders”: paste the line that sets orders"),
        ("spark.read.csv('x)", "this quote is not closed"),
        ("spark.read.csv(“x”)", "straight quotes"),
        ("spark.read.csv(\"a\", \"b\")", "another path in Scala, and the schema in PySpark"),
        ("spark.read.format('iceberg').load('x')", "at “'iceberg'”"),
        ("spark.readStream.csv('x')", "batch reads only"),
        ("spark.readStream.format('cloudFiles').load('x')", "cloudFiles.format"),
        ("select * from read_files(folder)", "one path in quotes"),
        ("spark.read.csv('a')\nspark.read.csv('b')", "a second read"),
        ("spark.read.option('a', 'b')", "must go on to"),
        ("spark.read.csv(path)", "paste the line that sets path"),
        ("spark.read.csv('a', delimiter=';')", "no argument delimiter and raises a TypeError"),
        ("spark.read.json('a', multiline=True)", "write multiLine"),
        ("spark.read.parquet('a', schema='n INT')", "ignores it in silence"),
        ("spark.read.parquet(['a', 'b'])", "fails on a list"),
        ("spark.read.option('path', 'a').load('b')", "the option path is set too"),
        ("all = ['a']\nall.append('b')\nspark.read.csv(all)", "line 2, column 1"),
        ("p = 'a'\np += '/b'\nspark.read.csv(p)", "what p is in the end"),
        ("o = {}\no['sep'] = ';'\nspark.read.csv('a', **o)", "what o is in the end"),
        ("p = 'a'\nif x:\n  p = 'b'\nspark.read.csv(p)", "what p is in the end"),
        ("r = spark.read\nif x: r = r.option('sep', ';')\nr.csv('a')", "whether this line counts"),
        ("sc.textFile('a', 16 // 4\n)", "dryread runs no code"),
        ("df = spark.read.csv('a')\nspark.conf.set('spark.sql.files.maxPartitionBytes', 4)", "put it above"),
    ] {
        let output = Scratch::with(&[]).run(&["check", "--call", code]);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && message.contains(place), "{code}: {message}");
    }
}

#[test]
fn a_given_folder_stands_in_for_the_path_and_settings_count() {
    let scratch = Scratch::with(&[("a.csv", b"n\n1\n2\n3\n"), ("b.txt", b"x\n")]);
    let code = "spark.conf.set('spark.sql.files.maxPartitionBytes', 4)\nspark.read.csv('s3a://bucket/sales/*.csv', header=True)";
    let answer = scratch.json(&["predict", "data", "--call", code]);
    assert_eq!(answer["files"], serde_json::json!(["data/a.csv"]));
    assert_eq!(answer["partitions"].as_array().unwrap().len(), 2);
    assert_eq!(
        scratch.json(&["predict", "data/a.csv", "--call", "spark.read.csv(path)", "-o", "header=true"])["rowCount"],
        3
    );
}

#[test]
fn a_setting_counts_however_it_is_made() {
    let scratch = Scratch::with(&[("a.csv", b"n\n1\n2\n3\n")]);
    for setting in [
        "spark.sql('SET KEY=4')",
        "SparkSession.builder.config(map={'KEY': 4}).getOrCreate()",
        "conf = SparkConf().setAll([('KEY', '4')])",
    ] {
        let code = setting.replace("KEY", "spark.sql.files.maxPartitionBytes") + "\nspark.read.csv('data')";
        assert_eq!(scratch.json(&["predict", "--call", &code])["partitions"].as_array().unwrap().len(), 2, "{code}");
    }
}

#[test]
fn a_credential_in_the_code_reaches_no_output() {
    let scratch = Scratch::with(&[("a.csv", b"n\n1\n")]);
    let code = "spark.conf.set('spark.hadoop.fs.s3a.access.key', vault.get('k'))\n\
        spark.read.option('fs.s3a.secret.key', 'hunter2').csv('s3a://id:hunter2@b/sales/a.csv', header=True)";
    let run = |words: &[&str]| scratch.text(&[words, &["data/a.csv", "--call", code]].concat());
    let printed = run(&["check", "--html=page.html"]) + &run(&["check", "--json"]) + &run(&["fix", "--script=s.py"]);
    let [page, script] = ["page.html", "s.py"].map(|name| std::fs::read_to_string(scratch.base().join(name)).unwrap());
    assert!(script.contains("ROOT = \"s3a://REDACTED@b/sales\""), "{script}");
    assert!(printed.contains("fs.s3a.secret.key") && !(printed + &page + &script).contains("hunter2"));
}

#[test]
fn no_code_makes_the_parser_panic_or_swell() {
    let doubling = format!("a = 'xx'\n{}spark.read.csv(a)", "a = a + a\n".repeat(80));
    for code in [doubling, "(".repeat(100_000), format!("a = []\n{}spark.read.csv(a)", "a = [a]\n".repeat(50_000))] {
        assert!(Read::from_code(&code).is_err());
    }
    let mut understood = 0;
    for seed in rounds(2_000) {
        let random = &mut Rng::with_seed(seed);
        understood += usize::from(Read::from_code(&mutate_text(CALLS[random.usize(..CALLS.len())].0, random)).is_ok());
    }
    assert!(understood > 0);
}
