//! The allow-list from which a procedure builds the state that a player sees.

/// `showing!(state => Progress { stage, successes })` is a default `Progress` with only those
/// fields copied from `state`. A listed field is shown whole; to show part of one, or a stand-in,
/// leave it out and set it afterwards.
macro_rules! showing {
    ($state:expr => $type:ident { $($field:ident),* $(,)? }) => {{
        let mut seen = $type::default();
        $(seen.$field.clone_from(&$state.$field);)*
        seen
    }};
}
pub(super) use showing;

#[cfg(test)]
mod tests {
    #[derive(Debug, Default, PartialEq)]
    struct Brew {
        days: i64,
        poisoned: bool,
    }

    #[test]
    fn a_field_that_is_not_listed_reads_as_its_default() {
        let brew = Brew { days: 3, poisoned: true };
        assert_eq!(showing!(brew => Brew { days }), Brew { days: 3, poisoned: false });
    }
}
