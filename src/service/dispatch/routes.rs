//! The one table that gives each request its use case and says who may make it. No arm is a
//! wildcard, so a new request does not compile until it is here.

use super::rights::{
    Route, active, anyone, gm, gm_or_manager, manager, member, owner, reader, viewer,
};
use crate::request::{CampaignRequest, GmRequest, PlayerRequest, Request, Settings};
use crate::service::crafting::{self, assist, odds, plan, start, work};
use crate::service::gm::{
    catalogue, curse, grants, house, inbox, items, overview, projects, reveal, undo,
};
use crate::service::looking::{help, history, inspect, inventory, recipes};
use crate::service::people::{claims, erase, manage, sheet};
use crate::service::property::{market, trade};
use crate::service::shared::notices;
use crate::service::{campaigns, settings, spreadsheet};

pub fn route(request: &Request) -> Route<'_> {
    match request {
        Request::Help { topic } => {
            anyone(|interaction, progress| help::help(&interaction, progress, topic.as_deref()))
        }
        Request::Erase { confirmed } => {
            anyone(|interaction, _| erase::erase(interaction, *confirmed)).deleting(*confirmed)
        }
        Request::Campaign(request) => of_campaign(request),
        Request::Player { character, request } => {
            of_player(request).acting_as(character.as_ref(), request)
        }
        Request::Gm(request) => of_gm(request),
        Request::Page { of, .. } => route(of),
        Request::GmView(request) => route(request).in_gm_view(),
    }
}

fn of_campaign(request: &CampaignRequest) -> Route<'_> {
    use CampaignRequest::*;
    match request {
        Create { name, rules, gm_role, gm_channel, clock } => manager(|interaction, progress| {
            campaigns::create(
                interaction,
                progress,
                name,
                rules,
                (*gm_role, *gm_channel),
                clock.unwrap_or_default(),
            )
        }),
        // Only the campaigns that the caller runs can be named.
        Here { name, place } => {
            anyone(|interaction, progress| campaigns::bind(interaction, progress, name, *place))
        }
        List => anyone(|interaction, _| campaigns::list(&interaction)),
        Delete { confirmed } => {
            gm_or_manager(|tx| campaigns::delete(tx, *confirmed)).deleting(*confirmed)
        }
        CampaignRequest::Settings(new) if new.is_only_the_role() => {
            gm_or_manager(|tx| settings::settings(tx, new.clone()))
        }
        CampaignRequest::Settings(new) => gm(|tx| settings::settings(tx, new.clone())),
    }
}

impl Settings {
    fn is_only_the_role(&self) -> bool {
        *self == Self { gm_role: self.gm_role, ..Self::default() }
    }
}

