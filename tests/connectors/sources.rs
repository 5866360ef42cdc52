use super::*;
use millrace::runtime::{Rate, Saved};

/// Reads a little, then restores at the next parallelism, and so on. Returns every row's first value, sorted.
fn read_through_rescales(fixture: &Fixture, parallelisms: &[u32]) -> Vec<i64> {
    let (mut rows, mut sources) = (Vec::new(), fixture.sources(parallelisms[0]).unwrap());
    for &parallelism in &parallelisms[1..] {
        for (index, source) in sources.iter_mut().enumerate() {
            rows.extend(rows_of(&source.read(index + 2, &mut Context::default()).unwrap()));
        }
        let states: Vec<_> = sources.iter().map(|source| Some(source.snapshot())).collect();
        sources = fixture.sources(parallelism).unwrap();
        let is_same = states.len() == sources.len();
        for (index, source) in sources.iter_mut().enumerate() {
            source.restore(&Saved { states: &states, same_subtask: is_same.then_some(index), records: 0 });
        }
    }
    rows.extend(sources.iter_mut().flat_map(|source| drain(&mut **source, 7).unwrap()));
    let mut ids: Vec<_> = rows.iter().map(|row| if let Value::Long(id) = row[0] { id } else { -1 }).collect();
    ids.sort_unstable();
    ids
}

#[test]
fn each_row_is_read_once_through_restores_and_rescales() {
    let id = [("id", TypeKind::Int)];
    let files = |format: &str, text: &dyn Fn(Vec<String>) -> String| {
        (0..5).fold(Fixture::new(&id, &format!("connector=filesystem path=/in format={format}")), |fixture, file| {
            fixture
                .with_file(&format!("/in/{file}"), &text((file * 40..file * 40 + 40).map(|n| n.to_string()).collect()))
        })
    };
    let fixtures = [
        Fixture::new(&id, "connector=datagen fields.id.kind=sequence fields.id.start=0 fields.id.end=199"),
        files("csv", &|ids| ids.join("\r\n")),
        files("json", &|ids| format!("[{{\"id\":{}}}]\n\n", ids.join("},{\"id\":"))),
    ];
    for fixture in &fixtures {
        for parallelisms in [&[1, 1][..], &[3, 3, 2], &[2, 7, 1, 4, 4]] {
            assert_eq!(read_through_rescales(fixture, parallelisms), (0..200).collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_folder_is_read_without_its_hidden_files() {
    let read = |options: &str| {
        let fixture =
            Fixture::new(&[("path", TypeKind::STRING)], &format!("connector=filesystem format=csv {options}"));
        let paths = ["/in/a.csv", "/in/.b.csv", "/in/_c/d.csv", "/in/e/f.txt"];
        paths.iter().fold(fixture, |fixture, path| fixture.with_file(path, path)).read_all(10).unwrap().concat()
    };
    let text = |path: &str| Value::Text(path.into());
    assert_eq!(read("path=file:///in/"), [text("/in/a.csv"), text("/in/e/f.txt")]);
    assert_eq!(read("path=/in source.path.regex-pattern=.*txt"), [text("/in/e/f.txt")]);
}

fn random_table() -> Fixture {
    let fields = [
        ("n", TypeKind::Int),
        ("price", TypeKind::Decimal { precision: 4, scale: 2 }),
        ("code", TypeKind::STRING),
        ("at", TypeKind::Timestamp(3)),
        ("tags", TypeKind::Array(TypeKind::Char(2).nullable().into())),
    ];
    let options = "connector=datagen number-of-rows=2000 fields.n.min=-1 fields.n.max=2 fields.n.null-rate=0.25 \
                   fields.price.min=90 fields.code.length=20 fields.code.var-len=true fields.at.max-past=5s";
    Fixture::new(&fields, options)
}

#[test]
fn random_values_keep_to_their_options() {
    let rows = random_table().read_all(500).unwrap();
    let count = |value: Value| rows.iter().filter(|row| row[0] == value).count();
    assert!((430..570).contains(&count(Value::Null)));
    assert!((-1..=2).all(|n| (310..440).contains(&count(Value::Long(n)))));
    for row in &rows {
        let [_, Value::Long(price), Value::Text(code), Value::Long(at), Value::List(tags)] = &row[..] else { panic!() };
        assert!((9000..=9999).contains(price) && (-5000..=0).contains(at) && tags.len() == 3);
        assert!((1..20).contains(&code.len()) && code.bytes().all(|digit| b"0123456789abcdef".contains(&digit)));
    }
}

#[test]
fn random_values_do_not_depend_on_the_size_of_batches() {
    assert_eq!(random_table().read_all(1).unwrap(), random_table().read_all(333).unwrap());
}

#[test]
fn each_datagen_subtask_rounds_its_rate_up() {
    let rate = |options: &str, parallelism| Fixture::new(&[], options).source_spec(parallelism).unwrap().rate;
    assert_eq!(rate("connector=datagen", 1), Some(Rate::steady(10_000.0)));
    assert_eq!(rate("connector=datagen rows-per-second=5", 4), Some(Rate::steady(8.0)));
}
