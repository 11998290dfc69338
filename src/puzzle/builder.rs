//! Choosing a puzzle's lists, rules and resources.

use std::sync::{Arc, OnceLock};

use super::commonness::Counts;
use super::puzzle::WarningHandler;
use super::replies::{ReadGuess, ReplyTable};
use super::weights::WeightTable;
use super::{Puzzle, Ties, Weights, WordId};
use crate::kernels::Columns;
use crate::words::Alphabet;
use crate::{Cache, Error, Frequencies, Game, Lists, Message, Mode, Result, SimdLevel, WordList};

/// The ceiling on memory, in bytes, unless another is set.
pub(crate) const USUAL_MEMORY: u64 = 2 << 30;

/// The choices behind a [`Puzzle`], from [`Puzzle::builtin`] or [`Puzzle::builder`].
///
/// ```
/// use jottle::{Lists, Mode, Puzzle};
/// let puzzle = Puzzle::builtin(Lists::Original).mode(Mode::Hard).build()?;
/// assert_eq!(puzzle.answers().len(), 2315);
/// # Ok::<(), jottle::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct PuzzleBuilder {
    pub(super) answers: WordList,
    guesses: Option<WordList>,
    every_guess_is_an_answer: bool,
    excluded: Vec<WordList>,
    ties: Option<Ties>,
    game: Game,
    table: Option<Arc<ReplyTable>>,
    mode: Mode,
    max_guesses: Option<Option<u32>>,
    /// Shared by the puzzles of this builder and its clones.
    counts: Arc<Counts>,
    weights: Option<Arc<Weights>>,
    weighs_missing: bool,
    level: SimdLevel,
    memory: u64,
    cache: Option<Cache>,
    on_warning: Option<WarningHandler>,
}

impl Puzzle {
    /// Starts a puzzle on a built-in pair of lists.
    pub fn builtin(lists: Lists) -> PuzzleBuilder {
        Self::builder(lists.answers()).guesses(lists.guesses())
    }

    /// Starts a puzzle on a list of answers, which are also the guesses until more are given.
    pub fn builder(answers: WordList) -> PuzzleBuilder {
        PuzzleBuilder::new(answers)
    }
}

impl PuzzleBuilder {
    fn new(answers: WordList) -> Self {
        Self {
            answers,
            guesses: None,
            every_guess_is_an_answer: false,
            excluded: Vec::new(),
            ties: None,
            game: Game::default(),
            table: None,
            mode: Mode::default(),
            max_guesses: None,
            counts: Arc::default(),
            weights: None,
            weighs_missing: false,
            level: SimdLevel::default(),
            memory: USUAL_MEMORY,
            cache: None,
            on_warning: None,
        }
    }

    /// Sets the words that may be guessed besides the answers, whose [`Tiling`](crate::Tiling)
    /// they take on.
    pub fn guesses(self, guesses: WordList) -> Self {
        Self { guesses: Some(guesses), ..self }
    }

    /// Lets every legal guess be the answer.
    pub fn all_answers(self) -> Self {
        Self { every_guess_is_an_answer: true, ..self }
    }

    /// Takes `words` from the answers, as for those of past games. They stay legal guesses.
    pub fn exclude(mut self, words: WordList) -> Self {
        self.excluded.push(words);
        self
    }

    /// Sets the order of equally good guesses. By default the commoner word comes first.
    pub fn ties(self, ties: Ties) -> Self {
        Self { ties: Some(ties), ..self }
    }

    /// Sets the game. The default is Wordle.
    pub fn game(self, game: Game) -> Self {
        Self { game, table: self.table.filter(|_| game == Game::Custom), ..self }
    }

    /// Plays by a rule of your own, in place of a built-in game. `rule` is given a guess and an answer,
    /// and returns the number of the reply. Each answer must give itself the same number, which is the
    /// win, and give that to no other guess.
    ///
    /// It is called for every pair at once, so set the lists and the memory first.
    ///
    /// ```
    /// use jottle::{Puzzle, WordList};
    /// let in_place = |guess: &str, answer: &str| {
    ///     guess.chars().zip(answer.chars()).filter(|(a, b)| a == b).count() as u32
    /// };
    /// let puzzle = Puzzle::builder(WordList::new(["cat", "cot", "dog"])?).rule(in_place)?.build()?;
    /// let position = puzzle.position(&puzzle.parse_clues("cat=2")?)?;
    /// assert_eq!(position.candidate_count(), 1);
    /// # Ok::<(), jottle::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the wins are not so, the lists do not make a puzzle, or the table of all the replies would
    /// take over half the memory ceiling.
    pub fn rule(self, rule: impl Fn(&str, &str) -> u32 + Sync) -> Result<Self> {
        let lists = self.lists_of_rule()?;
        self.with_replies(&lists, &|guess, replies| {
            let guess = lists.spell(WordId(guess as u32));
            for (row, (reply, answer)) in replies.iter_mut().zip(lists.answers()).enumerate() {
                *reply = rule(guess, lists.spell(answer));
                if *reply == u32::MAX {
                    return Err((row, reply.to_string()));
                }
            }
            Ok(())
        })
    }

