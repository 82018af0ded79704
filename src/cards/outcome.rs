//! How a request ends: with a card, a refusal or a fault.

use super::View;
use crate::refusal::Refusal;

pub type Outcome<T = View> = Result<T, Error>;

pub enum Error {
    /// Nothing is changed, and the caller is told why in private.
    Refused(Box<View>),
    Fault(anyhow::Error),
}

impl From<Refusal> for Error {
    fn from(Refusal(why): Refusal) -> Self {
        View::new("Not done").with(why).refused()
    }
}

impl From<crate::world::Error> for Error {
    fn from(error: crate::world::Error) -> Self {
        match error {
            crate::world::Error::Refused(refusal) => refusal.into(),
            crate::world::Error::Fault(fault) => fault.into(),
        }
    }
}

impl From<crate::store::Error> for Error {
    fn from(fault: crate::store::Error) -> Self {
        Self::Fault(fault.into())
    }
}
