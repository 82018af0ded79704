//! How each type sits in a column.

use super::{Deal, OfferStage};
use crate::item::Inscription;
use crate::money::Coins;
use crate::rules::gathering::Find;
use crate::story::Cause;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, Value, ValueRef};
use rusqlite::{Result, ToSql};
use serde::Deserialize;
use serde::de::value::StrDeserializer;

use super::packing::{pack, unpack};
use super::{Asset, Business, Capacity, Change, JobKind, Stage, Standing, Topic, Turn, Wait};
use crate::campaign::{Approval, CampaignId, Clock, Moment, Snowflake};
use crate::catalogue::{Entry, EntryKind, Id, Ingredient};
use crate::fields::Fields;
use crate::item::{Curse, Nature};
use crate::rules::{Task, Terms};
use crate::sheets::Correction;
use crate::story::Story;
use crate::time::Minutes;

/// Like `ToSql` with `FromSql`, which cannot be implemented here for a `Vec`.
pub trait Column: Sized {
    fn put(&self) -> Result<Value>;
    fn take(value: ValueRef<'_>) -> FromSqlResult<Self>;
}

pub fn column<T: Column>(row: &rusqlite::Row<'_>, index: usize) -> Result<T> {
    let value = row.get_ref(index)?;
    T::take(value).map_err(|error| {
        rusqlite::Error::FromSqlConversionFailure(index, value.data_type(), error.into())
    })
}

impl<T: Column> Column for Option<T> {
    fn put(&self) -> Result<Value> {
        self.as_ref().map_or(Ok(Value::Null), T::put)
    }

    fn take(value: ValueRef<'_>) -> FromSqlResult<Self> {
        if value == ValueRef::Null { Ok(None) } else { T::take(value).map(Some) }
    }
}

pub fn unwritable(error: serde_json::Error) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(error.into())
}

macro_rules! columns {
    ($($kind:ty),* => |$this:ident| $put:expr, |$value:ident| $take:expr) => {$(
        impl Column for $kind {
            fn put(&self) -> Result<Value> {
                let $this = self;
                $put
            }

            fn take($value: ValueRef<'_>) -> FromSqlResult<Self> {
                $take
            }
        }
    )*};
}

columns!(i64, bool, String => |this| Ok(this.to_owned().into()), |value| Self::column_result(value));
columns!(Id, CampaignId, Coins, Moment, Minutes => |this| Ok(this.0.into()), |value| value.as_i64().map(Self));
columns!(Snowflake => |this| Ok(this.0.cast_signed().into()), |value| Ok(Self(value.as_i64()?.cast_unsigned())));
columns!(
    Approval, Asset, Capacity, Clock, EntryKind, JobKind, OfferStage, Stage, Standing, Topic, Turn => |this| serde_json::to_value(this).and_then(String::deserialize).map(Value::Text).map_err(unwritable),
    |value| Self::deserialize(StrDeserializer::<serde_json::Error>::new(value.as_str()?)).map_err(FromSqlError::other)
);
columns!(Business, Cause, Correction, Curse, Deal, Vec<Find>, Fields, Inscription, Nature, Task, Wait, serde_json::Value, Vec<Entry>, Vec<Id>
    => |this| Ok(serde_json::to_string(this).map_err(unwritable)?.into()),
    |value| serde_json::from_str(value.as_str()?).map_err(FromSqlError::other)
);
columns!(
    Story, Terms, Vec<Change>, Vec<Ingredient>
    => |this| Ok(pack(serde_json::to_string(this).map_err(unwritable)?)),
    |value| serde_json::from_str(&unpack(value)?).map_err(FromSqlError::other)
);

macro_rules! parameters {
    ($($kind:ty),*) => {$(
        impl ToSql for $kind {
            fn to_sql(&self) -> Result<ToSqlOutput<'_>> {
                self.put().map(ToSqlOutput::Owned)
            }
        }
    )*};
}

parameters!(Asset, CampaignId, EntryKind, Id, JobKind, Minutes, Moment, Snowflake, Turn);
