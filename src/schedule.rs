//! Downtime that comes at a set time, such as `7 days every Sunday 18:00 Europe/Berlin`.

use std::fmt;

use jiff::Timestamp;
use jiff::civil::{Time, Weekday};
use jiff::tz::TimeZone;

use crate::campaign::Moment;
use crate::refusal::Refusal;
use crate::{name, refuse, typed};

const EXAMPLE: &str = "Type it like 7 days every Sunday 18:00 Europe/Berlin, or off.";
const MOST_DAYS: i64 = 365;

#[derive(Debug, Clone)]
pub struct Schedule {
    pub days: i64,
    /// With none, it is every day.
    weekday: Option<Weekday>,
    time: Time,
    zone: TimeZone,
}

impl Schedule {
    /// Without a time it is midnight, and without a zone it is UTC.
    pub fn read(text: &str) -> Result<Self, Refusal> {
        let text =
            text.to_lowercase().replace(',', " ").replace(" am ", "am ").replace(" pm ", "pm ");
        let words: Vec<_> =
            text.split_whitespace().filter(|word| !["at", "in"].contains(word)).collect();
        let [days, "day" | "days", "every", day, ref rest @ ..] = words[..] else {
            refuse!("“{}” is not a schedule. {EXAMPLE}", name::clipped(&text, 60));
        };
        let (time, zone) = match rest {
            [] => ("0:00", "UTC"),
            [time] if time.starts_with(|it: char| it.is_ascii_digit()) => (*time, "UTC"),
            [zone] => ("0:00", *zone),
            [time, zone] => (*time, *zone),
            _ => refuse!("That schedule has too many words. {EXAMPLE}"),
        };
        let Ok(zone) = TimeZone::get(zone) else {
            refuse!(
                "“{}” is no time zone. Name a region and a city, such as America/New_York.",
                name::clipped(zone, 40)
            );
        };
        let Some(time) =
            ["%H:%M", "%I:%M%p", "%I%p"].iter().find_map(|form| Time::strptime(form, time).ok())
        else {
            refuse!("“{}” is no time of day. Type it like 18:00 or 6pm.", name::clipped(time, 20));
        };
        let is_meant =
            |each: &Weekday| day.len() >= 3 && format!("{each:?}s").to_lowercase().starts_with(day);
        let weekday = Weekday::Monday.cycle_forward().take(7).find(is_meant);
        if weekday.is_none() && day != "day" {
            refuse!(
                "“{}” is no day of the week. Name one, or type every day.",
                name::clipped(day, 20)
            );
        }
        Ok(Self { days: typed::whole_number(days, 1, MOST_DAYS)?, weekday, time, zone })
    }

    /// A time that a change of the clocks skips comes an hour later, and one that it repeats comes once.
    pub fn next_after(&self, moment: Moment) -> Moment {
        let Ok(after) = Timestamp::from_second(moment.0) else { return Moment::NEVER };
        let dates = self.zone.to_datetime(after).date().series(jiff::Span::new().days(1)).take(9);
        let dates = dates.filter(|date| self.weekday.is_none_or(|day| date.weekday() == day));
        let mut times =
            dates.filter_map(|date| self.zone.to_timestamp(date.to_datetime(self.time)).ok());
        times.find(|time| *time > after).map_or(Moment::NEVER, |time| Moment(time.as_second()))
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let day = self.weekday.map_or_else(|| "day".to_owned(), |day| format!("{day:?}"));
        let (days, zone) =
            (name::counted(self.days, "day"), self.zone.iana_name().unwrap_or("UTC"));
        write!(out, "{days} every {day} {} {zone}", self.time.strftime("%H:%M"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next(schedule: &str, after: &str) -> String {
        let after = Moment(after.parse::<Timestamp>().unwrap().as_second());
        Timestamp::from_second(Schedule::read(schedule).unwrap().next_after(after).0)
            .unwrap()
            .to_string()
    }

    #[test]
    fn it_keeps_to_the_local_hour_across_a_change_of_the_clocks() {
        let weekly = "7 days every Sunday 18:00 Europe/Berlin";
        assert_eq!(next(weekly, "2027-03-20T00:00:00Z"), "2027-03-21T17:00:00Z");
        assert_eq!(next(weekly, "2027-03-21T17:00:00Z"), "2027-03-28T16:00:00Z");
        assert_eq!(next(weekly, "2027-10-24T16:00:00Z"), "2027-10-31T17:00:00Z");
    }

    #[test]
    fn a_skipped_hour_is_not_lost_and_a_repeated_one_is_not_doubled() {
        let nightly = "1 day every day 02:30 Europe/Berlin";
        assert_eq!(next(nightly, "2027-03-27T01:30:00Z"), "2027-03-28T01:30:00Z");
        assert_eq!(next(nightly, "2027-10-30T00:30:00Z"), "2027-10-31T00:30:00Z");
        assert_eq!(next(nightly, "2027-10-31T00:30:00Z"), "2027-11-01T01:30:00Z");
    }

    #[test]
    fn it_is_read_as_people_type_it() {
        let read = |text| Schedule::read(text).map(|it| it.to_string());
        assert_eq!(
            read("7 Days every sun at 6 pm europe/berlin").unwrap(),
            "7 days every Sunday 18:00 Europe/Berlin"
        );
        assert_eq!(read("1 day every day").unwrap(), "1 day every day 00:00 UTC");
        assert!(read("7 days every Sunday 18:00 Berlin").unwrap_err().0.contains("no time zone"));
        assert!(read("7 days every Funday").unwrap_err().0.contains("no day of the week"));
        assert!(read("7 days every Sunday 25:00").unwrap_err().0.contains("no time of day"));
    }
}
