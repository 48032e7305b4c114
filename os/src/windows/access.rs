//! Owners and access lists, written in SDDL.

use std::{io, os::windows::io::AsRawHandle, path::Path};

use windows_permissions::{
    LocalBox, SecurityDescriptor,
    constants::{SeObjectType, SecurityInformation},
    utilities::current_process_sid,
    wrappers::{GetNamedSecurityInfo, GetSecurityInfo, SetNamedSecurityInfo},
};

const SYSTEM: &str = "S-1-5-18";
const ADMINISTRATORS: &str = "S-1-5-32-544";

/// An owner can always rewrite the access list, and only an administrator can give a thing to somebody else.
#[derive(PartialEq)]
pub enum Owner {
    ThisUser,
    System,
    /// What an elevated process makes is theirs.
    Administrators,
    Stranger,
}

impl Owner {
    pub fn of_path(path: &Path) -> io::Result<Owner> {
        let descriptor = GetNamedSecurityInfo(path, SeObjectType::SE_FILE_OBJECT, SecurityInformation::Owner)?;
        Owner::named_in(&descriptor)
    }

    pub fn of_pipe(pipe: &impl AsRawHandle) -> io::Result<Owner> {
        let descriptor = GetSecurityInfo(pipe, SeObjectType::SE_KERNEL_OBJECT, SecurityInformation::Owner)?;
        Owner::named_in(&descriptor)
    }

    fn named_in(descriptor: &SecurityDescriptor) -> io::Result<Owner> {
        let owner = descriptor.owner().map(ToString::to_string).unwrap_or_default();
        if owner == current_process_sid()?.to_string() {
            return Ok(Owner::ThisUser);
        }
        Ok(match owner.as_str() {
            SYSTEM => Owner::System,
            ADMINISTRATORS => Owner::Administrators,
            _ => Owner::Stranger,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Itself,
    /// All that is in a folder, now and later.
    Contents,
}

/// Owned by this user, and open to nobody else but the system and its administrators.
pub fn private_sddl(reach: Reach) -> io::Result<String> {
    let user = current_process_sid()?.to_string();
    let flags = if reach == Reach::Contents { "OICI" } else { "" };
    let entries = [user.as_str(), SYSTEM, ADMINISTRATORS].map(|who| format!("(A;{flags};FA;;;{who})"));
    Ok(format!("O:{user}D:P{}", entries.concat()))
}

/// Replaces its access list, and ends what it inherits from its folder.
pub fn make_private(path: &Path, reach: Reach) -> io::Result<()> {
    let private: LocalBox<SecurityDescriptor> = private_sddl(reach)?.parse()?;
    let parts = SecurityInformation::Dacl | SecurityInformation::ProtectedDacl;
    SetNamedSecurityInfo(path, SeObjectType::SE_FILE_OBJECT, parts, None, None, private.dacl(), None)
}

pub fn take_ownership(path: &Path) -> io::Result<()> {
    let user = current_process_sid()?;
    SetNamedSecurityInfo(path, SeObjectType::SE_FILE_OBJECT, SecurityInformation::Owner, Some(&user), None, None, None)
}
