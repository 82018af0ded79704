//! The one table that gives each request its use case and says who may make it. No arm is a
//! wildcard, so a new request does not compile until it is here.

use super::rights::{
    Route, active, anyone, gm, gm_or_manager, manager, member, owner, reader, viewer,
};
use crate::cards;
use crate::request::{CampaignRequest, GmRequest, PlayerRequest, Request, Settings, blank};
use crate::service::gm::{
    advance, catalogue, character, claims, curse, damage, grants, harvest, house, inbox, item,
    ledger, project, remove, reveal, rule, ruling, settle, shop, site, starters, take, undo,
};
use crate::service::shared::orders;
use crate::service::{campaigns, crafting, finding, looking, people, property, spreadsheet};
use crate::world::viewer::Viewer;

pub fn route(request: &Request) -> Route<'_> {
    match request {
        Request::Help { topic } => {
            anyone(|interaction, state| looking::help::help(&interaction, state, topic.as_deref()))
        }
        Request::Erase { confirmed } => {
            anyone(|interaction, _| people::erase::erase(interaction, *confirmed))
                .deleting(*confirmed)
        }
        Request::Campaign(request) => of_campaign(request),
        Request::Player { character, request } => {
            of_player(request).acting_as(character.as_ref(), request)
        }
        Request::Gm(request) => of_gm(request),
        Request::Page { of, .. } => route(of),
        // A rename rewrites every recipe that names the entry.
        Request::With { of, values }
            if matches!(**of, Request::Gm(GmRequest::Entry(_)))
                && values.iter().any(|(key, _)| key == blank::NAME) =>
        {
            route(of).rehearsed()
        }
        // A form's answers are changes, which Manage Server alone may not make.
        Request::With { of, .. }
            if matches!(**of, Request::Campaign(CampaignRequest::Settings(_))) =>
        {
            route(of).in_gm_view()
        }
        Request::With { of, .. } => route(of),
        Request::GmView(request) => route(request).in_gm_view(),
    }
}

