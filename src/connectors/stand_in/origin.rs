//! What the readers of one stand-in table share: where its rows come from, and how they are split.

use super::codec::Codec;
use super::feed::{Feed, Split, retained};
use super::kafka::{self, Offsets};
use super::knobs::Knobs;
use super::made_up::MadeUp;
use super::metadata::{self, MetadataColumn};
use super::systems::{Scan, System};
use super::{Checked, topic_name};
use crate::connectors::Changes;
use crate::connectors::options::Options;
use crate::data::{RowKind, binary_hash};
use crate::error::{Error, Result};
use crate::expr::Regex;
use crate::runtime::derive_seed;
use crate::storage::{Message, Storage, Topic, Topics, normalized_path};
use crate::whole_module::whole_module_only;
use indexmap::IndexMap;
use std::cell::OnceCell;
use std::rc::Rc;

/// The rows of a made-up topic that is read up to a bound.
const BOUNDED_ROWS: u64 = 1_000;
/// A made-up changelog remembers each key's last row.
const MAX_CHANGING_KEYS: u32 = 1_000_000;

pub struct Origin {
    pub system: &'static System,
    pub scan: Scan,
    pub changes: Changes,
    pub topics: Topics,
    pub metadata: Vec<MetadataColumn>,
    pub made_up: Rc<MadeUp>,
    /// Why its rows cannot be read, if that shows only once it runs.
    pub failure: OnceCell<Error>,
    /// Of its topic, or several with `;` between them.
    name: String,
    pattern: Option<Rc<Regex>>,
    start: Offsets,
    end: Option<Offsets>,
    /// All, and those that get records, unless a job writes the topic.
    partitions: (u32, u32),
    codec: Codec,
    made_up_codec: Codec,
    replay: Option<Replay>,
    /// So that all subtasks of a scan see the same rows.
    snapshot: OnceCell<Option<Rc<[Message]>>>,
}

struct Replay {
    path: String,
    lines: Rc<[Message]>,
    /// For a connector that has no format of its own.
    codec: Option<Codec>,
}

impl Origin {
    pub fn new(system: &'static System, options: &Options, checked: Checked, storage: &Storage) -> Result<Self> {
        let (table, Checked { knobs, codec }, scan) = (options.table, checked, (system.scan)(options));
        let changes = match scan {
            _ if codec.holds_changes => Changes::All,
            Scan::Changes => Changes::All,
            Scan::Upserts => Changes::Upserts,
            Scan::Follow if !table.primary_key.is_empty() => Changes::Upserts,
            _ => Changes::Inserts,
        };
        let name = topic_name(options);
        let is_stream_of_events = changes == Changes::Inserts && matches!(scan, Scan::Messages | Scan::Follow);
        let key_fields = if table.primary_key.is_empty() && !is_stream_of_events { &[0] } else { table.primary_key };
        let seed = derive_seed(storage.topics.seed, binary_hash(name.as_bytes()).into());
        let made_up = MadeUp::new(table, key_fields, &knobs, seed);
        if changes != Changes::Inserts && made_up.keys > MAX_CHANGING_KEYS {
            return Err(Error::limit(format!("A stand-in that updates its rows may have {MAX_CHANGING_KEYS} keys"))
                .at(table.span));
        }
        let replay = replay(system, options, &knobs, &codec, storage).map_err(|error| error.at(table.span))?;
        let default = if system.is_queue() { knobs.default_partitions } else { 1 };
        let (all, mut active) = knobs.partitions.unwrap_or((default, default));
        if changes != Changes::Inserts {
            // One key's changes must stay in one partition.
            active = active.min(if replay.is_some() { 1 } else { made_up.keys });
        }
        if let Some(partitions) = knobs.partitions {
            storage.topics.wish_for(&name, partitions);
        }
        let format_metadata = if codec.holds_changes { metadata::OF_CHANGE_FORMATS } else { "" };
        let (start, end) =
            if system.is_kafka() { (kafka::start(options)?, kafka::end(options)?) } else { (Offsets::Earliest, None) };
        Ok(Self {
            system,
            scan,
            changes,
            topics: storage.topics.clone(),
            metadata: metadata::columns(&[system.metadata, format_metadata].concat(), options, false)?,
            made_up: Rc::new(made_up),
            failure: OnceCell::new(),
            pattern: options
                .parsed("topic-pattern", "a regular expression", &|pattern| Regex::anchored(pattern).ok()?)?,
            name,
            start: if changes == Changes::Upserts { Offsets::Earliest } else { start },
            end,
            partitions: (all, active),
            codec,
            made_up_codec: Codec::plain(table, "json")?,
            replay,
            snapshot: OnceCell::new(),
        })
    }

    pub fn is_bounded(&self) -> bool {
        self.scan == Scan::Snapshot || self.end.is_some() || self.replay.is_some()
    }

    pub fn replayed_lines(&self) -> Option<&Rc<[Message]>> {
        self.replay.as_ref().map(|replay| &replay.lines)
    }