    /// A puzzle on the lists that a rule's table is for, in which no answer is excluded. It is
    /// refused at once if the table would be too large.
    pub(crate) fn lists_of_rule(&self) -> Result<Puzzle> {
        let plain = Self { weights: None, ties: None, ..self.clone() };
        let lists = plain.without_exclusions().game(Game::default()).build()?;
        ReplyTable::check_room(&lists, 0).map(|()| lists)
    }

    /// As [`Self::rule`], where `read` has the replies for these `lists`.
    pub(crate) fn with_replies(self, lists: &Puzzle, read: ReadGuess) -> Result<Self> {
        let table = Some(Arc::new(ReplyTable::new(lists, read)?));
        Ok(Self { game: Game::Custom, table, ..self })
    }

    /// Sets the mode. The default is normal.
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Caps the guesses of a whole game. The default is 6 in Wordle, 8 in Word500, and otherwise
    /// no cap.
    pub fn max_guesses(self, cap: Option<u32>) -> Self {
        Self { max_guesses: Some(cap), ..self }
    }

    /// Says how common words are. The default is English counts from the web for the built-in
    /// words, with a warning if they are used on other answers.
    pub fn frequencies(self, frequencies: Frequencies) -> Self {
        Self { counts: Arc::new(Counts::given(frequencies.tiled(self.answers.tiling()))), ..self }
    }

    /// Says how likely each answer is. By default they are all alike.
    pub fn weights(self, weights: Weights) -> Self {
        Self { weights: Some(Arc::new(weights)), ..self }
    }

    /// Gives a weight of 1, in place of 0, to each answer that [`Weights::Given`] leaves out.
    pub fn weigh_missing(self, weighs_missing: bool) -> Self {
        Self { weighs_missing, ..self }
    }

    /// Sets the vector instructions to use. The default is the fastest.
    pub fn simd(self, level: SimdLevel) -> Self {
        Self { level, ..self }
    }

    /// Sets a ceiling on the memory for replies and for a search's tables, which is taken as
    /// needed. The default is 2 GiB. Word lists and results are not counted.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Keeps the feedback matrix between runs. By default nothing is written.
    pub fn cache(self, cache: Cache) -> Self {
        Self { cache: Some(cache), ..self }
    }

    /// Undoes [`Self::cache`].
    pub(crate) fn without_cache(self) -> Self {
        Self { cache: None, ..self }
    }

    /// Calls `handler` on trouble that changes no result, such as a cache that cannot be written.
    pub fn on_warning(self, handler: impl Fn(&Message) + Send + Sync + 'static) -> Self {
        Self { on_warning: Some(Arc::new(handler)), ..self }
    }