fn of_campaign(request: &CampaignRequest) -> Route<'_> {
    use CampaignRequest::*;
    match request {
        Create { name, rules, gm_role, gm_channel, clock, starters } => {
            manager(|interaction, state| {
                campaigns::create::create(
                    interaction,
                    state,
                    name,
                    (rules, starters.unwrap_or(true)),
                    (*gm_role, *gm_channel),
                    clock.unwrap_or_default(),
                )
            })
        }
        // Only the campaigns that the caller runs can be named.
        Here { name, place } => {
            anyone(|interaction, state| campaigns::bind::bind(interaction, state, name, *place))
        }
        List => anyone(|interaction, _| campaigns::list::list(&interaction)),
        Panel => gm_or_manager(|tx| Ok(cards::home::panel(&Viewer::everyone(tx)?))),
        Report { days } => gm(|tx| campaigns::report::report(tx, *days)).surveying(),
        Delete { confirmed } => {
            gm_or_manager(|tx| campaigns::delete::delete(tx, *confirmed)).deleting(*confirmed)
        }
        CampaignRequest::Settings(new) if new.is_only_the_role() => {
            gm_or_manager(|tx| campaigns::settings::settings(tx, new.clone()))
        }
        CampaignRequest::Settings(new) => gm(|tx| campaigns::settings::settings(tx, new.clone())),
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
        CreateCharacter { name, stats } => {
            member(|tx| people::create::create(tx, name, stats.clone()))
        }
        DraftCharacter { name, stats, is_final } => {
            member(|tx| people::draft::draft(tx, name, stats, *is_final))
        }
        Explain { terms } => member(|tx| Ok(cards::remedies::explained(tx.rulebook, terms))),
        Stash => member(|tx| cards::stash::card(&Viewer::everyone(tx)?)),
        Offers => member(|tx| cards::offers::list(&Viewer::everyone(tx)?)),
        ShowOffer { offer } => member(|tx| {
            cards::offers::one(&Viewer::everyone(tx)?, &orders::still_open(tx, *offer)?, tx.is_gm())
        }),
        // The order itself says whose players may withdraw it.
        WithdrawOrder { offer } => member(|tx| property::commission::withdraw(tx, *offer)),
        Claim { name } => member(|tx| people::claim::claim(tx, name)),
        Reminders { on } => member(|tx| people::reminders::set(tx, *on)),
        Details { entry } => member(|tx| looking::history::details(tx, *entry)),
        Buy { what: None } => member(|tx| cards::market::shop(&tx.viewer(None)?)).surveying(),
        // The offer itself says whose players may answer it.
        AnswerTrade { offer, accept } => member(|tx| property::trade::answer(tx, offer, *accept)),

        Home => viewer(|tx, who| looking::home::home(tx, who)),
        History(filter) => {
            reader(|tx, who| looking::history::history(tx, who, filter.clone())).looking()
        }
        Recipes { search } => viewer(|tx, who| {
            let search = tx.blanks.get(blank::SEARCH).or(search.as_deref());
            cards::recipes::list(&tx.viewer(who.map(|it| it.id))?, search, tx.page)
        })
        .looking()
        .surveying(),
        Inspect { name } => viewer(|tx, who| looking::inspect::inspect(tx, who, name)).looking(),

        Browse { category } => owner(|tx, who| {
            cards::browse::card(
                &tx.viewer(Some(who.id))?,
                who.id,
                category.as_deref(),
                tx.blanks.get(blank::SEARCH),
            )
        })
        .surveying(),
        Enchantments { item } => {
            owner(|tx, who| cards::browse::enchantments(&tx.viewer(Some(who.id))?, who.id, *item))
                .surveying()
        }
        AskGm { about } => owner(|tx, who| people::ask::ask(tx, who, about)),
        Projects => owner(|tx, who| crafting::projects::list(tx, who)).looking(),
        Project { project } => {
            owner(|tx, who| crafting::projects::open(tx, who, *project)).looking()
        }
        Inventory => {
            owner(|tx, who| cards::inventory::card(&tx.viewer(Some(who.id))?, who.id)).looking()
        }
        Odds { project, item, enchantment } => owner(|tx, who| {
            crafting::odds::odds(tx, who, project.clone(), item.clone(), enchantment.clone())
        })
        .looking(),
        Sheet => owner(|tx, who| cards::sheet::show(&tx.viewer(Some(who.id))?, who.id, tx.focus())),
        Orderable => {
            owner(|tx, who| cards::offers::orderable(&Viewer::of(tx, Some(who.id))?, who.id))
                .surveying()
        }
        Bequeath { heir, confirmed } => {
            owner(|tx, who| property::bequeath::bequeath(tx, who, *heir, *confirmed))
        }
        Site { site } => owner(|tx, who| finding::gather::show(tx, who, *site)),
        Switch => owner(people::switch::switch),
        EditCharacter { name, stats } => {
            owner(|tx, who| people::edit::edit(tx, who, name.clone(), stats.clone()))
        }
        Retire { confirmed } => owner(|tx, who| people::retire::retire(tx, who, *confirmed)),
        Curse { inbox_entry, answer, step } => {
            owner(|tx, who| crafting::curse::answer(tx, who, *inbox_entry, *answer, *step))
        }

        Plan(order) => active(|tx, who| crafting::plan::plan(tx, who, order)).looking(),
        PlanPage { order, page } => {
            active(|tx, who| crafting::plan::page(tx, who, order, *page)).looking()
        }
        Learn => active(|tx, who| crafting::plan::learn(tx, who)),
        RolePlay(asked) => active(|tx, who| crafting::work::role_play(tx, who, asked)),
        Inscribe { item } => active(|tx, who| property::inscribe::inscribe(tx, who, *item)),
        Handle(handling) => active(|tx, who| property::handle::handle(tx, who, handling)),
        ConfirmPurchase { goods, price } => {
            active(|tx, who| property::buy::confirm(tx, who, goods, *price))
        }
        ConfirmDrop { goods } => active(|tx, who| property::discard::confirm(tx, who, goods)),
        ConfirmGift { to, goods } => {
            active(|tx, who| property::trade::confirm_gift(tx, who, *to, goods))
        }
        Gather(asked) => active(|tx, who| finding::gather::gather(tx, who, asked)),
        Salvage { item, confirmed } => {
            active(|tx, who| finding::salvage::take_apart(tx, who, item, *confirmed))
        }
        UseStash { what, takes } => active(|tx, who| property::stash::typed(tx, who, what, *takes)),
        ConfirmStash { goods, takes } => {
            active(|tx, who| property::stash::confirm(tx, who, goods, *takes))
        }
        Commission(order) => active(|tx, who| property::commission::post(tx, who, order)),
        AcceptOrder { offer } => active(|tx, who| property::commission::accept(tx, who, *offer)),
        Deliver { offer, item } => {
            active(|tx, who| property::commission::deliver(tx, who, *offer, *item))
        }
        Start { order, quote } => active(|tx, who| crafting::start::start(tx, who, order, quote)),
        BuyForPlan { what, goods, order } => {
            active(|tx, who| crafting::plan::buy_missing(tx, who, (what, goods), order))
        }
        Work(asked) => active(|tx, who| crafting::work::work(tx, who, asked.clone())),
        Abandon { project, step } => {
            active(|tx, who| crafting::abandon::abandon(tx, who, *project, *step))
        }
        WorkByItself { project, on } => {
            active(|tx, who| crafting::by_itself::switch(tx, who, *project, *on))
        }
        Assist { project } => active(|tx, who| crafting::assist::toggle(tx, who, *project)),
        Buy { what: Some(what) } => active(|tx, who| property::buy::buy(tx, who, what)),
        Sell { what } => active(|tx, who| property::sell::sell(tx, who, what)),
        ConfirmSale { goods, price } => {
            active(|tx, who| property::sell::confirm_sale(tx, who, goods, *price))
        }
        Drop { what } => active(|tx, who| property::discard::discard(tx, who, what)),
        Give { to, what } => active(|tx, who| property::trade::give(tx, who, to, what)),
        Trade { with, give, get } => {
            active(|tx, who| property::trade::offer(tx, who, with, give.as_deref(), get.clone()))
        }
    }
}

