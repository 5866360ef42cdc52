use super::*;
use millrace::error::{Code, Error};
use millrace::runtime::Random;
use rand::{Rng, SeedableRng};

fn stock(options: &str, text: &str) -> Fixture {
    let fields = [("sku", TypeKind::STRING), ("on_hand", TypeKind::Int), ("counted_on", TypeKind::Date)];
    Fixture::new(&fields, &format!("connector=filesystem path=/stock {options}")).with_file("/stock", text)
}

#[track_caller]
fn assert_says(error: &Error, code: Code, words: &str) {
    let said = format!("{} {}", error.message, error.hint.as_deref().unwrap_or_default());
    assert!(error.code == code && said.contains(words), "{:?}: {said}", error.code);
}

#[test]
fn the_rows_ahead_of_a_bad_one_get_through_and_the_error_names_file_line_and_field() {
    let text = "a,1,2025-03-01\n\"b\nb\",2,2025-03-01\nc,3,soon\nd,many,2025-03-01\n";
    let mut source = stock("format=csv", text).sources(1).unwrap().remove(0);
    let mut rows = 0;
    let error = loop {
        match source.read(100, &mut Context::default()) {
            Ok(batch) => rows += batch.len,
            Err(error) => break error,
        }
    };
    assert_eq!((rows, &*error.message), (2, "/stock, line 4: field `counted_on`: 'soon' is not a valid DATE"));
}

#[test]
fn a_bad_row_gets_a_hint_at_its_cause() {
    let cases = [
        ("csv", "SKU,On hand,Counted on\na,1,2025-03-01", "looks like a header"),
        ("csv", "Stock in March\na,1,2025-03-01", "a title"),
        ("csv", "a;1;2025-03-01", "'csv.field-delimiter' = ';'"),
        ("csv", "a\t1\t2025-03-01", "'csv.field-delimiter' = '\\t'"),
        ("csv", "a,1,2025-03-01\n\n", "The line is empty"),
        ("csv", "a,,2025-03-01", "'csv.null-literal' = ''"),
        ("csv", "a, 1, 2025-03-01", "'csv.trim-spaces'"),
        ("csv", "a,1,01/03/2025", "spelled like 2025-03-30"),
        ("csv", "a, \"1,2\",2025-03-01", "after a blank"),
        ("csv", "a,1,2025-03-01\n\u{feff}a,x,2025-03-01", "byte order mark"),
        ("csv", "a\0,\x001\0,\0", "UTF-16"),
        ("csv", "a,\"1,200\",2025-03-01", "without grouping"),
        ("csv", "a,1,2025-03-01,x", "has 4 fields"),
        ("csv", "a,1", "before field `counted_on`"),
        ("csv", "\"a,1,2025-03-01", "never closed"),
        ("csv", "{\"sku\":\"a\"}", "looks like JSON"),
        ("json", "{\n  \"sku\": \"a\"\n}", "pretty-printed"),
        ("json", "{}\n{\"sku\":'a'}", "line 2: the JSON is malformed at column 8"),
        ("json", "{}\r{}\r", "bare CR"),
        ("json", "a,1,2025-03-01", "is not a JSON object"),
        ("json json.fail-on-missing-field=true", "{\"Sku\":1}", "`sku` is missing Did you mean `Sku`"),
    ];
    for (format, text, words) in cases {
        assert_says(&stock(&format!("format={format}"), text).read_all(100).unwrap_err(), Code::Data, words);
    }
}

#[test]
fn a_bad_option_names_the_nearest_good_one() {
    let cases = [
        ("connector=datagne", Code::Invalid, "Did you mean `datagen`"),
        ("conector=datagen", Code::Invalid, "Did you mean `connector`"),
        ("connector=rabbitmq", Code::Unsupported, "`rabbitmq` connector"),
        ("connector=print", Code::Invalid, "cannot be read from"),
        ("connector=datagen fields.s.lenght=3", Code::Invalid, "Did you mean `fields.s.length`"),
        ("connector=datagen fields.s.length=2000000000", Code::Limit, "over 1 MiB"),
        ("connector=datagen number-of-rows=1e6", Code::Invalid, "a whole number"),
        ("connector=filesystem path=/a format=CSV", Code::Invalid, "Did you mean `csv`"),
        ("connector=filesystem path=/a format=protobuf", Code::Unsupported, "`protobuf` format"),
        ("connector=filesystem path=/a format=csv field-delimiter=;", Code::Invalid, "`csv.field-delimiter`"),
        ("connector=filesystem path=/order.csv format=csv", Code::Data, "Did you mean `/orders.csv`"),
    ];
    for (options, code, words) in cases {
        let fixture = Fixture::new(&[("s", TypeKind::STRING)], options).with_file("/orders.csv", "");
        assert_says(&fixture.read_all(1).unwrap_err(), code, words);
    }
}

#[test]
fn text_that_is_not_utf8_is_refused_with_its_line() {
    assert_says(&Files::default().write("/a", b"tea\ncaf\xe9".into()).unwrap_err(), Code::Invalid, "line 2");
}

#[test]
fn deep_json_is_an_error_and_not_a_crash() {
    let text = format!("{{\"sku\":{}", "[".repeat(100_000));
    assert_says(&stock("format=json", &text).read_all(1).unwrap_err(), Code::Data, "malformed");
}

#[test]
fn damaged_files_never_panic_and_read_alike_in_batches_of_any_size() {
    let nested = TypeKind::Row([Field::new("x", TypeKind::Double.nullable())].into());
    let fields = [
        ("s", TypeKind::STRING),
        ("m", TypeKind::Decimal { precision: 5, scale: 2 }),
        ("t", TypeKind::Timestamp(3)),
        ("a", TypeKind::Array(TypeKind::Int.nullable().into())),
        ("r", nested),
    ];
    let csv = "\"é \"\"x\"\"\",1.5,2025-03-01 12:30:45.5,1;2,3e2\r\n";
    let object = r#"{"s":{"é":["\ud83c\udf89\n",-1.5e3]},"m":1.5,"t":"2025-03-01 12:30:45","a":[1,null],"r":{"x":2}}"#;
    let json = format!("{object}\n[{object}, {object}]\n");
    let cases = [
        ("csv", csv.to_owned()),
        ("csv csv.escape-character=\\ csv.trim-spaces=true csv.allow-comments=true", csv.to_owned()),
        ("csv csv.field-delimiter=§ csv.disable-quote-character=true", csv.replace(',', "§")),
        ("json", json),
    ];
    let damage: Vec<char> = "\",;:\\\n\r {}[]#-.eu09é§©🎉\u{feff}".chars().collect();
    let mut random = Random::seed_from_u64(1);
    let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
    for (format, line) in cases.iter().cycle().take(4000) {
        let mut letters: Vec<char> = line.repeat(3).chars().collect();
        letters.truncate(letters.len() - below(2) * below(line.len()));
        for _ in 0..=below(4) {
            let at = below(letters.len());
            letters.splice(at..at + below(2), [damage[below(damage.len())]]);
        }
        let (text, ignores) = (String::from_iter(letters), below(2) == 0);
        let name = format.split(' ').next().unwrap();
        let options = format!("connector=filesystem path=/f format={format} {name}.ignore-parse-errors={ignores}");
        let fixture = Fixture::new(&fields, &options).with_file("/f", &text);
        let one_by_one = fixture.read_all(1);
        assert_eq!(one_by_one, fixture.read_all(100), "{text}");
        assert!(one_by_one.is_ok() || !ignores, "{text}");
    }
}
