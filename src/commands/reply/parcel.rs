//! An answer as bytes, for another process. Its certificates are judged again when they arrive.

use serde::{Deserialize, Serialize};

use super::Dossier;
use crate::certified::Certified;
use crate::checker::Effort;
use crate::checker::format::Invocation;
use crate::checker::language::Name;
use crate::commands::one_certificate::{only_certificate, rejected};
use crate::commands::saving::{Offer, json};
use crate::commands::{Error, Status};
use crate::fast;
use crate::report::claim::Caveats;
use crate::report::document::Text;

#[derive(Serialize, Deserialize)]
struct Parcel {
    certificates: Vec<String>,
    /// A certificate with no name does not hold it.
    made_by: Option<Invocation>,
    max_bits: Option<u32>,
    ranged: Option<Name>,
    caveats: Vec<Caveats>,
    notices: Vec<(String, Text)>,
    asides: Vec<String>,
    #[serde(with = "PackedStatus")]
    status: Status,
    offer: Offer,
}

/// `Status` is public, so it would have to keep any trait that it got.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Status")]
enum PackedStatus {
    Decided,
    Undecided,
    Refuted,
    BadInput,
}

impl Dossier {
    pub fn packed(&self) -> Vec<u8> {
        let parcel = Parcel {
            certificates: self.results.iter().map(json::line).collect(),
            made_by: self.results[0].certificate().made_by().cloned(),
            max_bits: self.results[0].effort().max_bits,
            ranged: self.ranged.clone(),
            caveats: self.caveats.clone(),
            notices: self.notices.clone(),
            asides: self.asides.clone(),
            status: self.status,
            offer: self.targets.offer().clone(),
        };
        serde_json::to_vec(&parcel).expect("a parcel is plain data")
    }

    pub fn unpacked(bytes: &[u8]) -> Result<Self, Error> {
        let Parcel {
            certificates,
            made_by,
            max_bits,
            ranged,
            caveats,
            notices,
            asides,
            status,
            offer,
        } = serde_json::from_slice(bytes)
            .ok()
            .filter(|parcel: &Parcel| !parcel.certificates.is_empty())
            .ok_or_else(|| Error::input("this is no result of this version of ineko"))?;
        let effort = Effort { max_bits };
        let judged = |json: &String| {
            let accepted = fast::accept(only_certificate(json)?, effort);
            accepted.map(Certified::from).map_err(rejected(effort))
        };
        let results = certificates.iter().map(judged).collect::<Result<_, _>>()?;
        let targets = offer.no_targets();
        let mut dossier = Self { results, ranged, caveats, notices, asides, status, targets };
        made_by.iter().for_each(|invocation| dossier.record(invocation));
        Ok(dossier)
    }
}
