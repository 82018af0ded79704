//! What materials bring to the work: Quality, suitability and their way with magic.

use crate::catalogue::{Entry, Ingredient};
use crate::fields::Fields;
use crate::refusal::Refusal;
use crate::rules::Modifier;
use crate::{name, refuse};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    Crude,
    Poor,
    Standard,
    Fine,
    Superior,
    Exquisite,
}

impl Quality {
    fn of(material: &Ingredient) -> Self {
        match material.fields.text("quality") {
            "Crude" => Self::Crude,
            "Poor" => Self::Poor,
            "Fine" => Self::Fine,
            "Superior" => Self::Superior,
            "Exquisite" => Self::Exquisite,
            _ => Self::Standard,
        }
    }

    pub fn lowest<'a>(materials: impl IntoIterator<Item = &'a Ingredient>) -> Self {
        materials.into_iter().map(Self::of).min().unwrap_or(Self::Standard)
    }

    pub fn amount(self, house: &Fields) -> i64 {
        match self {
            Self::Crude => house.number("crude modifier"),
            Self::Poor => house.number("poor modifier"),
            Self::Standard => 0,
            Self::Fine => house.number("fine modifier"),
            Self::Superior => house.number("superior modifier"),
            Self::Exquisite => house.number("exquisite modifier"),
        }
    }

    /// Its label never names the Quality, which may be secret.
    pub fn modifier(self, house: &Fields) -> Modifier {
        Modifier::of_materials("Quality", self.amount(house))
    }
}

pub fn is_unsuitable(material: &Ingredient, category: &str) -> bool {
    let fields = &material.fields;
    fields.lists("unsuitable", category)
        || (!fields.list("suits").is_empty() && !fields.lists("suits", category))
}

/// The first material in which magic finds no hold.
pub fn repelling_magic<'a>(
    materials: impl IntoIterator<Item = &'a Ingredient>,
) -> Option<&'a Ingredient> {
    let repels =
        |held: &&Ingredient| held.fields.flag("antimagic") || Quality::of(held) < Quality::Standard;
    materials.into_iter().find(repels)
}

pub fn check_suitability(entry: &Entry) -> Result<(), Refusal> {
    let fields = &entry.fields;
    let both: Vec<_> =
        fields.list("suits").iter().filter(|kind| fields.lists("unsuitable", kind)).collect();
    if !both.is_empty() {
        refuse!("Both suits and unsuitable list {}. Keep it in one.", name::some_of(both, "and"));
    }
    Ok(())
}
