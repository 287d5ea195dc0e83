//! Capture generation: shifts find the pieces that can capture, and a recursive walk follows each one's jumps.

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::bits::Bits;
use super::board::{Board, Step};
use super::square::{Direction, Square};
use super::variant::{Polish, Variant};

/// A list of captures. Real games seldom have more than a few, but a composed position may have hundreds.
pub(super) type Captures<V> = SmallVec<[Step<V>; 8]>;

/// A capture, jump by jump.
#[derive(Clone)]
pub(super) struct Route<V> {
    /// Where the piece starts, then each square that it lands on. A flying king
    /// that goes straight on is taken to land just behind its victim.
    pub(super) squares: ArrayVec<Square<V>, { Polish::MEN as usize + 1 }>,
    pub(super) taken: Bits,
}

impl<V: Variant> Route<V> {
    #[inline(always)]
    pub(super) fn step(&self) -> Step<V> {
        Step { from: self.squares[0], to: self.squares[self.squares.len() - 1], taken: self.taken }
    }
}

/// Whether two routes with the same ends and victims are listed once or twice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Duplicates {
    Merged,
    Apart,
}

impl<V: Variant> Board<V> {
    /// The pieces of the side to move that can take something.
    #[inline(always)]
    pub(super) fn capturers(&self) -> Bits {
        let (empty, kings) = (self.empty(), self.own & self.kings);
        let victims = |way: Direction<V>| way.step_back(empty) & self.opponent;
        let before_victims =
            |[left, right]: [Direction<V>; 2]| left.step_back(victims(left)) | right.step_back(victims(right));
        if !V::INTERNATIONAL {
            return before_victims(Direction::forwards(self.to_move)) & self.own
                | before_victims(Direction::forwards(!self.to_move)) & kings;
        }
        let mut capturers = 0;
        for way in Direction::ALL {
            let mut run_up = way.step_back(victims(way));
            capturers |= run_up & self.own;
            while kings != 0 && run_up != 0 {
                run_up = way.step_back(run_up & empty);
                capturers |= run_up & kings;
            }
        }
        capturers
    }

    /// Counts the captures without listing them, in the common case that all are single jumps by English men. Otherwise
    /// `None`.
    #[inline(always)]
    pub(super) fn count_single_jumps(&self, capturers: Bits) -> Option<u32> {
        if V::INTERNATIONAL || capturers & self.kings != 0 {
            return None;
        }
        let [left, right] = Direction::<V>::forwards(self.to_move);
        let jump = |way: Direction<V>, men: Bits| way.step(way.step(men) & self.opponent) & self.empty();
        let (to_left, to_right) = (jump(left, capturers), jump(right, capturers));
        let goes_on = jump(left, to_left | to_right) | jump(right, to_left | to_right) != 0;
        (!goes_on).then(|| to_left.count_ones() + to_right.count_ones())
    }

    /// Adds the legal captures to an empty list. `capturers` is what [`Board::capturers`] returns.
    #[inline]
    pub(super) fn list_captures(&self, capturers: Bits, duplicates: Duplicates, list: &mut Captures<V>) {
        let mut longest = 0;
        self.for_each_route(capturers, |route| {
            if V::INTERNATIONAL {
                if route.squares.len() < longest {
                    return;
                }
                if route.squares.len() > longest {
                    longest = route.squares.len();
                    list.clear();
                }
            }
            if duplicates == Duplicates::Apart || !list.contains(&route.step()) {
                list.push(route.step());
            }
        });
    }

    /// Every route of every legal capture.
    pub(super) fn routes(&self) -> Vec<Route<V>> {
        let mut routes = Vec::new();
        self.for_each_route(self.capturers(), |route| routes.push(route.clone()));
        if V::INTERNATIONAL {
            let longest = routes.iter().map(|route| route.squares.len()).max();
            routes.retain(|route| Some(route.squares.len()) == longest);
        }
        routes
    }

    /// Visits every route that can't be extended, including those shorter than the longest.
    #[inline(always)]
    fn for_each_route(&self, capturers: Bits, visit: impl FnMut(&Route<V>)) {
        let route = Route { squares: ArrayVec::new(), taken: 0 };
        let mut walk = CaptureWalk { route, prey: self.opponent, empty: 0, visit };
        for from in Square::<V>::each(capturers) {
            walk.empty = self.empty() | from.bit();
            match (self.kings & from.bit() != 0, V::INTERNATIONAL) {
                (false, false) => walk.hop(from.bit(), Direction::forwards(self.to_move)),
                (true, true) => walk.fly(from.bit(), None),
                _ => walk.hop(from.bit(), Direction::ALL),
            }
        }
    }
}

/// The state of the capture recursion. Captured pieces stay on the board until the move ends, and block the way.
struct CaptureWalk<V, F> {
    route: Route<V>,
    prey: Bits,
    empty: Bits,
    visit: F,
}

impl<V: Variant, F: FnMut(&Route<V>)> CaptureWalk<V, F> {
    /// Continues from `at` with a man or an English king, which captures only adjacent pieces.
    fn hop<const WAYS: usize>(&mut self, at: Bits, ways: [Direction<V>; WAYS]) {
        self.route.squares.push(Square::first_of(at));
        let mut ended = true;
        for way in ways {
            let victim = way.step(at) & self.prey & !self.route.taken;
            let landing = way.step(victim) & self.empty;
            if landing != 0 {
                ended = false;
                self.route.taken ^= victim;
                self.hop(landing, ways);
                self.route.taken ^= victim;
            }
        }
        self.leave(ended);
    }

    /// Continues from `at` with a flying king. The direction `tried` is skipped, since an earlier landing square has
    /// already explored it.
    fn fly(&mut self, at: Bits, tried: Option<Direction<V>>) {
        self.route.squares.push(Square::first_of(at));
        let mut ended = true;
        for way in Direction::ALL.into_iter().filter(|&way| Some(way) != tried) {
            let victim = way.step(at | way.slide(at, self.empty)) & self.prey & !self.route.taken;
            let (mut landing, mut tried) = (way.step(victim) & self.empty, None);
            self.route.taken ^= victim;
            while landing != 0 {
                ended = false;
                self.fly(landing, tried);
                (landing, tried) = (way.step(landing) & self.empty, Some(way));
            }
            self.route.taken ^= victim;
        }
        self.leave(ended);
    }

    #[inline(always)]
    fn leave(&mut self, ended: bool) {
        if ended {
            (self.visit)(&self.route);
        }
        self.route.squares.pop();
    }
}