fn of_gm(request: &GmRequest) -> Route<'_> {
    use GmRequest::*;
    match request {
        Grant { characters, what, reason, announce } => {
            gm(|tx| grants::grant(tx, characters, what, *announce)).because(reason)
        }
        Take { characters, what, reason } => {
            gm(|tx| take::take(tx, characters, what)).because(reason)
        }
        Loot { characters, what, reason, announce } => {
            gm(|tx| grants::loot(tx, characters, what, *announce)).because(reason)
        }
        Home => gm(|tx| cards::gm::home::card(&tx.gm_viewer())),
        Catalogue { of } => gm(|tx| cards::gm::catalogue::list(&tx.gm_viewer(), *of)).surveying(),
        Characters => gm(|tx| cards::gm::home::characters(&tx.gm_viewer())),
        Granting(party) => gm(|tx| cards::gm::granting::card(&tx.gm_viewer(), *party)).surveying(),
        GrantTo { party, good } => gm(|tx| grants::grant_to(tx, *party, good.clone())),
        HeldItem { item } => gm(|tx| item::correct_held(tx, *item)),
        CurseItem { item, secretly } => gm(|tx| curse::begin_on(tx, *item, *secretly)),
        RemoveEntry { entry } => gm(|tx| catalogue::ask_to_remove(tx, *entry)),
        Site(edit) => gm(|tx| site::edit(tx, edit)),
        Sites { add_starters } => gm(|tx| site::list(tx, *add_starters)),
        Harvest { name, table, characters } => {
            gm(|tx| harvest::post(tx, name, table, characters.as_deref()))
        }
        Shop { what, price, restock } => {
            gm(|tx| shop::stock(tx, what.as_deref(), price.as_deref(), *restock))
        }
        Ware { entry } => gm(|tx| shop::ware(tx, *entry)),
        Ledger => gm(|tx| ledger::export(tx)).surveying(),
        EndOrder { offer, confirmed } => {
            gm(|tx| property::commission::end_as_gm(tx, *offer, *confirmed))
        }
        Approvals => gm(|tx| cards::gm::inbox::approvals(&tx.gm_viewer())),
        SettleMany { inbox_entries, approve } => {
            gm(|tx| settle::many::settle_many(tx, inbox_entries, *approve))
        }
        Advance { days } => gm(|tx| advance::advance(tx, *days)),
        // A rename rewrites every recipe that names the entry.
        Entry(edit) if edit.rename.is_some() => gm(|tx| catalogue::edit(tx, edit)).rehearsed(),
        Entry(edit) => gm(|tx| catalogue::edit(tx, edit)),
        Remove { name } => gm(|tx| remove::remove(tx, name)),
        ConfirmRemoval { entries } => gm(|tx| remove::confirm(tx, entries)).rehearsed(),
        Character(edit) => gm(|tx| character::edit(tx, edit)).because(&edit.reason),
        Inbox => gm(|tx| cards::gm::inbox::list(&tx.gm_viewer())),
        InboxEntry { inbox_entry } => gm(|tx| inbox::open(tx, *inbox_entry)),
        Settle { inbox_entry, verdict, step } => {
            gm(|tx| settle::settle(tx, *inbox_entry, verdict.clone(), *step))
        }
        Claims => gm(|tx| cards::gm::inbox::claims(&tx.gm_viewer())),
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
            gm(|tx| damage::damage(tx, character, item, *amount, *ruined))
        }
        Item { character, item, stats, reason } => {
            gm(|tx| item::correct(tx, character, item, stats.as_deref())).because(reason)
        }
        Undo { entry } => gm(|tx| undo::preview(tx, *entry)).surveying(),
        ConfirmUndo { entry } => gm(|tx| undo::confirm(tx, *entry)),
        House { set, reset } => gm(|tx| house::house(tx, set.as_deref(), reset.as_deref())),
        PasteTable => gm(|tx| Ok(cards::gm::import::paste_form(tx.proof()))),
        Import { upload, previewed, choices } => {
            gm(|tx| spreadsheet::import(tx, *upload, choices, *previewed)).rehearsed()
        }
        ChangeImport { upload, choices, tab, part } => {
            gm(|tx| spreadsheet::change(tx, *upload, choices, *tab, *part)).surveying()
        }
        FillImport { upload, choices, tab, keys } => {
            gm(|tx| spreadsheet::fill(tx, *upload, choices, *tab, keys)).rehearsed()
        }
        Starters { confirmed } => gm(|tx| starters::add(tx, *confirmed)),
        // Its preview plans every recipe.
        Rule { preset, set, form } => {
            gm(|tx| rule::rule(tx, preset.as_deref(), set.as_deref(), *form)).rehearsed()
        }
        Overview => gm(|tx| cards::gm::overview::card(&tx.gm_viewer())).surveying(),
        Project(edit) => gm(|tx| project::edit(tx, edit)).because(&edit.reason),
        Act { project, action, step } => gm(|tx| ruling::act(tx, *project, action, *step)),
    }
}
