//! A GM's own crafting rule, with what it makes of three items.

use crate::cards::{self, Line, Look, Outcome, View};
use crate::fields::labelled;
use crate::name;
use crate::refusal::Refusal;
use crate::request::{Control, GmRequest};
use crate::rules::{OwnRule, Preset};
use crate::world::viewer::GmViewer;

pub fn card(gm: &GmViewer<'_>, rule: &OwnRule) -> Outcome {
    let (book, changed) = (gm.rulebook, !gm.this_record().beats.is_empty());
    let preset = rule.preset_of(book, gm.house);
    let mut view =
        View::new(format!("The crafting rule: {}", preset.map_or("your own", |it| &it.name)));
    view.lines(
        changed.then_some("Saved. Projects under way keep the rule that they started under."),
    );
    view.lines(labelled(&rule.fields(book), gm.house).map(|(_, line)| line));

    let matches = gm.matching(None)?;
    let preview = rule.preview(gm.rules, gm.house, &gm.matched(&matches, 0..matches.recipes)?)?;
    view.gap();
    view.line(format!("For a crafter of {}:", rule.sample_crafter));
    for (item, sample) in preview.samples {
        view.heading(item);
        match sample {
            Ok(sample) => {
                view.line(Line::labelled("Cost", format!("{} at the start", sample.coins)));
                view.lines(sample.lines);
                if sample.lacks.is_empty() {
                    view.ask_odds(sample.odds);
                } else {
                    view.line("This crafter cannot start it:");
                    view.lines(
                        sample.lacks.iter().map(|it| format!("• {}", cards::words::lack(it))),
                    );
                }
            }
            Err(Refusal(why)) => view.line(format!("It cannot be made. {why}")),
        }
    }
    if let Some((first, Refusal(why))) = preview.unmakeable.first() {
        view.gap();
        let count = name::counted(preview.unmakeable.len() as i64, "recipe");
        view.line(format!("This rule cannot make {count}, such as {first}. {why}"));
    }

    let choose = |preset: &Preset| {
        let request = GmRequest::Rule { preset: Some(preset.name.clone()), set: None, form: None };
        (format!("{}: {}", preset.name, preset.summary), request.into())
    };
    let chosen = rule.presets.iter().position(|it| Some(&it.name) == preset.map(|it| &it.name));
    view.select("Replace it with a preset…", rule.presets.iter().map(choose).collect(), chosen);
    for (at, form) in rule.forms.iter().enumerate() {
        let inputs =
            form.fields(book).iter().map(|it| cards::forms::filled_input(it, gm.house)).collect();
        let save = GmRequest::Rule { preset: None, set: None, form: Some(at) };
        view.button(&form.title, Look::Plain, Control::form(&form.title, inputs, save));
    }
    Ok(view)
}
