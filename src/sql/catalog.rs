//! The catalogs, databases, tables and views that scripts have created.

use super::plan::Column;
use super::syntax::ast::{CreateHeader, Name, ObjectKind, Path, Query, Schema};
use crate::connectors::TableOption;
use crate::data::Field;
use crate::error::{Error, Result};
use crate::expr::Expr;
use std::rc::Rc;

const DEFAULT_CATALOG: &str = "default_catalog";
const DEFAULT_DATABASE: &str = "default_database";
/// Catalogs of these types hold tables of the connector with the same name.
const LAKES: [&str; 4] = ["paimon", "iceberg", "hudi", "fluss"];

#[derive(Clone)]
pub struct Catalog {
    /// Sorted by `Entry::key`.
    pub(super) entries: Rc<Vec<Rc<Entry>>>,
    /// Sorted.
    pub(super) databases: Rc<Vec<Database>>,
    pub(super) catalogs: Rc<Vec<CatalogEntry>>,
    pub(super) current_database: Database,
    /// Counts scripts. The spans in a definition point into the script that made it.
    pub(super) script: u64,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Database {
    pub catalog: String,
    pub name: String,
}

#[derive(Clone)]
pub struct CatalogEntry {
    pub default_database: Database,
    /// The connector of its tables, if its type implies one.
    connector: Option<String>,
}

pub struct Entry {
    pub database: Database,
    pub name: String,
    temporary: bool,
    pub object: Object,
}

pub enum Object {
    Table(Box<Table>),
    View(View),
}

pub struct Table {
    pub schema: Schema,
    /// The script that `schema`'s spans point into.
    pub script: u64,
    /// What the connector reads or writes.
    pub physical: Vec<Field>,
    pub columns: Vec<Column>,
    /// Each column's value, from the physical ones.
    pub values: Vec<Expr>,
    /// The rowtime column, and the watermark that a row allows, unless the connector is to make them.
    pub watermark: Option<(usize, Option<Expr>)>,
}

/// As in Flink, a view finds its tables anew each time it is used.
#[derive(Clone)]
pub struct View {
    pub query: Rc<Query>,
    pub column_names: Vec<Name>,
    /// The database in use when it was created.
    pub database: Database,
}

impl Default for Catalog {
    fn default() -> Self {
        let database = Database { catalog: DEFAULT_CATALOG.to_owned(), name: DEFAULT_DATABASE.to_owned() };
        Self {
            entries: Rc::default(),
            databases: Rc::new(vec![database.clone()]),
            catalogs: Rc::new(vec![CatalogEntry { default_database: database.clone(), connector: None }]),
            current_database: database,
            script: 0,
        }
    }
}

impl Entry {
    fn key(&self) -> (&Database, &str, bool) {
        (&self.database, &self.name, self.temporary)
    }

    pub fn full_name(&self) -> String {
        format!("{}.{}.{}", self.database.catalog, self.database.name, self.name)
    }
}

impl Catalog {
    /// Of the tables and views in all databases.
    pub fn names(&self) -> Vec<String> {
        self.entries.iter().map(|entry| entry.name.clone()).collect()
    }

    /// A temporary object hides a permanent one of the same name.
    pub(super) fn find(&self, path: &Path, database: &Database) -> Result<&Rc<Entry>> {
        let (database, name) = &self.qualify(path, database)?;
        let found = self.position(database, name, true).or_else(|_| self.position(database, name, false));
        found.map(|index| &self.entries[index]).map_err(|_| {
            let neighbours = self.entries.iter().filter(|entry| entry.database == *database);
            Error::invalid(format!("There is no table or view named `{name}`"))
                .suggesting(name, neighbours.map(|entry| entry.name.as_str()))
                .at(path.span())
        })
    }

    fn position(&self, database: &Database, name: &str, temporary: bool) -> std::result::Result<usize, usize> {
        self.entries.binary_search_by(|entry| entry.key().cmp(&(database, name, temporary)))
    }

