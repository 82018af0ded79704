//! Typed views of [`Fields`], through which a rule reads `recipe.work_dc()`.

use super::{Crafter, Scene, Terms};
use crate::catalogue::{Entry, Ingredient};
#[cfg(test)]
use crate::fields::{Field, FieldKind};
use crate::fields::{Fields, Value};
use crate::item::{Item, Nature};
use crate::money::Coins;
use crate::time::Minutes;

/// Declares views, and a test that the data of the rulesets after `for` declares each key with a
/// kind that fits its type.
///
/// `Recipe in recipe { work_dc: i64 = "work dc", }` makes `Recipe::of(entry).work_dc()`, for a key
/// of the data's `[[recipe]]` section. A view `in recipe + item` has keys that both declare.
/// `= "work dc" as WORK_DC` also makes `Recipe::WORK_DC`, for a rule that writes the field.
macro_rules! typed_fields {
    (for $rulesets:expr; $(
        $(#[$doc:meta])*
        $view:ident in $section:ident $(+ $also:ident)* {
            $($field:ident: $type:ty = $key:literal $(as $constant:ident)?,)+
        }
    )+) => {
        use $crate::rules::typed::{FieldType, Has, section};

        $(
            $(#[$doc])*
            #[derive(Clone, Copy)]
            pub struct $view<'a> {
                /// For a key that is worked out, as from a table.
                pub fields: &'a $crate::fields::Fields,
            }

            impl<'a> $view<'a> {
                $($(pub const $constant: &'static str = $key;)?)+

                pub fn of(owner: &'a impl Has<section::$section>) -> Self {
                    Self { fields: owner.fields() }
                }

                $(
                    #[inline]
                    pub fn $field(self) -> $type {
                        FieldType::read(self.fields, $key)
                    }
                )+
            }
        )+

        #[test]
        fn the_data_declares_every_typed_field() {
            use $crate::rules::typed::{check_declared, kinds_read_by};
            let rulesets: &[&dyn $crate::rules::Ruleset] = $rulesets;
            let books = rulesets.iter().map(|rules| rules.book());
            $(
                let keys = [$(($key, kinds_read_by($view::$field))),+];
                check_declared(&keys, books.clone().flat_map(|book| &book.$section));
                $(check_declared(&keys, books.clone().flat_map(|book| &book.$also));)*
            )+
        }
    };
}
pub(super) use typed_fields;

/// The sections of a ruleset's data that declare fields, spelt as they are there.
#[allow(non_camel_case_types)]
pub mod section {
    pub enum stat {}
    pub enum material {}
    pub enum recipe {}
    pub enum enchantment {}
    pub enum item {}
    pub enum option {}
    pub enum house {}
}

/// Whatever has the fields of a section. An item's are those of its face.
pub trait Has<Section> {
    fn fields(&self) -> &Fields;
}

impl<Section> Has<Section> for Fields {
    fn fields(&self) -> &Fields {
        self
    }
}

impl<Section, Owner: Has<Section>> Has<Section> for &Owner {
    fn fields(&self) -> &Fields {
        (**self).fields()
    }
}

macro_rules! has {
    ($($section:ident: $($owner:ident $(.$step:ident)+),+;)+) => {$($(
        impl Has<section::$section> for $owner {
            fn fields(&self) -> &Fields {
                &self$(.$step)+
            }
        }
    )+)+};
}

has! {
    stat: Crafter.stats, Scene.crafter.stats;
    material: Ingredient.fields, Entry.fields;
    recipe: Entry.fields, Item.face.recipe.fields;
    enchantment: Entry.fields;
    item: Nature.fields, Item.face.fields;
    option: Terms.options, Scene.terms.options;
    house: Terms.house, Scene.terms.house;
}

/// What a field can be read as. An absent value is `None`, or else zero, false or empty.
pub trait FieldType<'a> {
    #[cfg(test)]
    const KINDS: &'static [FieldKind];

    fn read(fields: &'a Fields, key: &str) -> Self;
}

macro_rules! field_types {
    ($($type:ty: $($kind:ident)|+ => $read:expr,)+) => {$(
        impl<'a> FieldType<'a> for $type {
            #[cfg(test)]
            const KINDS: &'static [FieldKind] = &[$(FieldKind::$kind),+];

            #[inline]
            fn read(fields: &'a Fields, key: &str) -> Self {
                $read(fields, key)
            }
        }
    )+};
}

field_types! {
    i64: Number => Fields::number,
    Option<i64>: Number => Fields::maybe_number,
    Option<Coins>: Coins => |fields: &Fields, key| fields.maybe_number(key).map(Coins),
    Minutes: Time => Fields::minutes,
    Option<Minutes>: Time => |fields: &Fields, key| fields.maybe_number(key).map(Minutes),
    bool: Flag => Fields::flag,
    Option<bool>: Flag => |fields: &Fields, key| fields.get(key).map(|it| *it == Value::Flag(true)),
    &'a str: Text | Choice | Recipe => Fields::text,
    &'a [String]: List => Fields::list,
    &'a [(i64, String)]: Amounts => Fields::amounts,
}

pub trait Includes {
    /// Whether the list holds this name, however it is spelt.
    fn includes(&self, name: &str) -> bool;
}

impl Includes for [String] {
    fn includes(&self, name: &str) -> bool {
        self.iter().any(|listed| crate::name::same(listed, name))
    }
}

#[cfg(test)]
pub fn kinds_read_by<'a, View, Type: FieldType<'a>>(_: fn(View) -> Type) -> &'static [FieldKind] {
    Type::KINDS
}

/// Each key must be declared, and never as a kind other than its own.
#[cfg(test)]
pub fn check_declared<'a>(
    keys: &[(&str, &[FieldKind])],
    declared: impl Iterator<Item = &'a Field> + Clone,
) {
    for (key, kinds) in keys {
        let same = declared.clone().filter(|field| field.key == *key);
        let found: Vec<_> = same.map(|field| field.kind).collect();
        assert!(
            !found.is_empty() && found.iter().all(|kind| kinds.contains(kind)),
            "“{key}” is read as {kinds:?}, and declared as {found:?}"
        );
    }
}
