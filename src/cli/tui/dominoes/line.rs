//! Laying the tiles out on the table: as large as they fit, with doubles across, turning corners at the edges.

use ratatui::layout::{Offset, Rect, Size};

use super::tile::{Scale, TileFace};
use crate::dominoes::layout::{Laid, Layout};
use crate::sort::SortFew;

/// The most tile placements tried from one starting point.
const MAX_PLACEMENTS: usize = 600;
/// The starting points tried for the lead tile, in sixths of the table's width and height.
const STARTS: [(u16, u16); 7] = [(3, 3), (2, 3), (4, 3), (3, 1), (3, 5), (5, 1), (1, 5)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    /// In the order of a layout's arms.
    const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// The index of the half of a tile that lies furthest in this direction.
    fn outer_half(self) -> usize {
        usize::from(matches!(self, Self::Right | Self::Down))
    }

    /// The directions in which a line may continue, best first. The screen is wide, so horizontal ones are preferred.
    fn onward(self) -> [Self; 3] {
        match self {
            Self::Left => [Self::Left, Self::Up, Self::Down],
            Self::Right => [Self::Right, Self::Down, Self::Up],
            Self::Up => [Self::Right, Self::Left, Self::Up],
            Self::Down => [Self::Left, Self::Right, Self::Down],
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub(super) face: TileFace,
    pub(super) laid: Laid,
    /// `None` for the lead.
    pub(super) arm: Option<usize>,
    /// How many tiles it lies from the lead.
    pub(super) distance: usize,
    direction: Direction,
}

impl Placed {
    fn lies_across(&self) -> bool {
        self.face.is_upright() != self.direction.is_vertical()
    }

    /// Which of its halves show the end of `arm`, if it is that arm's last tile.
    pub(super) fn open_halves(&self, arm: usize) -> [bool; 2] {
        let direction = if self.arm.is_some() { self.direction } else { Direction::ALL[arm] };
        [0, 1].map(|half| self.laid.is_double() || half == direction.outer_half())
    }

    /// Whether the tiles collide. Tiles more than 2 apart in the line (not neighbours, nor round one corner) also need
    /// a gap, so that they don't seem to touch.
    fn collides_with(&self, other: &Self) -> bool {
        let apart =
            if self.arm == other.arm { self.distance.abs_diff(other.distance) } else { self.distance + other.distance };
        let Rect { x, y, width, height } = self.face.area;
        let with_margin =
            Rect::new(x.saturating_sub(1), y.saturating_sub(1), width + 1 + x.min(1), height + 1 + y.min(1));
        other.face.area.intersects(if apart <= 2 { self.face.area } else { with_margin })
    }
}

/// Every tile's place in `table`, in the order of play. `None` if they don't fit at any scale.
pub(super) fn arrange(layout: &Layout, table: Rect, scales: &[Scale]) -> Option<Vec<Placed>> {
    let arms = layout.arms.iter().enumerate();
    let mut queue: Vec<_> = arms.flat_map(|(arm, tiles)| tiles.iter().map(move |&laid| (arm, laid))).collect();
    // Place the tiles in the order of play, so that earlier ones stay put when another is added, as long as there is
    // room.
    queue.sort_few_by_key(|(_, laid)| laid.turn);
    let mut tries = scales.iter().flat_map(|&scale| STARTS.map(|start| (scale, start)));
    tries.find_map(|(scale, (across, down))| {
        let (lead, size) = (layout.lead, scale.tile(layout.lead.is_double()));
        let x = table.x + table.width.checked_sub(size.width)? * across / 6;
        let y = table.y + table.height.checked_sub(size.height)? * down / 6;
        let face =
            TileFace { area: Rect::new(x, y, size.width, size.height), scale, numbers: [lead.inner, lead.outer] };
        let placed = vec![Placed { face, laid: lead, arm: None, distance: 0, direction: Direction::Right }];
        let mut arranger = Arranger { table, placed, placements_left: MAX_PLACEMENTS };
        arranger.place(&queue).then_some(arranger.placed)
    })
}

struct Arranger {
    table: Rect,
    placed: Vec<Placed>,
    placements_left: usize,
}

impl Arranger {
    /// Places the tiles of `queue`, backtracking when one has no room. Returns whether all were placed.
    fn place(&mut self, queue: &[(usize, Laid)]) -> bool {
        let [(arm, laid), ref rest @ ..] = *queue else { return true };
        let last = self.placed.iter().rfind(|placed| placed.arm == Some(arm)).copied();
        let (last, headings) = match last {
            Some(last) => (last, last.direction.onward().to_vec()),
            None => (Placed { direction: Direction::ALL[arm], ..self.placed[0] }, vec![Direction::ALL[arm]]),
        };
        for direction in headings {
            let Some(next) = self.against(&last, direction, arm, laid) else { continue };
            if self.placements_left == 0 || self.placed.iter().any(|other| next.collides_with(other)) {
                continue;
            }
            self.placements_left -= 1;
            self.placed.push(next);
            if self.place(rest) {
                return true;
            }
            self.placed.pop();
        }
        false
    }

    /// Where `laid` lies if the line goes on from `last` towards `direction`. `None` if that is off the table.
    fn against(&self, last: &Placed, direction: Direction, arm: usize, laid: Laid) -> Option<Placed> {
        let end = if last.lies_across() { last.face.area } else { last.face.half(last.direction.outer_half()) };
        // A double lies across the incoming line, so at a corner it lies along the outgoing one.
        let across = laid.is_double() && direction == last.direction;
        let Size { width, height } = last.face.scale.tile(direction.is_vertical() != across);
        let centred = |room: u16, length: u16| (i32::from(room) - i32::from(length)) / 2;
        let (x, y) = match direction {
            Direction::Left => (-i32::from(width), centred(end.height, height)),
            Direction::Right => (end.width.into(), centred(end.height, height)),
            Direction::Up => (centred(end.width, width), -i32::from(height)),
            Direction::Down => (centred(end.width, width), end.height.into()),
        };
        let on_screen = i32::from(end.x) + x >= 0 && i32::from(end.y) + y >= 0;
        let area = Rect { width, height, ..end }.offset(Offset { x, y });
        let numbers = if direction.outer_half() == 1 { [laid.inner, laid.outer] } else { [laid.outer, laid.inner] };
        let face = TileFace { area, numbers, ..last.face };
        let placed = Placed { face, laid, arm: Some(arm), distance: last.distance + 1, direction };
        (on_screen && self.table.intersection(area) == area).then_some(placed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dominoes::tests::{every_table, random_match};

    #[test]
    fn every_layout_fits_the_smallest_table_with_equal_numbers_touching() {
        for (rules, seed) in every_table().flat_map(|rules| (0..40).map(move |seed| (rules, seed))) {
            let layout = Layout::of(&random_match(rules, seed).current().history).unwrap();
            let table = if seed % 2 == 0 { Rect::new(0, 4, 80, 12) } else { Rect::new(2, 5, 76, 11) };
            let placed = arrange(&layout, table, Scale::choices(seed % 2 == 0)).expect("room for every tile");
            assert_eq!(placed.len(), 1 + layout.arms.concat().len());
            for (at, tile) in placed.iter().enumerate().skip(1) {
                assert!(placed[..at].iter().all(|other| !other.face.area.intersects(tile.face.area)));
                let before = placed[..at].iter().rfind(|other| other.arm == tile.arm).unwrap_or(&placed[0]);
                let halves = |face: TileFace| {
                    (0..2).filter(move |&half| face.numbers[half] == tile.laid.inner).map(move |half| face.half(half))
                };
                let reach =
                    |half: Rect| half.union(half.offset(Offset::new(1, 1))).union(half.offset(Offset::new(-1, -1)));
                assert!(
                    halves(tile.face).any(|own| halves(before.face).any(|other| reach(own).intersects(reach(other))))
                );
            }
        }
    }
}