    /// Those of its topics that a job writes, or has written.
    pub fn written_topics(&self) -> Vec<Rc<Topic>> {
        let mut topics = self.topics.of_system(self.system.storage());
        topics.retain(|topic| match &self.pattern {
            Some(pattern) => pattern.is_found_in(&topic.name),
            None => topic.name == self.name || self.name.split(';').any(|name| name.trim() == topic.name),
        });
        topics
    }

    /// Those of all subtasks. A topic that appears while the job runs is read from its start.
    pub fn splits(&self, is_running: bool) -> Vec<Split> {
        let is_snapshot = self.scan == Scan::Snapshot;
        let listed = self.replayed_lines().or_else(|| is_snapshot.then(|| self.snapshot())?);
        let mut splits = Vec::new();
        for topic in self.written_topics().iter().filter(|_| listed.is_none()) {
            for partition in 0..topic.partition_count {
                let start = if is_running { 0 } else { self.start.of(topic, partition) };
                let end = self.end.as_ref().map(|end| end.of(topic, partition));
                splits.push(Split::new(Feed::Written(topic.clone()), partition, topic.active_count, start, end));
            }
        }
        if splits.is_empty() {
            let made_up = Feed::MadeUp(self.made_up.clone(), self.changes);
            let (feed, total) = match listed {
                Some(messages) => (Feed::Listed(messages.clone()), Some(messages.len() as u64)),
                None if is_snapshot => (made_up, Some(self.made_up.keys.into())),
                None => (made_up, self.end.as_ref().map(|_| BOUNDED_ROWS)),
            };
            let (all, active) = self.partitions;
            splits.extend((0..all).map(|partition| Split::in_turn(feed.clone(), partition, active, total)));
        }
        splits
    }

    /// The rows that jobs have left in the table, if any job writes it.
    fn snapshot(&self) -> Option<&Rc<[Message]>> {
        let take = || {
            let (mut rows, mut by_key) = (Vec::<Option<Message>>::new(), IndexMap::<String, usize>::new());
            let topic = self.written_topics().pop()?;
            for partition in 0..topic.partition_count {
                for offset in 0..topic.end(partition) {
                    let message = match retained(&topic, partition, offset) {
                        Ok(message) => message,
                        Err(error) => return self.failure.set(error).ok().map(|()| Rc::default()),
                    };
                    if message.key_len > 0
                        && let Some(replaced) = by_key.insert(message.key().to_owned(), rows.len())
                    {
                        rows[replaced] = None;
                    }
                    rows.push(Some(message).filter(|message| !message.kind.retracts()));
                }
            }
            Some(rows.into_iter().flatten().collect())
        };
        self.snapshot.get_or_init(take).as_ref()
    }

    pub fn made_up_codec(&self) -> &Codec {
        &self.made_up_codec
    }

    /// For the messages of a file or of a job.
    pub fn stored_codec(&self) -> &Codec {
        self.replay.as_ref().and_then(|replay| replay.codec.as_ref()).unwrap_or(&self.codec)
    }

    pub fn codec_of(&self, feed: &Feed) -> &Codec {
        if matches!(feed, Feed::MadeUp(..)) { &self.made_up_codec } else { self.stored_codec() }
    }

    pub fn name_of<'a>(&'a self, split: &'a Split) -> &'a str {
        split.topic().map_or(self.name.split(';').next().unwrap_or_default(), |topic| &topic.name)
    }

    /// Says where a bad message is.
    pub fn place(&self, split: &Split, offset: u64) -> String {
        match &self.replay {
            Some(replay) => {
                self.place_of(&replay.lines[(offset * u64::from(split.active)) as usize + split.partition as usize])
            }
            None => format!("`{}`, partition {}, offset {offset}", self.name_of(split), split.partition),
        }
    }

    /// The same for one that no reader has taken.
    pub fn place_of(&self, message: &Message) -> String {
        let in_file = |replay: &Replay| format!("{}, line {}", replay.path, message.timestamp_ms);
        self.replay.as_ref().map_or_else(|| format!("`{}`", self.name), in_file)
    }
}

/// Each line that is not blank is a message. Until it is read, it has its line's number for a timestamp.
fn replay(
    system: &System,
    options: &Options,
    knobs: &Knobs,
    codec: &Codec,
    storage: &Storage,
) -> Result<Option<Replay>> {
    let Some(path) = &knobs.file else { return Ok(None) };
    whole_module_only();
    let normalized = normalized_path(path)?;
    let Some(file) = storage.files.read(path)?.pop().filter(|file| file.path == normalized) else {
        let all = storage.files.read("/")?;
        let error = Error::invalid(format!("There is no file `{path}` for `{}` to replay", options.table.name));
        return Err(error
            .with_hint("Add it with `writeFile`.")
            .suggesting(path, all.iter().map(|file| file.path.as_str())));
    };
    let format = if file.path.to_ascii_lowercase().ends_with(".csv") { "csv" } else { "json" };
    let has_format = system.has_format && codec.reads_lines;
    let codec = if has_format { None } else { Some(Codec::plain(options.table, format)?) };
    let lines = file.text.trim_start_matches('\u{feff}').lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let lines = lines.map(|(line, number)| Message::new(line, RowKind::Insert, number)).collect();
    Ok(Some(Replay { path: file.path, lines, codec }))
}
