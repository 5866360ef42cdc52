use super::*;
use millrace::data::{Nanos, SECOND, Values};
use millrace::error::Code;
use millrace::runtime::{Saved, Signal, State};
use std::rc::Rc;

fn table(options: &str) -> Fixture {
    Fixture::new(&[("n", TypeKind::Int)], &format!("connector=filesystem path=/out {options}"))
}

fn write(sink: &mut dyn Operator, numbers: &[i64]) -> Result<Batch> {
    let batch = Batch::new(vec![Rc::new(Values::Long(numbers.to_vec()).into())], numbers.len());
    sink.process(0, batch, &mut Context::default())
}

fn signal(sink: &mut dyn Operator, signal: Signal, now: Nanos) -> State {
    sink.on_signal(signal, &mut Context { now, ..Context::default() }).unwrap();
    sink.snapshot().unwrap()
}

fn signal_and_commit(sink: &mut dyn Operator, kind: Signal, now: Nanos) {
    let state = signal(sink, kind, now);
    sink.commit(&state);
    sink.commit(&state);
}

fn committed(fixture: &Fixture) -> Vec<String> {
    fixture.files.read("/out").unwrap().iter().map(|file| file.text.to_string()).collect()
}

#[test]
fn csv_shows_when_the_checkpoint_that_covers_it_completes() {
    let fixture = table("format=csv");
    let sink = &mut *fixture.sink(subtask(0, 1));
    write(sink, &[1, 2]).unwrap();
    let checkpoint = signal(sink, Signal::Checkpoint, 0);
    write(sink, &[3]).unwrap();
    assert!(committed(&fixture).is_empty());
    sink.commit(&checkpoint);
    assert_eq!(committed(&fixture), ["1\n2\n"]);
}

#[test]
fn json_also_waits_for_the_rolling_policy() {
    let fixture = table("format=json sink.rolling-policy.rollover-interval=90s sink.rolling-policy.file-size=10b");
    let sink = &mut *fixture.sink(subtask(0, 1));
    write(sink, &[1, 2, 3]).unwrap();
    signal_and_commit(sink, Signal::Checkpoint, SECOND);
    assert_eq!(committed(&fixture), ["{\"n\":1}\n{\"n\":2}\n"]);

    assert_eq!(sink.next_timer(), Some(120 * SECOND));
    signal(sink, Signal::Timer, 120 * SECOND);
    signal_and_commit(sink, Signal::Checkpoint, 121 * SECOND);
    assert_eq!(committed(&fixture)[1], "{\"n\":3}\n");
    assert_eq!(sink.next_timer(), None);
}

#[test]
fn a_restore_keeps_what_the_checkpoint_covers_and_no_more() {
    for format in ["format=csv", "format=json"] {
        let fixture = table(format);
        let before_failure = |index: u32| {
            let sink = &mut *fixture.sink(subtask(index, 2));
            write(sink, &[i64::from(index) + 1]).unwrap();
            let state = signal(sink, Signal::Checkpoint, 0);
            write(sink, &[9]).unwrap();
            signal(sink, Signal::Checkpoint, 0);
            Some(state)
        };
        let states = [before_failure(0), before_failure(1)];
        let sink = &mut *fixture.sink(subtask(0, 1));
        sink.restore(&Saved { states: &states, same_subtask: None, records: 0 });
        write(sink, &[3]).unwrap();
        signal_and_commit(sink, Signal::End, 0);

        let mut digits: Vec<_> = committed(&fixture).concat().chars().filter(char::is_ascii_digit).collect();
        digits.sort_unstable();
        assert_eq!(digits, ['1', '2', '3'], "{format}");
    }
}

#[test]
fn an_endless_sink_meets_the_limit_and_gives_the_room_back() {
    let fixture = table("format=csv");
    let nearly_all = (512 << 20) - 1000;
    fixture.files.write("/zeros", vec![0; nearly_all]).unwrap();
    assert_eq!(write(&mut *fixture.sink(subtask(0, 1)), &[1; 500]).unwrap_err().code, Code::Limit);
    assert!(write(&mut *fixture.sink(subtask(0, 1)), &[1; 200]).is_ok());
}
