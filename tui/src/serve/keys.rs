//! The server's own key, and those of the people who may come in.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use miette::{Context, IntoDiagnostic, Result, bail, ensure, miette};
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::authorized_keys::Entry;
use russh::keys::{Algorithm, PrivateKey, PublicKey};

use crate::files::{folder_of, text};
use crate::messages::{describe, log};
use crate::task::locked;

/// The key in a file, which is made if it is missing. Either way only its owner may read it.
pub fn host_key(path: &Path) -> Result<PrivateKey> {
    let open = || -> Result<PrivateKey> {
        if !path.exists() {
            let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519).into_diagnostic()?;
            let mut draft = tempfile::NamedTempFile::new_in(folder_of(path)).into_diagnostic()?;
            draft
                .write_all(key.to_openssh(LineEnding::LF).into_diagnostic()?.as_bytes())
                .into_diagnostic()?;
            draft.as_file().sync_all().into_diagnostic()?;
            draft.persist_noclobber(path).into_diagnostic()?;
        }
        #[cfg(unix)]
        std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600))
            .into_diagnostic()?;
        let key = PrivateKey::from_openssh(text::read(path)?).into_diagnostic()?;
        ensure!(!key.is_encrypted(), "it has a passphrase");
        Ok(key)
    };
    open().wrap_err_with(|| format!("cannot use the host key {}", path.display()))
}

/// A file like OpenSSH's `authorized_keys`.
pub struct Guests {
    path: PathBuf,
    /// What it last held without a fault.
    keys: Mutex<Vec<PublicKey>>,
}

impl Guests {
    pub fn open(path: PathBuf) -> Result<Self> {
        let keys = read(&path)?;
        ensure!(
            !keys.is_empty(),
            help = "add the line of each friend's .pub file",
            "{} lists no key",
            path.display()
        );
        Ok(Self { path, keys: keys.into() })
    }

    pub fn lists(&self, key: &PublicKey) -> bool {
        let mut keys = locked(&self.keys);
        match read(&self.path) {
            Ok(read) => *keys = read,
            Err(fault) => log(format_args!("{} (the last good list stays)", describe(&fault))),
        }
        keys.iter().any(|listed| listed.key_data() == key.key_data())
    }
}

fn read(path: &Path) -> Result<Vec<PublicKey>> {
    let text = text::read(path)?;
    let lines = (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    lines
        .map(|(number, line)| key_of(line).wrap_err_with(|| format!("{}:{number}", path.display())))
        .collect()
}

fn key_of(line: &str) -> Result<PublicKey> {
    ensure!(
        !line.contains("PRIVATE KEY"),
        "this is a private key: list the .pub file's line, and keep this one secret"
    );
    let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
    let entry: Entry = line
        .parse()
        .map_err(|error| miette!("this is not a public key as ssh-keygen writes it ({error})"))?;
    // To pass over `from=` or an expiry would let in more than the file says.
    let only_forbids = |option: &str| option == "restrict" || option.starts_with("no-");
    if let Some(option) = entry.config_opts().iter().find(|option| !only_forbids(option)) {
        bail!("siltbox cannot keep to the option `{option}`");
    }
    Ok(entry.public_key().clone())
}
