//! Percent-encoding for characters that a format can't hold and has no escape for.

use std::borrow::Cow;

/// The characters to encode as in a URL: `]` as `%5D`. A `%` that does not look like such a code is left unchanged.
#[derive(Clone, Copy)]
pub(crate) struct Escapes(pub(crate) &'static [char]);

impl Escapes {
    pub(crate) fn apply(self, text: &str) -> Cow<'_, str> {
        if !text.contains(self.0) && !text.contains('%') {
            return text.into();
        }
        let mut escaped = String::new();
        for (at, c) in text.char_indices() {
            match self.0.contains(&c) || self.code_at(&text[at..]).is_some() {
                true => escaped += &format!("%{:02X}", u32::from(c)),
                false => escaped.push(c),
            }
        }
        escaped.into()
    }

    pub(crate) fn undo(self, mut text: &str) -> String {
        let mut plain = String::with_capacity(text.len());
        while let Some(at) = text.find('%') {
            let code = self.code_at(&text[at..]);
            plain.push_str(&text[..at]);
            plain.push(code.unwrap_or('%'));
            text = &text[at + if code.is_some() { 3 } else { 1 }..];
        }
        plain + text
    }

    /// The character whose code begins `text`.
    fn code_at(self, text: &str) -> Option<char> {
        let digits = text.strip_prefix('%')?.get(..2).filter(|digits| !digits.starts_with('+'))?;
        u8::from_str_radix(digits, 16).ok().map(char::from).filter(|c| *c == '%' || self.0.contains(c))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const ESCAPES: Escapes = Escapes(&[']', '\n']);

    #[test]
    fn a_link_and_a_percentage_stay_as_they_are() {
        assert_eq!(ESCAPES.apply("[a%20b] 50%"), "[a%20b%5D 50%");
        assert_eq!(ESCAPES.undo("a%20b 50%"), "a%20b 50%");
    }

    proptest! {
        #![proptest_config(crate::notation::seeded())]

        #[test]
        fn any_text_survives(text in "[%%%25D0Aé\\]\n]{0,10}") {
            let escaped = ESCAPES.apply(&text);
            prop_assert!(!escaped.contains(ESCAPES.0));
            prop_assert_eq!(ESCAPES.undo(&escaped), text.clone());
        }
    }
}
