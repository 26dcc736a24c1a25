//! Versioned saves that survive crashes: schemas, migrations, slots and their files.
//!
//! JSON crosses this API as UTF-8 text, and its key order and its numbers' digits are kept.
//!
//! ```
//! use aura::save::{Field, Kind, Migrations, Schema, Slot, UnknownFields};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("quick.sav");
//! let mut old = Slot::new("quick")?;
//! old.set_version(1);
//! old.set_json("250")?;
//! old.write(&path)?;
//!
//! let mut schema = Schema::new("game", 2)?;
//! schema.add_field(Field::new("gold", Kind::Uint32).required())?;
//! schema.add_field(Field::new("lives", Kind::Uint32).default_json("3"))?;
//! let migrations = Migrations::new();
//! migrations.add(1, 2, "name the gold", |json| Ok(format!(r#"{{"gold":{json}}}"#)))?;
//!
//! let slot = Slot::load(&path, &schema, Some(&migrations), UnknownFields::Keep)?;
//! assert_eq!(slot.json(), Some(r#"{"gold":250,"lives":3}"#));
//! # Ok::<(), aura::Error>(())
//! ```

mod conform;
mod container;
mod cursor;
mod description;
mod disk;
mod files;
mod json;
mod listing;
mod metadata;
mod migrations;
mod schema;
mod slot;
mod snapshot;
mod staging;
pub(crate) mod strings;
mod upgrade;
mod walk;
mod writing;

pub use conform::{Problem, UnknownFields};
pub(crate) use container::CONTAINER_BYTES;
pub use listing::{Entry, list};
pub use metadata::{METADATA_BYTES, Metadata};
pub use migrations::{Migration, Migrations};
pub use schema::{Field, Kind, Schema};
pub use slot::{Format, Header, Slot};
pub(crate) use snapshot::SNAPSHOT_BYTES;
pub use writing::delete;
