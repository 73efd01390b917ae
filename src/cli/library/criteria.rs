//! The flags that choose games.

use crate::chess::{ByColor, Color, Position};
use crate::cli::failure::Failure;
use crate::cli::rules::position_from_flag;
use crate::library::{
    Date, Lasting, MaterialPattern, NameRules, OpeningPattern, Outcome, PiecePattern, Query, Ratings, SoughtMove,
    Structure,
};
use crate::notation::typed::MoveWords;
use crate::text::excerpt;

#[derive(clap::Args)]
#[command(next_help_heading = "Which games")]
pub(super) struct Criteria {
    /// The main line reaches this placement with this side to move
    #[arg(long)]
    fen: Option<String>,
    /// The main line reaches the position after these moves, such as "e4 c5 Nf3"
    #[arg(long)]
    moves: Option<String>,
    /// This player had either side; "Michael Adams" also finds "Adams, Michael" and "Adams,Mi"
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The side that the player had: white or black
    #[arg(long, alias = "colour", value_name = "SIDE", requires = "player", value_parser = side)]
    color: Option<Color>,
    /// Who played against the player
    #[arg(long, value_name = "NAME", requires = "player")]
    opponent: Option<String>,
    /// Who played White
    #[arg(long, value_name = "NAME")]
    white: Option<String>,
    /// Who played Black
    #[arg(long, value_name = "NAME")]
    black: Option<String>,
    #[command(flatten)]
    name_rules: NameRules,
    /// Words of the event's name
    #[arg(long, value_name = "WORDS")]
    event: Option<String>,
    /// Played in or after 1985, 1985.10 or 1985.10.15
    #[arg(long, value_name = "DATE")]
    from: Option<Date>,
    /// Played in or before this date
    #[arg(long, value_name = "DATE")]
    to: Option<Date>,
    /// Both players are rated at least 2500, or within 1600-2000
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    rating: Option<Ratings>,
    /// 1-0, 0-1, draw or *; or the player's win or loss
    #[arg(long)]
    result: Option<Outcome>,
    /// Words of the opening's name, or ECO codes: B90, B9, B20-B99
    #[arg(long, alias = "eco")]
    opening: Option<OpeningPattern>,
    /// At some point this is left, either way round: "KRP v KR"; "KR+ v KR+" allows any pawns
    #[arg(long)]
    material: Option<MaterialPattern>,
    /// All of these hold in one position: "Pd4 pe6 !Pc*". FEN letters; * is any file or rank, and ! means none there
    #[arg(long, value_name = "TERMS")]
    pieces: Option<PiecePattern>,
    /// Either side has these pawns: iqp, carlsbad, hanging-pawns, maroczy or stonewall
    #[arg(long, value_name = "NAME")]
    structure: Option<Structure>,
    /// The pieces, structure and material hold for this many half-moves running
    #[arg(long, value_name = "N")]
    lasting: Option<Lasting>,
    /// This move is played, such as Bxh7+; ...Rxc3 is Black's alone
    #[arg(long = "move", value_name = "SAN")]
    played: Option<SoughtMove>,
    /// The move is played where the pieces, structure and material hold
    #[arg(long, requires = "played")]
    there: bool,
    /// Look for the position, pattern or move in the variations too
    #[arg(long)]
    variations: bool,
    /// Words of one comment
    #[arg(long, value_name = "WORDS")]
    text: Option<String>,
    /// Only the games that cannot be read to their end
    #[arg(long)]
    broken: bool,
}

pub(in crate::cli) fn side(text: &str) -> Result<Color, &'static str> {
    match text.trim().to_lowercase().as_str() {
        "white" | "w" => Ok(Color::White),
        "black" | "b" => Ok(Color::Black),
        _ => Err("a side is white or black"),
    }
}

impl Criteria {
    pub fn into_query(self) -> Result<Query, Failure> {
        let mut position = self.fen.as_deref().map(position_from_flag).transpose()?;
        if let Some(moves) = &self.moves {
            position = Some(after_moves(position.unwrap_or_default(), moves)?);
        }
        let query = Query {
            player: self.player.unwrap_or_default(),
            color: self.color,
            opponent: self.opponent.unwrap_or_default(),
            sides: ByColor { white: self.white.unwrap_or_default(), black: self.black.unwrap_or_default() },
            name_rules: self.name_rules,
            event: self.event.unwrap_or_default(),
            from: self.from,
            to: self.to,
            ratings: self.rating,
            outcome: self.result,
            opening: self.opening,
            material: self.material,
            pieces: self.pieces,
            structure: self.structure,
            lasting: self.lasting,
            played: self.played,
            is_played_there: self.there,
            in_variations: self.variations,
            comment: self.text.unwrap_or_default(),
            position,
            is_broken: self.broken,
            words: String::new(),
        };
        query.check().map_err(Failure::refused)?;
        Ok(query)
    }
}

fn after_moves(mut position: Position, text: &str) -> Result<Position, Failure> {
    let mut words = MoveWords::new(text);
    while let Some(word) = words.next_move(|square| position.may_move_from(square)).map(|word| &text[word]) {
        let refuse = |refusal| Failure::refused(format_args!("--moves: {}: {refusal}", excerpt(word)));
        position = position.after(position.parse_move(word).map_err(refuse)?);
    }
    Ok(position)
}
