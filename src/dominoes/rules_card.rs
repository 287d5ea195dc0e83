//! Each game's rules in a few lines.

use crate::dominoes::rules::{Rules, Variant};

/// Short paragraphs, for someone who is about to play.
pub(crate) fn rules_card(rules: Rules) -> Vec<String> {
    let sides = if rules.partner_of(0).is_some() { "Partners sit opposite." } else { "Each plays alone." };
    let dealt =
        format!("{sides} Everyone has {} tiles, and nobody draws. The highest double leads.", rules.hand_size());
    let turn = "In turn, lay a tile against an end that shows the same number. If you can play you must; if not, you \
                pass. The hand ends when someone is out, or when nobody can play.";
    let own = match rules.variant {
        Variant::Block => {
            "Going out scores the pips that your opponent holds. In a block the lighter hand scores the difference."
                .into()
        }
        Variant::Whist => {
            "Going out scores the pips that both opponents hold. In a block the lighter side scores the difference."
                .into()
        }
        Variant::Fortress => {
            "Only sixes may be played until the 6-6 has one on each of its four sides. Going out scores \
                              the pips of the other three. In a block the lightest hand scores them, less its own."
                .into()
        }
        Variant::TidleyWink => "After a double you may lay one more tile against it at once. The first out calls \
                                \"Tidley-Wink!\" and wins. In a block the lightest hand wins."
            .into(),
        Variant::AllFives | Variant::AllThrees => format!(
            "After each play add the two ends, a double counting both its halves. If they make a multiple of {0}, you \
             score a point for each {0}. The side that is out, or lighter in a block, scores one more.",
            rules.variant.divisor().unwrap_or_default()
        ),
    };
    let goal = match rules.target {
        0 => "One hand is the game.".into(),
        target if rules.variant == Variant::TidleyWink => format!("The first to win {target} hands wins the match."),
        target => format!("The first to {target} wins the match."),
    };
    vec![dealt, turn.into(), own, goal]
}
