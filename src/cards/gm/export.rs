//! The card that carries `/gm export`'s files.

use crate::campaign::GmProof;
use crate::cards::View;
use crate::name;

/// `counts` says how many rows each table has, and `left_out` how many things no row describes.
pub fn tables(
    proof: GmProof,
    campaign: &str,
    counts: Vec<String>,
    left_out: i64,
    files: Vec<(String, Vec<u8>)>,
) -> View {
    let mut view = View::new(format!("The tables of {campaign}"));
    view.line(format!(
        "{}. They hold secrets, so keep them from the players.",
        name::some_of(counts, "and")
    ));
    view.line(
        "Edit them and give them to /gm import. Nothing is doubled, and nothing spent comes back.",
    );
    if left_out > 0 {
        view.line(format!(
            "Left out, as no row can describe them: {left_out} of the goods and projects."
        ));
    }
    view.card.footer =
        "Made items are listed by recipe alone. /campaign export keeps everything.".to_owned();
    files.into_iter().for_each(|(name, bytes)| view.attach_for_gm(proof, name, bytes));
    view
}