fn of_player(request: &PlayerRequest) -> Route<'_> {
    use PlayerRequest::*;
    match request {
        CreateCharacter { name, stats } => member(|tx| sheet::create(tx, name, stats.clone())),
        Claim { name } => member(|tx| claims::claim(tx, name)),
        Reminders { on } => member(|tx| notices::set_reminders(tx, *on)),
        Details { entry } => member(|tx| history::details(tx, *entry)),
        Buy { what: None } => member(|tx| market::shop(tx)).surveying(),
        // The offer itself says whose players may answer it.
        AnswerTrade { offer, accept } => member(|tx| trade::answer(tx, offer, *accept)),

        History(filter) => reader(|tx, who| history::history(tx, who, filter.clone())).looking(),
        Recipes { search } => {
            viewer(|tx, who| recipes::list(tx, who, search.as_deref())).looking().surveying()
        }
        Inspect { name } => viewer(|tx, who| inspect::inspect(tx, who, name)).looking(),

        Projects => owner(|tx, who| crafting::projects::list(tx, who)).looking(),
        Project { project } => {
            owner(|tx, who| crafting::projects::open(tx, who, *project)).looking()
        }
        Inventory => owner(|tx, who| inventory::inventory(tx, who)).looking(),
        Odds { project, item, enchantment } => {
            owner(|tx, who| odds::odds(tx, who, project.clone(), item.clone(), enchantment.clone()))
                .looking()
        }
        Sheet => owner(|tx, who| sheet::show(tx, who)),
        Switch => owner(sheet::switch),
        EditCharacter { name, stats } => {
            owner(|tx, who| sheet::edit(tx, who, name.clone(), stats.clone()))
        }
        Retire { confirmed } => owner(|tx, who| sheet::retire(tx, who, *confirmed)),
        Curse { inbox_entry, answer, step } => {
            owner(|tx, who| curse::for_crafter(tx, who, *inbox_entry, *answer, *step))
        }

        Plan(order) => active(|tx, who| plan::plan(tx, who, order)).looking(),
        Start { order, quote } => active(|tx, who| start::start(tx, who, order, quote)),
        BuyForPlan { what, order } => active(|tx, who| plan::buy_missing(tx, who, what, order)),
        Work(asked) => active(|tx, who| work::work(tx, who, asked.clone())),
        Abandon { project, step } => active(|tx, who| work::abandon(tx, who, *project, *step)),
        Assist { project } => active(|tx, who| assist::toggle(tx, who, *project)),
        Buy { what: Some(what) } => active(|tx, who| market::buy(tx, who, what)),
        Sell { what } => active(|tx, who| market::sell(tx, who, what)),
        ConfirmSale { goods, price } => {
            active(|tx, who| market::confirm_sale(tx, who, goods, *price))
        }
        Drop { what } => active(|tx, who| market::discard(tx, who, what)),
        Give { to, what } => active(|tx, who| trade::give(tx, who, to, what)),
        Trade { with, give, get } => {
            active(|tx, who| trade::offer(tx, who, with, give.as_deref(), get.clone()))
        }
    }
}

fn of_gm(request: &GmRequest) -> Route<'_> {
    use GmRequest::*;
    match request {
        Grant { characters, what, reason } => {
            gm(|tx| grants::grant(tx, characters, what)).because(reason)
        }
        Take { characters, what, reason } => {
            gm(|tx| grants::take(tx, characters, what)).because(reason)
        }
        Loot { characters, what, reason } => {
            gm(|tx| grants::loot(tx, characters, what)).because(reason)
        }
        Advance { days } => gm(|tx| grants::advance(tx, *days)),
        Entry(edit) => gm(|tx| catalogue::edit(tx, edit)),
        Remove { name } => gm(|tx| catalogue::remove(tx, name)),
        Character(edit) => gm(|tx| manage::edit(tx, edit)).because(&edit.reason),
        Inbox => gm(|tx| inbox::list(tx)),
        InboxEntry { inbox_entry } => gm(|tx| inbox::open(tx, *inbox_entry)),
        Settle { inbox_entry, verdict, step } => {
            gm(|tx| inbox::settle(tx, *inbox_entry, verdict.clone(), *step))
        }
        Claims => gm(|tx| claims::list(tx)),
        SettleClaims { inbox_entries, approve } => {
            gm(|tx| claims::settle_all(tx, inbox_entries, *approve))
        }
        Reveal { name, to, holder, category } => {
            gm(|tx| reveal::reveal(tx, name, to.as_deref(), holder.as_deref(), category.as_deref()))
        }
        Curse { character, item, secretly } => {
            gm(|tx| curse::begin(tx, character, item, *secretly))
        }
        Damage { character, item, amount, ruined } => {
            gm(|tx| items::damage(tx, character, item, *amount, *ruined))
        }
        Item { character, item, stats, reason } => {
            gm(|tx| items::correct(tx, character, item, stats.as_deref())).because(reason)
        }
        Undo { entry } => gm(|tx| undo::preview(tx, *entry)).surveying(),
        ConfirmUndo { entry } => gm(|tx| undo::confirm(tx, *entry)),
        House { set, reset } => gm(|tx| house::house(tx, set.as_deref(), reset.as_deref())),
        Import { upload, previewed } => {
            gm(|tx| spreadsheet::import(tx, *upload, *previewed)).rehearsed()
        }
        Overview => gm(|tx| overview::overview(tx)).surveying(),
        Project(edit) => gm(|tx| projects::edit(tx, edit)).because(&edit.reason),
        Act { project, action, step } => gm(|tx| projects::act(tx, *project, action, *step)),
    }
}
