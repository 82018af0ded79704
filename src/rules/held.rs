//! Which of a crafter's items a project may look at, so that the rest need not be loaded.

use crate::name;

/// A choice among the items in a crafter's hands, by the recipe on each one's face.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum HeldItems {
    All,
    /// Those with any of these names or any of these categories, compared with [`name::same`].
    Matching {
        names: Vec<String>,
        categories: Vec<String>,
    },
}

impl HeldItems {
    pub const NONE: Self = Self::Matching { names: Vec::new(), categories: Vec::new() };

    pub fn named(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let names = names.into_iter().map(Into::into).collect();
        Self::Matching { names, categories: Vec::new() }
    }

    #[cfg(test)]
    pub fn includes(&self, item: &crate::item::Item) -> bool {
        self.takes(&item.face.recipe.name, item.category())
    }

    pub fn takes(&self, recipe: &str, category: &str) -> bool {
        let Self::Matching { names, categories } = self else { return true };
        names.iter().any(|each| name::same(each, recipe))
            || categories.iter().any(|each| name::same(each, category))
    }
}

#[cfg(test)]
mod tests {
    use crate::catalogue::{Entry, EntryKind, Id};
    use crate::item::{Item, Nature};
    use crate::rules::testing::{Table, some_recipes};
    use crate::rules::{RULESETS, Task};

    /// The crafter has no bought tools, so that only the made ones can serve.
    #[test]
    fn the_items_left_out_change_no_plan_and_no_action() {
        for rules in RULESETS {
            let book = rules.book();
            let mut table = Table::new(*rules, &book.example_stats);
            let of_kind = |kind| {
                Vec::from_iter(table.scene.catalogue.iter().filter(|it| it.kind == kind).cloned())
            };
            let (recipes, magic) =
                (some_recipes(&table.scene.catalogue), of_kind(EntryKind::Enchantment));
            let kit = book.kit.iter().map(|name| Entry { name: name.clone(), ..Entry::default() });
            let owner = Some(table.scene.crafter.id);
            let made = recipes.iter().cloned().chain(kit).zip(1..).map(|(recipe, id)| Item {
                id: Id(id),
                owner,
                damage: 1,
                ..Item::new(Nature::of(&recipe), Vec::new())
            });
            let items: Vec<_> = made.collect();
            table.scene.crafter.stock.clear();
            table.scene.crafter.items = items.clone();
            for (recipe, item) in recipes.iter().zip(&items) {
                for (task, subject, item) in [
                    (Task::Craft, recipe, None),
                    (Task::Repair, recipe, Some(item)),
                    (Task::Enchant, &magic[0], Some(item)),
                ] {
                    let scene = &mut table.scene;
                    (scene.terms.task, scene.terms.subject) = (task, subject.clone());
                    scene.item = item.cloned();
                    let [whole, narrowed] = [&table.scene, &table.shown()].map(|scene| {
                        let plan = table.procedure().plan(scene);
                        let actions =
                            plan.as_ref().map(|plan| table.procedure().actions(scene, &plan.state));
                        format!("{plan:?} {actions:?}")
                    });
                    assert_eq!(whole, narrowed, "{} {task:?} {}", book.name, recipe.name);
                }
            }
        }
    }
}
