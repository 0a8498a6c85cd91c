//! The kinds of puzzle: how a drawing marks their rules, and the words that go with the marks.

use numplace::{Cell, Level, Puzzle, Rule, Rules, Size, Unit};

use crate::report::format::Style;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    #[default]
    #[value(name = "en")]
    English,
    #[value(name = "ja")]
    Japanese,
}

/// How words and digits are printed.
#[derive(Clone, Copy)]
pub struct Wording {
    pub language: Language,
    pub style: Style,
}

/// What a reader must be told in order to solve a puzzle.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Kind {
    pub(super) size: Size,
    pub(super) rules: Rules,
    pub(super) has_pencil_marks: bool,
}

/// How a drawing sets off some units, in the order of drawing. All differ in black ink.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Marking {
    Shade,
    Line,
    Circle,
    Diamond,
    Frame,
}

/// What some units look like to a reader.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Diagonal,
    Window,
    /// The single unit of a rule such as `asterisk`.
    Scattered(Rule),
    /// One unit of `disjoint`, as an example. Together they cover the board.
    BoxPosition,
}

pub(super) struct MarkedUnits {
    shape: Shape,
    pub(super) marking: Marking,
    pub(super) units: Vec<Vec<Cell>>,
}

const HIDDEN_WINDOWS: [&str; 2] = [
    " A hint: five more sets of nine cells then hold each digit once. They are where rows 1, 5 and 9 \
     cross the columns of a window, where columns 1, 5 and 9 cross the rows of a window, and where \
     those rows and columns cross each other.",
    "ヒント：同じ数字が入らない9マスの組は、ほかに5つあります。1・5・9行目とウィンドウの列が交わる\
     マス、1・5・9列目とウィンドウの行が交わるマス、そしてそれらの行と列どうしが交わるマスです。",
];

impl Language {
    pub(super) fn pick<T>(self, english: T, japanese: T) -> T {
        match self {
            Self::English => english,
            Self::Japanese => japanese,
        }
    }

    pub(super) fn level(self, level: Level) -> &'static str {
        let japanese: &str = match level {
            Level::Easy => "初級",
            Level::Medium => "中級",
            Level::Hard => "上級",
            Level::Expert => "難問",
            _ => "超難問",
        };
        self.pick(level.name(), japanese)
    }

    /// Such as `row, column and box`.
    fn list(self, items: &[String]) -> String {
        match (self, items) {
            (Self::English, [rest @ .., last]) if !rest.is_empty() => {
                format!("{} and {last}", rest.join(", "))
            }
            _ => items.join("、"),
        }
    }
}

impl Wording {
    /// The symbols of a board, such as `1 to 9 and A to G`.
    fn digits(self, size: Size) -> String {
        let symbols: Vec<u8> = (1..=size.side() as u8).map(|it| self.style.symbol(it)).collect();
        let run = |run: &[u8]| match [run[0], run[run.len() - 1]].map(char::from) {
            [only, last] if only == last => only.to_string(),
            [first, last] => format!("{first}{}{last}", self.language.pick(" to ", "〜")),
        };
        self.language.list(&Vec::from_iter(symbols.chunk_by(|a, b| a + 1 == *b).map(run)))
    }
}

impl Marking {
    /// As in "the shaded cells".
    pub(super) fn adjective(self, language: Language) -> &'static str {
        match self {
            Self::Shade => language.pick("shaded", "灰色の"),
            Self::Line => language.pick("ruled", "線を引いた"),
            Self::Circle => language.pick("circled", "丸のある"),
            Self::Diamond => language.pick("diamond", "ひし形のある"),
            Self::Frame => language.pick("framed", "四角のある"),
        }
    }
}

