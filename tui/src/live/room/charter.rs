//! Who owns a server's room, who is kept out, and who was last there. It is a file beside the
//! room's recording.

use std::io::Write;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use miette::{IntoDiagnostic, Result};
use serde::{Deserialize, Serialize};

use crate::files::text;
use crate::messages::log;
use crate::task::locked;

const FILE: &str = "room.json";

/// The most entries of a list. The oldest give way, but never the first owner.
const LONGEST: usize = 256;

/// Someone who has logged in to a server.
#[derive(Clone)]
pub struct Visitor {
    /// Anyone can type any.
    pub name: String,
    /// The fingerprint of their key, if they have shown one.
    pub key: Option<String>,
    pub address: IpAddr,
}

impl Visitor {
    /// What they cannot simply change: their key, or else their address.
    pub fn mark(&self) -> String {
        self.key.clone().unwrap_or_else(|| self.address.to_string())
    }

    /// What they are known by when they come back.
    pub fn ticket(&self) -> String {
        format!("{} {}", self.name, self.mark())
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Charter {
    pub name: String,
    pub scene: String,
    /// The address that it was made from.
    pub origin: String,
    /// Keys.
    pub owners: Vec<String>,
    /// The marks of those who were sent out.
    pub barred: Vec<String>,
    /// The tickets of those who have come, and have not left of their own accord.
    pub inside: Vec<String>,
    #[serde(skip)]
    pub is_deleted: bool,
}

/// A charter, and its folder.
pub struct KeptCharter {
    pub name: String,
    pub folder: PathBuf,
    charter: Mutex<Charter>,
}

impl KeptCharter {
    pub fn create(folder: PathBuf, charter: Charter) -> Result<Self> {
        write(&folder, &charter).into_diagnostic()?;
        Ok(Self { name: charter.name.clone(), folder, charter: charter.into() })
    }

    pub fn open(folder: PathBuf) -> Result<Self> {
        let charter: Charter =
            serde_json::from_str(&text::read(&folder.join(FILE))?).into_diagnostic()?;
        Ok(Self { name: charter.name.clone(), folder, charter: charter.into() })
    }

    pub fn read(&self) -> MutexGuard<'_, Charter> {
        locked(&self.charter)
    }

    /// A change that cannot be written still holds while the server runs.
    pub fn amend(&self, change: impl FnOnce(&mut Charter)) {
        let mut charter = self.read();
        let before = charter.clone();
        change(&mut charter);
        let Charter { owners, barred, inside, .. } = &mut *charter;
        for list in [owners, barred, inside].into_iter().filter(|list| list.len() > LONGEST) {
            list.remove(1);
        }
        if *charter != before
            && !charter.is_deleted
            && let Err(error) = write(&self.folder, &charter)
        {
            log(format_args!("room {}: cannot write {FILE}: {error}", self.name));
        }
    }
}

fn write(folder: &Path, charter: &Charter) -> std::io::Result<()> {
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(&serde_json::to_vec_pretty(charter)?)?;
    Ok(draft.persist(folder.join(FILE)).map(drop)?)
}

/// Adds an entry to a list, unless it is there.
pub fn enlist(list: &mut Vec<String>, entry: String) {
    if !list.contains(&entry) {
        list.push(entry);
    }
}