    pub(super) fn create(&mut self, header: &CreateHeader, mut object: Object) -> Result<()> {
        let (database, name) = &self.qualify(&header.path, &self.current_database)?;
        if !header.temporary {
            let span = header.path.span();
            self.check_database(database).map_err(|error| error.at(span))?;
            if let (Object::Table(table), Some(value)) =
                (&mut object, self.catalog(&database.catalog)?.connector.clone())
            {
                table
                    .schema
                    .options
                    .insert(0, TableOption { key: "connector".to_owned(), value, key_span: span, value_span: span });
            }
        }
        let Err(index) = self.position(database, name, header.temporary) else { return already_exists(header) };
        let entry =
            Entry { database: database.to_owned(), name: name.to_string(), temporary: header.temporary, object };
        Rc::make_mut(&mut self.entries).insert(index, Rc::new(entry));
        Ok(())
    }

    pub(super) fn drop_object(
        &mut self,
        kind: ObjectKind,
        path: &Path,
        temporary: bool,
        if_exists: bool,
    ) -> Result<()> {
        let (database, name) = &self.qualify(path, &self.current_database)?;
        let noun = if kind == ObjectKind::View { "view" } else { "table" };
        if !temporary && self.position(database, name, true).is_ok() {
            let hint = format!("Use DROP TEMPORARY {}.", noun.to_uppercase());
            return Err(Error::invalid(format!("`{name}` is temporary")).with_hint(hint).at(path.span()));
        }
        let is_of_kind = |&index: &usize| matches!(self.entries[index].object, Object::View(_)) == (noun == "view");
        match self.position(database, name, temporary).ok().filter(is_of_kind) {
            Some(index) => drop(Rc::make_mut(&mut self.entries).remove(index)),
            None if if_exists => {}
            None => {
                let adjective = if temporary { "temporary " } else { "" };
                return Err(Error::invalid(format!("There is no {adjective}{noun} named `{name}`")).at(path.span()));
            }
        }
        Ok(())
    }

    /// The permanent table or view that an ALTER is about.
    pub(super) fn alterable(&self, kind: ObjectKind, path: &Path) -> Result<&Rc<Entry>> {
        let entry = self.find(path, &self.current_database)?;
        let problem = match entry.object {
            _ if entry.temporary => "is temporary, and Flink cannot alter it",
            Object::View(_) if kind != ObjectKind::View => "is a view",
            Object::Table(_) if kind != ObjectKind::Table => "is a table",
            _ => return Ok(entry),
        };
        Err(Error::invalid(format!("`{}` {problem}", entry.name)).at(path.span()))
    }

    /// It stays in its database, under this name.
    pub(super) fn replace(&mut self, old: &Entry, name: &Name, object: Object) -> Result<()> {
        Rc::make_mut(&mut self.entries).retain(|entry| !std::ptr::eq(&**entry, old));
        let Err(index) = self.position(&old.database, &name.text, false) else {
            return Err(Error::invalid(format!("`{}` already exists", name.text)).at(name.span));
        };
        let entry = Entry { database: old.database.clone(), name: name.text.clone(), temporary: false, object };
        Rc::make_mut(&mut self.entries).insert(index, Rc::new(entry));
        Ok(())
    }

    /// It starts empty, whatever the system behind it would hold.
    pub(super) fn create_catalog(&mut self, header: &CreateHeader, options: &[TableOption]) -> Result<()> {
        let catalog = header.path.last().text.clone();
        if self.catalog(&catalog).is_ok() {
            return already_exists(header);
        }
        let option = |key: &str| options.iter().rfind(|option| option.key == key).map(|option| option.value.as_str());
        let kind = option("type").ok_or_else(|| Error::invalid("A catalog needs the option `type`"))?;
        if !LAKES.contains(&kind) && !matches!(kind, "generic_in_memory" | "hive") {
            let error = Error::unsupported(format!("A catalog of the type `{kind}` is not supported"));
            return Err(error.with_hint(format!("There are generic_in_memory, hive, {}.", LAKES.join(", "))));
        }
        let name = option("default-database").unwrap_or(if kind == "fluss" { kind } else { "default" }).to_owned();
        let (default_database, connector) =
            (Database { catalog, name }, LAKES.contains(&kind).then(|| kind.to_owned()));
        self.add_database(default_database.clone());
        Rc::make_mut(&mut self.catalogs).push(CatalogEntry { default_database, connector });
        Ok(())
    }

    pub(super) fn use_catalog(&mut self, name: &Name) -> Result<()> {
        self.current_database = self.catalog(&name.text).map_err(|error| error.at(name.span))?.default_database.clone();
        Ok(())
    }

