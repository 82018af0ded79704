//! Sends each request to its use case, once the caller's right to make it is checked.

use super::crafting::{self, assist, odds, plan, start, work};
use super::desk::Desk;
use super::dispatch::{Trail, Visit};
use super::gm::{catalogue, curse, grants, house, inbox, items, overview, projects, reveal, undo};
use super::looking::{help, history, inspect, inventory, recipes};
use super::people::{acting, claims, erase, manage, sheet};
use super::property::{market, trade};
use super::view::{Control, Outcome};
use super::{
    CampaignRequest, Delivery, GmRequest, Look, PlayerRequest, Ref, Request, campaigns, clarify,
    settings, spreadsheet,
};
use crate::store::{Capacity, Character};

pub fn run(visit: Visit<'_>, trail: &mut Trail, request: Request) -> Outcome {
    let (host, written) = (visit.host, visit.host.rows_written());
    let outcome = route(visit, trail, request.clone());
    let is_posted = outcome.as_ref().is_ok_and(|view| view.delivery == Delivery::Public);
    clarify::settle(trail, &request, outcome, is_posted || host.rows_written() > written)
}

fn route(visit: Visit<'_>, trail: &mut Trail, request: Request) -> Outcome {
    let (request, page) = match request {
        Request::Page { of, page } => (*of, page),
        request => (request, 0),
    };
    let mut view = match request.clone() {
        Request::Help { topic } => help::help(&visit, trail, topic.as_deref())?,
        Request::Erase { confirmed } => erase::erase(visit, confirmed)?,
        Request::Campaign(CampaignRequest::Create { name, rules, gm_role, gm_channel, clock }) => {
            campaigns::create(
                visit,
                trail,
                &name,
                &rules,
                (gm_role, gm_channel),
                clock.unwrap_or_default(),
            )?
        }
        Request::Campaign(CampaignRequest::Here { name, place }) => {
            campaigns::bind(visit, trail, &name, place)?
        }
        Request::Campaign(CampaignRequest::List) => campaigns::list(&visit)?,
        Request::Campaign(CampaignRequest::Delete { confirmed }) => {
            campaigns::delete(visit, trail, confirmed)?
        }
        request => {
            let mut desk = Desk::open(visit, trail)?;
            let outcome = in_campaign(&mut desk, request);
            trail.gm_only |= desk.gm_view;
            desk.close(trail, outcome?)?
        }
    };
    // Turning a page asks again, which is only safe for a request that changes nothing.
    if !trail.changed && view.delivery == Delivery::Private && view.odds.is_none() {
        view.turn_to(page, &request);
    }
    Ok(view)
}

fn in_campaign(desk: &mut Desk<'_>, request: Request) -> Outcome {
    match request {
        Request::Campaign(CampaignRequest::Settings(settings)) => {
            settings::settings(desk, settings)
        }
        Request::Gm(request) => {
            desk.require_gm()?;
            (desk.gm_view, desk.entry.capacity) = (true, Capacity::Gm);
            as_gm(desk, request)
        }
        Request::GmView(request) => {
            desk.require_gm()?;
            desk.gm_view = true;
            in_campaign(desk, *request)
        }
        Request::Player { character, request } => {
            let again = only_looks(&request).then(|| Request::Player {
                character: character.clone(),
                request: request.clone(),
            });
            let mut view = as_player(desk, character, request)?;
            if let Some(again) =
                again.filter(|_| desk.is_gm() && !desk.gm_view && !desk.has_changes())
            {
                view.button(
                    "GM view",
                    Look::Plain,
                    Control::redraw(Request::GmView(Box::new(again))),
                );
            }
            Ok(view)
        }
        _ => crate::refuse!("That cannot be done from here. Run the command again."),
    }
}

fn only_looks(request: &PlayerRequest) -> bool {
    use PlayerRequest::{History, Inspect, Inventory, Odds, Plan, Project, Projects, Recipes};
    matches!(
        request,
        Plan(_)
            | Projects
            | Inventory
            | Recipes { .. }
            | Inspect { .. }
            | Odds { .. }
            | History(_)
            | Project { .. }
    )
}

fn as_player(desk: &mut Desk<'_>, named: Option<Ref>, request: PlayerRequest) -> Outcome {
    use PlayerRequest as Asked;
    // These need no character of the caller's, or find their own.
    match request {
        Asked::CreateCharacter { name, stats } => return sheet::create(desk, &name, stats),
        Asked::Claim { name } => return claims::claim(desk, &name),
        Asked::Reminders { on } => return super::notices::set_reminders(desk, on),
        Asked::Details { entry } => return history::details(desk, entry),
        Asked::Buy { what: None } => return market::shop(desk),
        Asked::AnswerTrade { offer, accept } => return trade::answer(desk, &offer, accept),
        Asked::History(filter)
            if named.is_none()
                && desk.is_gm()
                && (desk.gm_view || !acting::has_character(desk)?) =>
        {
            desk.gm_view = true;
            return history::history(desk, None, filter);
        }
        Asked::History(ref filter) => {
            if let Some(refused) = acting::refused(desk, named.as_ref())? {
                return history::history(desk, Some(&refused), filter.clone());
            }
        }
        Asked::Recipes { search } if named.is_none() && !acting::has_character(desk)? => {
            return recipes::browse(desk, search.as_deref());
        }
        Asked::Inspect { name } if named.is_none() && !acting::has_character(desk)? => {
            return inspect::inspect(desk, None, &name);
        }
        _ => {}
    }
    let character = acting::character(desk, named, &request)?;
    if character.member != Some(desk.caller().member) {
        desk.entry.capacity = Capacity::Gm;
        // A GM who also plays must ask for secrets, with GM view.
        desk.gm_view |= only_looks(&request)
            && !matches!(request, Asked::Plan(_))
            && !acting::has_character(desk)?;
    }
    as_character(desk, &character, request)
}