    /// Makes the puzzle. This is quick: the feedback matrix waits until it is needed.
    ///
    /// # Errors
    /// If the lists differ in word length or together pass a limit, the cap is 0, the game
    /// does not have the mode, every answer is excluded, or none has a weight above 0.
    pub fn build(self) -> Result<Puzzle> {
        if !self.mode.suits(self.game) {
            let (game, mode) = (self.game.rule().phrases.title, self.mode);
            return Err(Error::bad_input(format!(
                "{game} has no {mode} mode, since it reveals no letter; try strict"
            )));
        }
        let max_guesses = self.max_guesses.unwrap_or(self.game.rule().usual_cap);
        if max_guesses == Some(0) {
            return Err(Error::bad_input("the cap on guesses must be at least 1"));
        }
        if self.game == Game::Custom && self.table.is_none() {
            return Err(
                Error::bad_input("a custom game needs its rule").with_remedy("give --replies")
            );
        }
        let guess_list = self.all_guesses()?;
        let mut answer_list =
            if self.every_guess_is_an_answer { guess_list.clone() } else { self.answers };
        for excluded in self.excluded {
            let excluded = excluded.retiled(answer_list.tiling())?;
            answer_list = (answer_list.filtered(|key| excluded.find(key).is_none()))
                .ok_or_else(|| Error::bad_input("every answer is excluded"))?;
        }

        let alphabet = Alphabet::of(guess_list.keys())?;
        let words: Vec<_> = guess_list.keys().map(|key| alphabet.encode(key)).collect();
        let ids = answer_list.keys().filter_map(|key| guess_list.find(key));
        let answers: Vec<_> = ids.map(|index| WordId(index as u32)).collect();
        let mut rows = vec![None; words.len()];
        answers.iter().zip(0..).for_each(|(word, row)| rows[word.index()] = Some(row));
        let columns = |indices| Columns::new(&words, alphabet.symbols().len(), indices);
        // No code is commoner than another, even if it happens to be a word.
        let has_no_counts = self.game.rule().usual_codes.is_some() && !self.counts.are_given();
        let mut puzzle = Puzzle {
            game: self.game,
            mode: self.mode,
            max_guesses,
            table: self.table,
            guess_columns: columns((0..words.len() as u32).collect()),
            answer_columns: columns(answers.iter().map(|word| word.0).collect()),
            alphabet,
            guess_list,
            answer_list,
            words,
            unlisted_sums: Default::default(),
            answers,
            rows,
            counts: if has_no_counts { Arc::new(Counts::none()) } else { self.counts },
            ties: self.ties.unwrap_or_default(),
            commonness: OnceLock::new(),
            weight_table: None,
            matrix: OnceLock::new(),
            start_sizes: OnceLock::new(),
            kept: OnceLock::new(),
            wordle_lists: OnceLock::new(),
            level: self.level,
            memory: self.memory,
            cache: self.cache,
            on_warning: self.on_warning,
        };
        if let Some(table) = &puzzle.table {
            table.check_covers(&puzzle)?;
        }
        if let Some(weights) = self.weights {
            puzzle.weight_table = Some(WeightTable::new(weights, &puzzle, self.weighs_missing)?);
        }
        // Words without counts tie alphabetically, which surprises only someone who asked otherwise.
        if self.ties == Some(Ties::Common) {
            puzzle.warn_of_foreign_counts();
        }
        Ok(puzzle)
    }

    pub(crate) fn answers(&self) -> &WordList {
        &self.answers
    }

    /// Swaps the answers for `answers`, and keeps all else.
    pub(crate) fn with_answers(self, answers: WordList) -> Result<Self> {
        Ok(Self { answers: answers.retiled(self.answers.tiling())?, ..self })
    }

    /// The guesses, with the answers among them.
    fn all_guesses(&self) -> Result<WordList> {
        let Some(guesses) = self.guesses.clone() else { return Ok(self.answers.clone()) };
        let guesses = guesses.retiled(self.answers.tiling())?;
        let (own, theirs) = (self.answers.word_length(), guesses.word_length());
        if own != theirs {
            return Err(Error::bad_input(format!(
                "the answers have {own} letters, but the guesses have {theirs}"
            )));
        }
        self.answers.union(&guesses)
    }
}

/// The wider lists that advice falls back on, when the word turns out not to be among the answers.
impl PuzzleBuilder {
    pub(crate) fn has_exclusions(&self) -> bool {
        !self.excluded.is_empty()
    }

    pub(crate) fn without_exclusions(self) -> Self {
        Self { excluded: Vec::new(), ..self }
    }

    /// Swaps the answers for the likely answers of English Wordle, if nearly all of those are among
    /// the guesses.
    pub(crate) fn with_likely_answers(self) -> Option<Self> {
        let (answers, guesses) = (self.likely_answers()?, self.all_guesses().ok()?);
        Some(Self { answers, guesses: Some(guesses), ..self })
    }

    /// Weighs the answers by how common they are, if that is known and there are no other weights.
    pub(crate) fn favouring_common_words(mut self) -> Self {
        if !self.counts.are_given() {
            if self.likely_answers().is_none() {
                return self;
            }
            self.counts = Arc::new(Counts::without_warning());
        }
        self.weights.get_or_insert_with(|| Arc::new(Weights::Common));
        self
    }

    fn likely_answers(&self) -> Option<WordList> {
        let likely = Lists::NytExtended.answers().retiled(self.answers.tiling()).ok()?;
        let legal = likely
            .filtered(|key| self.guesses.as_ref().is_some_and(|all| all.find(key).is_some()))?;
        // The original guess list lacks a few.
        (10 * legal.len() > 9 * likely.len()).then_some(legal)
    }
}