    pub(super) fn drop_catalog(&mut self, name: &str, if_exists: bool) -> Result<()> {
        if let Err(error) = self.catalog(name) {
            return if if_exists { Ok(()) } else { Err(error) };
        }
        if name == self.current_database.catalog {
            return Err(Error::invalid(format!("The catalog `{name}` is in use")));
        }
        Rc::make_mut(&mut self.entries).retain(|entry| entry.database.catalog != name);
        Rc::make_mut(&mut self.databases).retain(|database| database.catalog != name);
        Rc::make_mut(&mut self.catalogs).retain(|catalog| catalog.default_database.catalog != name);
        Ok(())
    }

    fn catalog(&self, name: &str) -> Result<&CatalogEntry> {
        self.catalogs.iter().find(|catalog| catalog.default_database.catalog == name).ok_or_else(|| {
            let known = self.catalogs.iter().map(|catalog| catalog.default_database.catalog.as_str());
            Error::invalid(format!("There is no catalog named `{name}`")).suggesting(name, known)
        })
    }

    pub(super) fn create_database(&mut self, header: &CreateHeader) -> Result<()> {
        if self.add_database(self.database(&header.path.0, &self.current_database)?) {
            Ok(())
        } else {
            already_exists(header)
        }
    }

    /// Whether it is new.
    fn add_database(&mut self, database: Database) -> bool {
        self.databases
            .binary_search(&database)
            .map_err(|index| Rc::make_mut(&mut self.databases).insert(index, database))
            .is_err()
    }

    pub(super) fn use_database(&mut self, path: &Path) -> Result<()> {
        self.current_database = self.existing_database(path)?;
        Ok(())
    }

    pub(super) fn drop_database(&mut self, path: &Path, if_exists: bool, cascade: bool) -> Result<()> {
        let (name, database) = match self.existing_database(path) {
            Ok(database) => (&path.last().text, database),
            Err(error) => return if if_exists { Ok(()) } else { Err(error) },
        };
        if database == self.current_database {
            return Err(Error::invalid(format!("The database `{name}` is in use")));
        }
        let belongs = |entry: &Rc<Entry>| entry.database == database && !entry.temporary;
        if !cascade && self.entries.iter().any(belongs) {
            let error = Error::invalid(format!("The database `{name}` is not empty"));
            return Err(error.with_hint("Add CASCADE to drop what it holds too."));
        }
        Rc::make_mut(&mut self.entries).retain(|entry| !belongs(entry));
        Rc::make_mut(&mut self.databases).retain(|other| *other != database);
        Ok(())
    }

    pub(super) fn existing_database(&self, path: &Path) -> Result<Database> {
        let database = self.database(&path.0, &self.current_database)?;
        self.check_database(&database).map(|()| database)
    }

    fn check_database(&self, database: &Database) -> Result<()> {
        self.databases.binary_search(database).map(drop).map_err(|_| {
            let neighbours = self.databases.iter().filter(|other| other.catalog == database.catalog);
            Error::invalid(format!("There is no database named `{}`", database.name))
                .suggesting(&database.name, neighbours.map(|other| other.name.as_str()))
        })
    }

    /// The database and the name that a path stands for.
    fn qualify<'a>(&self, path: &'a Path, current: &Database) -> Result<(Database, &'a str)> {
        Ok((self.database(&path.0[..path.0.len() - 1], current)?, &path.last().text))
    }

    fn database(&self, names: &[Name], current: &Database) -> Result<Database> {
        match names {
            [] => Ok(current.clone()),
            [name] => Ok(Database { catalog: current.catalog.clone(), name: name.text.clone() }),
            [catalog, name] => {
                self.catalog(&catalog.text).map_err(|error| error.at(catalog.span))?;
                Ok(Database { catalog: catalog.text.clone(), name: name.text.clone() })
            }
            _ => Err(Error::invalid("Too many parts: a full name is catalog.database.table").at(names[0].span)),
        }
    }
}

fn already_exists(header: &CreateHeader) -> Result<()> {
    if header.if_not_exists {
        return Ok(());
    }
    let error = Error::invalid(format!("`{}` already exists", header.path.last().text));
    Err(error.with_hint("Drop it first, or add IF NOT EXISTS.").at(header.path.span()))
}
