//! A slot and a schema: bringing old data up to date, and checking data before it is written.

use std::path::Path;

use super::files::{Files, check_version};
use super::migrations::gap;
use super::slot::Data;
use super::{Migrations, Schema, Slot, UnknownFields};
use crate::base::{Error, Result, Status};

impl Slot {
    /// Reads a save and [upgrades](Self::upgrade) it. The file is not changed.
    ///
    /// If the save does not fit the schema or has no migration, its backup is tried too, which may run migration steps.
    /// The load still fails, but the message says so if the backup would load.
    pub fn load(
        path: impl AsRef<Path>,
        schema: &Schema,
        migrations: Option<&Migrations>,
        unknown: UnknownFields,
    ) -> Result<Self> {
        let (path, upgrade) = (path.as_ref(), |slot: &mut Self| slot.upgrade(schema, migrations, unknown));
        let files = Files::of(path)?;
        let mut slot = files.read(schema.version())?;
        let Err(error) = upgrade(&mut slot) else { return Ok(slot) };

        let try_backup =
            !slot.header.from_backup && matches!(error.status(), Status::SCHEMA_MISMATCH | Status::NO_MIGRATION);
        drop(slot);
        let mut message = format!("loading '{}': {error}", path.display());
        if try_backup && files.read_backup(schema.version()).and_then(|mut backup| upgrade(&mut backup)).is_ok() {
            message += &format!("; its backup '{}' would load", files.backup.display());
        }
        Err(Error::new(error.status(), message))
    }

    /// Migrates the data to the schema's version, fills in defaults and validates. A failure changes nothing.
    ///
    /// Binary data takes the steps from [`Migrations::add_binary`], and needs a schema with no fields.
    pub fn upgrade(&mut self, schema: &Schema, migrations: Option<&Migrations>, unknown: UnknownFields) -> Result {
        let (from, to) = (self.header.version, schema.version());
        check_version(from, to).map_err(|error| self.refusal(error.status(), error.message()))?;
        let migrated = match migrations {
            Some(migrations) => migrations.run(&self.data, from, to)?,
            None if from == to => None,
            None => return Err(gap(self.header.format, from, to, from)),
        };
        let upgraded = match migrated.as_ref().unwrap_or(&self.data) {
            Data::Json(text) => Some(Data::Json(schema.conform(text, unknown)?)),
            Data::Binary(_) => self.check_binary_fits(schema).map(|()| migrated)?,
        };
        if let Some(data) = upgraded {
            self.replace_data(data);
        }
        self.header.version = to;
        Ok(())
    }

    /// Checks that the slot would load with this schema and no migrations: it has the schema's version, and its data
    /// fits once defaults are filled in. [`Status::SCHEMA_MISMATCH`] if not.
    pub fn validate(&self, schema: &Schema) -> Result {
        let (version, wanted) = (self.header.version, schema.version());
        if version != wanted {
            let has = if version == 0 { "no version".into() } else { format!("version {version}") };
            let why = format!("has {has}, and the schema '{}' has version {wanted}; set the slot's", schema.name());
            return Err(self.refusal(Status::SCHEMA_MISMATCH, &why));
        }
        self.json().map_or_else(|| self.check_binary_fits(schema), |text| schema.check_conforms(text))
    }

    /// [Validates](Self::validate) the slot, and [writes](Self::write) it only if it passes.
    pub fn write_validated(&self, path: impl AsRef<Path>, schema: &Schema) -> Result {
        self.validate(schema)?;
        self.write(path)
    }

    fn check_binary_fits(&self, schema: &Schema) -> Result {
        if schema.fields().is_empty() {
            return Ok(());
        }
        Err(self.refusal(Status::SCHEMA_MISMATCH, "is binary, and a schema's fields describe JSON"))
    }

    fn refusal(&self, status: Status, why: &str) -> Error {
        Error::new(status, format!("the slot '{}' {why}", self.header.id))
    }
}
