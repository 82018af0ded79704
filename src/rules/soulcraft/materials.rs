//! What materials bring to the work: Quality, suitability and their way with magic.

use super::fields::{House, Material};
use crate::catalogue::{Entry, Ingredient};
use crate::refusal::Refusal;
use crate::rules::Modifier;
use crate::rules::typed::Includes;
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
        match Material::of(material).quality() {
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

    pub fn amount(self, house: House<'_>) -> i64 {
        match self {
            Self::Crude => house.crude_modifier(),
            Self::Poor => house.poor_modifier(),
            Self::Standard => 0,
            Self::Fine => house.fine_modifier(),
            Self::Superior => house.superior_modifier(),
            Self::Exquisite => house.exquisite_modifier(),
        }
    }

    /// Its label never names the Quality, which may be secret.
    pub fn modifier(self, house: House<'_>) -> Modifier {
        Modifier::of_materials("Quality", self.amount(house))
    }
}

pub fn is_unsuitable(material: &Ingredient, category: &str) -> bool {
    let material = Material::of(material);
    material.unsuitable().includes(category)
        || (!material.suits().is_empty() && !material.suits().includes(category))
}

/// The first material in which magic finds no hold.
pub fn repelling_magic<'a>(
    materials: impl IntoIterator<Item = &'a Ingredient>,
) -> Option<&'a Ingredient> {
    let repels = |held: &&Ingredient| {
        Material::of(held).antimagic() || Quality::of(held) < Quality::Standard
    };
    materials.into_iter().find(repels)
}

pub fn check_suitability(entry: &Entry) -> Result<(), Refusal> {
    let material = Material::of(entry);
    let both: Vec<_> =
        material.suits().iter().filter(|kind| material.unsuitable().includes(kind)).collect();
    if !both.is_empty() {
        refuse!("Both suits and unsuitable list {}. Keep it in one.", name::some_of(both, "and"));
    }
    Ok(())
}