fn as_character(desk: &mut Desk<'_>, character: &Character, request: PlayerRequest) -> Outcome {
    use PlayerRequest as Asked;
    match request {
        Asked::Projects => return crafting::projects::list(desk, character),
        Asked::Project { project } => return crafting::projects::open(desk, character, project),
        Asked::Inventory => return inventory::inventory(desk, character),
        Asked::Recipes { search } => {
            return recipes::for_crafter(desk, character, search.as_deref());
        }
        Asked::Inspect { name } => return inspect::inspect(desk, Some(character), &name),
        Asked::Odds { project, item, enchantment } => {
            return odds::odds(desk, character, project, item, enchantment);
        }
        Asked::History(filter) => return history::history(desk, Some(character), filter),
        Asked::Sheet => return sheet::show(desk, character),
        Asked::Switch => return sheet::switch(desk, character),
        Asked::EditCharacter { name, stats } => return sheet::edit(desk, character, name, stats),
        Asked::Retire { confirmed } => return sheet::retire(desk, character, confirmed),
        Asked::Curse { matter, answer, step } => {
            return curse::for_crafter(desk, character, matter, answer, step);
        }
        _ => acting::require_active(character)?,
    }
    desk.acted_by(character.id);
    match request {
        Asked::Plan(order) => plan::plan(desk, character, &order),
        Asked::Start { order, quote } => start::start(desk, character, &order, &quote),
        Asked::BuyForPlan { what, order } => plan::buy_missing(desk, character, &what, &order),
        Asked::Work(work) => work::work(desk, character, work),
        Asked::Abandon { project, step } => work::abandon(desk, character, project, step),
        Asked::Assist { project } => assist::toggle(desk, character, project),
        Asked::Buy { what: Some(what) } => market::buy(desk, character, &what),
        Asked::Sell { what } => market::sell(desk, character, &what),
        Asked::ConfirmSale { goods, price } => market::confirm_sale(desk, character, &goods, price),
        Asked::Drop { what } => market::discard(desk, character, &what),
        Asked::Give { to, what } => trade::give(desk, character, &to, &what),
        Asked::Trade { with, give, get } => {
            trade::offer(desk, character, &with, give.as_deref(), get)
        }
        _ => crate::refuse!("That cannot be done from here. Run the command again."),
    }
}

fn as_gm(desk: &mut Desk<'_>, request: GmRequest) -> Outcome {
    match request {
        GmRequest::Grant { characters, what, reason } => {
            grants::grant(desk.because(reason)?, &characters, &what)
        }
        GmRequest::Take { characters, what, reason } => {
            grants::take(desk.because(reason)?, &characters, &what)
        }
        GmRequest::Loot { characters, what, reason } => {
            grants::loot(desk.because(reason)?, &characters, &what)
        }
        GmRequest::Advance { days } => grants::advance(desk, days),
        GmRequest::Entry(edit) => catalogue::edit(desk, &edit),
        GmRequest::Remove { name } => catalogue::remove(desk, &name),
        GmRequest::Character(edit) => manage::edit(desk.because(edit.reason.clone())?, &edit),
        GmRequest::Inbox => inbox::list(desk),
        GmRequest::Claims => claims::list(desk),
        GmRequest::SettleClaims { matters, approve } => claims::settle_all(desk, &matters, approve),
        GmRequest::Matter { matter } => inbox::open(desk, matter),
        GmRequest::Settle { matter, verdict, step } => inbox::settle(desk, matter, verdict, step),
        GmRequest::Reveal { name, to, holder, category } => {
            reveal::reveal(desk, &name, to.as_deref(), holder.as_deref(), category.as_deref())
        }
        GmRequest::Curse { character, item, secretly } => {
            curse::begin(desk, &character, &item, secretly)
        }
        GmRequest::Damage { character, item, amount, ruined } => {
            items::damage(desk, &character, &item, amount, ruined)
        }
        GmRequest::Item { character, item, stats, reason } => {
            items::correct(desk.because(reason)?, &character, &item, stats.as_deref())
        }
        GmRequest::Undo { entry } => undo::preview(desk, entry),
        GmRequest::ConfirmUndo { entry } => undo::confirm(desk, entry),
        GmRequest::House { set, reset } => house::house(desk, set.as_deref(), reset.as_deref()),
        GmRequest::Import { upload, previewed } => spreadsheet::import(desk, upload, previewed),
        GmRequest::Overview => overview::overview(desk),
        GmRequest::Project(edit) => projects::edit(desk.because(edit.reason.clone())?, &edit),
        GmRequest::Act { project, action, step } => projects::act(desk, project, &action, step),
    }
}
