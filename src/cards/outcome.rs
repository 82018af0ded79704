//! How a request ends: with a card, a refusal or a fault.

use crate::cards::View;
use crate::refusal::Refusal;

pub type Outcome<T = View> = Result<T, Error>;

pub enum Error {
    /// Nothing is changed, and the caller is told why in private.
    Refused(Box<View>),
    Fault(anyhow::Error),
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        View::from(refusal).refused()
    }
}

impl From<crate::world::Error> for Error {
    fn from(error: crate::world::Error) -> Self {
        match error {
            crate::world::Error::Refused(refusal) => refusal.into(),
            crate::world::Error::Fault(fault) => Self::Fault(fault.into()),
        }
    }
}

impl From<Refusal> for View {
    fn from(Refusal(why): Refusal) -> Self {
        Self::new("Not done").with(why)
    }
}