fn japanese_name(rule: Rule) -> &'static str {
    match rule {
        Rule::Jigsaw => "ジグソー",
        Rule::Diagonal => "対角線",
        Rule::Windoku => "ウィンドウ",
        Rule::Percent => "パーセント",
        Rule::Disjoint => "同位置",
        Rule::Asterisk => "アスタリスク",
        Rule::CentreDot => "センタードット",
        Rule::Girandola => "風車",
        Rule::AntiKnight => "アンチナイト",
        Rule::AntiKing => "アンチキング",
        Rule::Killer => "キラー",
        _ => rule.name(),
    }
}

impl Kind {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let has_pencil_marks: bool = puzzle.marks().is_some();
        Self { size: puzzle.size(), rules: puzzle.rules(), has_pencil_marks }
    }

    pub(super) fn is_killer(self) -> bool {
        self.rules.contains(Rule::Killer)
    }

    fn has_pairs(self) -> bool {
        self.rules.iter().any(|rule| rule.relation().is_some())
    }

    /// Whether a drawing leaves some rule unseen, so that it needs a caption.
    pub(super) fn has_unseen_rule(self) -> bool {
        self.has_pairs() || self.rules.contains(Rule::Disjoint)
    }

    /// The units that a drawing marks.
    ///
    /// The units of one rule are shaded. Those of several rules overlap, so each shape then has a
    /// marking of its own, and `disjoint` is left to words.
    pub(super) fn marked_units(self) -> Vec<MarkedUnits> {
        let has_units = |rule: &Rule| !rule.units(self.size).is_empty();
        let mut drawn: Vec<Rule> = self.rules.iter().filter(has_units).collect();
        if drawn.len() > 1 {
            drawn.retain(|&rule| rule != Rule::Disjoint);
        }
        let mut outlines = [Marking::Circle, Marking::Diamond, Marking::Frame].into_iter();
        let mut all: Vec<MarkedUnits> = Vec::new();
        for &rule in &drawn {
            let mut units: Vec<(Unit, Vec<Cell>)> = rule.units(self.size);
            if rule == Rule::Disjoint {
                units.truncate(1);
            }
            let is_single: bool = units.len() == 1;
            for (unit, cells) in units {
                let shape: Shape = match unit {
                    Unit::MainDiagonal | Unit::AntiDiagonal => Shape::Diagonal,
                    _ if rule == Rule::Disjoint => Shape::BoxPosition,
                    _ if is_single => Shape::Scattered(rule),
                    _ => Shape::Window,
                };
                if let Some(known) = all.iter_mut().find(|known| known.shape == shape) {
                    known.units.push(cells);
                    continue;
                }
                let marking: Marking = match shape {
                    Shape::Diagonal if drawn.len() > 1 => Marking::Line,
                    Shape::Scattered(_) if drawn.len() > 1 => {
                        outlines.next().unwrap_or(Marking::Frame)
                    }
                    _ => Marking::Shade,
                };
                all.push(MarkedUnits { shape, marking, units: vec![cells] });
            }
        }
        all.sort_by_key(|marked| marked.marking);
        all
    }

    /// Such as `Diagonal + Windoku`, or `Classic 6×6`.
    pub(super) fn name(self, language: Language) -> String {
        let capitalised = |name: &str| name[..1].to_uppercase() + &name[1..];
        let rules: String = language.pick(
            Vec::from_iter(self.rules.name().split('+').map(capitalised)).join(" + "),
            Vec::from_iter(self.rules.iter().map(japanese_name)).join("・") + "ナンプレ",
        );
        let size: &str =
            if self.size == Size::NINE { "" } else { &format!(" {0}×{0}", self.size) };
        let marks: &str = language.pick(" with pencil marks", "（候補つき）");
        format!("{rules}{size}{}", if self.has_pencil_marks { marks } else { "" })
    }

    /// The rules, for the top of a page of puzzles.
    pub(super) fn rules_in_brief(self, wording: Wording) -> String {
        let language: Language = wording.language;
        let say = |english: &str, japanese: &str| language.pick(english, japanese).to_owned();
        let is_jigsaw: bool = self.rules.contains(Rule::Jigsaw);
        let region =
            say(if is_jigsaw { "outlined region" } else { "box" }, "太線で囲まれたブロック");
        let mut units: Vec<String> = vec![say("row", "横の行"), say("column", "縦の列"), region];
        let (mut further, mut example) = (String::new(), String::new());
        for MarkedUnits { shape, marking, .. } in self.marked_units() {
            let it: &str = marking.adjective(language);
            match shape {
                Shape::Diagonal => units.push(format!("{it}{}", say(" diagonal", "対角線"))),
                Shape::Window => units.push(format!("{it}{}", say(" window", "ウィンドウ"))),
                Shape::Scattered(_) => {
                    further +=
                        &say(&format!(" So do the {it} cells."), &format!("{it}マスも同様です。"));
                }
                Shape::BoxPosition => {
                    example = say(", such as the shaded ones", "（たとえば灰色のマス）")
                }
            }
        }
        if self.rules.contains(Rule::Disjoint) {
            let boxes: String = match self.size.box_shape().filter(|_| is_jigsaw) {
                Some((rows, columns)) => format!("{rows}×{columns}{}", say(" blocks", "の区画")),
                None => say("boxes", "ブロック"),
            };
            further += &language.pick(
                format!(" So do the cells that have the same place in their {boxes}{example}."),
                format!("各{boxes}で同じ位置にあるマス{example}も同様です。"),
            );
        }
        for (rule, relation) in self.rules.iter().filter_map(|it| Some((it, it.relation()?))) {
            let pair: &str = if rule == Rule::AntiKing {
                "斜めに接する"
            } else {
                "チェスのナイトが1手で行ける"
            };
            further += &language.pick(
                format!(" Cells {relation} must differ."),
                format!("{pair}マスどうしに同じ数字は入りません。"),
            );
        }
        let (units, digits, side) = (language.list(&units), wording.digits(self.size), self.size);
        if self.is_killer() {
            further += language.pick(
                " The digits in a dashed cage all differ, and add up to the number in its corner.",
                "点線の枠の中の数字はすべて異なり、その合計は左上の小さな数になります。",
            );
            if (1..=side.side() as u8).any(|it| it > 9 || wording.style.symbol(it) != b'0' + it) {
                further += &language.pick(
                    format!(" In a sum, {digits} count as 1 to {side}."),
                    format!("合計では{digits}を順に1〜{side}と数えます。"),
                );
            }
        }
        if self.has_pencil_marks {
            further += language.pick(
                " A cell may only take one of its small digits.",
                "各マスには、小さく書かれた数字のどれかが入ります。",
            );
        }
        language.pick(
            format!("Each {units} holds {digits} once.{further}"),
            format!("{units}のそれぞれに、{digits}が1つずつ入ります。{further}"),
        )
    }

    /// The rules, to stand beside their picture.
    pub(super) fn how_to_play(self, wording: Wording) -> String {
        let language: Language = wording.language;
        let mut text: String = language
            .pick("Write one digit in every empty cell. ", "空いているマスに数字を入れます。")
            .to_owned();
        text += &self.rules_in_brief(wording);
        if self.has_pairs() {
            text += language.pick(
                " In the picture, no cross may repeat the dot.",
                "図の×のマスには、●のマスと同じ数字は入りません。",
            );
        }
        if self.is_killer() {
            let (side, total) = (self.size.side(), (1..=self.size.side()).sum::<usize>());
            text += &language.pick(
                format!(" A hint: the {side} digits of a row, column or box add up to {total}."),
                format!("ヒント：どの行、列、ブロックも、合計は{total}です。"),
            );
        }
        // The rules imply these units, and an easy rating counts on the reader's knowing them.
        if self.rules.contains(Rule::Windoku) {
            text += language.pick(HIDDEN_WINDOWS[0], HIDDEN_WINDOWS[1]);
        }
        text
    }
}
