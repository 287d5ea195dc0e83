//! Engine settings in a line that asks for an analysis. They would be ignored, so they are refused.

/// The fields by which a caller would try to steer the search, each with the flag that does.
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
/// The output of `analyze` and of `review` has one of these, and its `depth` or `nodes` only tell what was done.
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
