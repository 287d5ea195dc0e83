//! Refuses engine settings in a JSON analysis request, since they would be ignored.

/// The fields with which a caller might try to set the search, each with the flag to use instead.
const SETTINGS: [(&str, &str); 12] = [
    ("level", "--level"),
    ("depth", "--depth"),
    ("time", "--time"),
    ("clock", "--clock"),
    ("nodes", "--nodes"),
    ("exact", "--exact"),
    ("exact-at", "--exact-at"),
    ("exact_at", "--exact-at"),
    ("wld", "--wld"),
    ("threads", "--threads"),
    ("hash", "--hash"),
    ("policy", "--policy"),
];
/// These fields mark the output of `analyze` or `review`, in which `depth` and `nodes` are results, not settings.
const ANSWERS: [&str; 2] = ["best", "turning_point"];

/// `has` says whether the object has a field.
pub(crate) fn refuse_settings(has: impl Fn(&str) -> bool) -> Result<(), String> {
    match SETTINGS.into_iter().find(|(field, _)| has(field)) {
        Some((field, flag)) if !ANSWERS.into_iter().any(has) => {
            Err(format!("a line can't set \"{field}\"; leave it out, and give {flag} to the command"))
        }
        _ => Ok(()),
    }
}
