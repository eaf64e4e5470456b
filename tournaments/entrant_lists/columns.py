"""Guesses each column's role, from its heading and its cells, and says when it is unsure."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from tournaments.entrant_lists import cells
from tournaments.entrant_lists.choices import NAME_PARTS, NAME_ROLES, Role, bad_choice
from tournaments.entrant_lists.headings import Meaning, meaning_of
from tournaments.entrant_lists.kinds import Column, Kind
from tournaments.entrant_lists.name_shapes import is_written_as_name
from tournaments.language import counted

_RATINGS = range(100, 3500)
_MOST_COMPARED = 16
_YEARS = range(1930, 2040)


@dataclass(slots=True)
class Guess:
    roles: list[Role]
    doubt: str = ""
    """The first thing that it is unsure of."""

    def give(self, role: Role, *columns: Column) -> None:
        for column in columns:
            self.roles[column.number] = role

    def wonder(self, doubt: str) -> None:
        self.doubt = self.doubt or doubt


def guess_roles(columns: Sequence[Column], row_count: int, *, is_spaced: bool) -> Guess:
    """`is_spaced` says that there is a comma and a space between them, as in "Silva, Ana"."""
    guess = Guess([Role.IGNORE] * len(columns))
    filled = [column for column in columns if column.kinds]
    meanings = {column.number: meaning_of(column.heading) for column in filled}
    # A lone heading over several columns is only a title.
    if sum(bool(column.heading) for column in columns) > 1 or (filled[:1] == filled and meanings):
        _names_by_headings(guess, filled, meanings, _respondent(columns))
        _figures_by_headings(guess, filled, meanings, row_count)
    else:
        _names_by_cells(guess, [column for column in filled if column.has_text])
        _numbers_by_cells(guess, filled, row_count)
        if is_spaced and guess.roles[:2] == [Role.FIRST_NAME, Role.LAST_NAME]:
            guess.roles[:2] = Role.LAST_NAME, Role.FIRST_NAME
    addresses = [
        column
        for column in filled
        if column.kind is Kind.EMAIL or meanings[column.number].role is Role.EMAIL
        if guess.roles[column.number] is Role.IGNORE and any("@" in cell for cell in column.filled)
    ]
    if addresses:
        # The fullest is the entrant's own, or else the one that reaches them.
        guess.give(Role.EMAIL, max(addresses, key=lambda one: _reach(one, meanings[one.number])))
    return guess


def check_roles(roles: Sequence[Role], width: int) -> tuple[Role, ...]:
    """Those that were chosen, with one for every column."""
    if any(role is not Role.IGNORE for role in roles[width:]):
        raise bad_choice(f"The list has only {counted(width, '{n} column', '{n} columns')}.")
    counts = Counter(roles)
    for role in (Role.EMAIL, Role.SEED, Role.RATING, Role.TEAM):
        if counts[role] > 1:
            raise bad_choice(f"Only one column can be the {role}.")
    if NAME_ROLES.isdisjoint(roles):
        raise bad_choice("Choose the column that holds the names.")
    return (*roles, *[Role.IGNORE] * width)[:width]


def _reach(column: Column, meaning: Meaning) -> tuple[int, bool, bool]:
    return column.kinds[Kind.EMAIL], not meaning.is_of_someone_else, meaning.role is Role.EMAIL


def _respondent(columns: Sequence[Column]) -> int | None:
    """Microsoft Forms begins with an id, two times, and the sender's own address and name."""
    kinds = [column.kind for column in columns[:3]]
    return 4 if kinds == [Kind.NUMBER, Kind.MOMENT, Kind.MOMENT] and len(columns) > 5 else None


def _names_by_headings(
    guess: Guess, columns: Sequence[Column], meanings: dict[int, Meaning], respondent: int | None
) -> None:
    def standing(column: Column) -> tuple[bool, ...]:
        meaning = meanings[column.number]
        is_plausible = meaning.says_name or meaning.role in NAME_PARTS or column.is_like_names
        is_entrants = meaning.is_of_child or (meaning.is_of_player and meaning.says_name)
        return is_plausible, column.number != respondent, not meaning.is_nickname, is_entrants

    texts = [column for column in columns if column.has_text]
    named = [column for column in texts if meanings[column.number].role in NAME_ROLES][
        :_MOST_COMPARED
    ]
    unknown = [column for column in texts if meanings[column.number].role is None]
    if not named:
        _names_by_cells(guess, unknown)
        if len(columns) > 1 or not unknown:
            guess.doubt = "No heading says which column holds the entrants' names."
        return
    best = max(map(standing, named))
    chosen = [column for column in named if standing(column) == best]
    wholes = [column for column in chosen if meanings[column.number].role is Role.NAME]
    # "Student name" may have its "Last name" beside it, under a heading that does not say whose.
    parts = {
        role: [one for one in chosen if meanings[one.number].role is role]
        or [one for one in named if meanings[one.number].role is role and _completes(one, chosen)]
        for role in NAME_PARTS
    }
    _put_together(guess, wholes, parts, meanings)
    first = chosen[0]
    # A bare "Name" may be that of whoever filled in the form, so it rules out no other column.
    meaning = meanings[first.number]
    is_weak = not (all(best[:3]) and meaning.is_exact and meaning.is_of_player)
    for other in unknown[:_MOST_COMPARED]:
        if is_weak and _may_be_people(other) and not first.holds(other):
            guess.wonder(_which(first, other))
        elif _lacks_last_name(guess, first) and other.is_like_names and _is_beside(other, first):
            guess.wonder(f"It is not clear whether {other.title} holds last names.")


def _may_be_people(column: Column) -> bool:
    return column.is_like_whole_names and any(map(is_written_as_name, column.filled))


def _completes(part: Column, chosen: Sequence[Column]) -> bool:
    return len(chosen) == 1 and _is_beside(part, chosen[0]) and not chosen[0].is_like_whole_names


def _is_beside(one: Column, other: Column) -> bool:
    return abs(one.number - other.number) == 1


def _lacks_last_name(guess: Guess, names: Column) -> bool:
    return [role for role in guess.roles if role in NAME_PARTS] == [Role.FIRST_NAME] and (
        not names.is_like_whole_names
    )


def _put_together(
    guess: Guess,
    wholes: Sequence[Column],
    parts: dict[Role, list[Column]],
    meanings: dict[int, Meaning],
) -> None:
    firsts, middles, lasts = (parts[role] for role in NAME_PARTS)
    # Of "Full name" and "Preferred name", one only repeats a part of the other.
    fullest = max(wholes, key=lambda one: sum(map(one.holds, wholes)), default=None)
    rivals = [one for one in wholes if fullest and one is not fullest and not fullest.holds(one)]
    if fullest and rivals:
        guess.wonder(_which(fullest, rivals[0]))
        if all(
            meanings[one.number].is_numbered or one.heading == fullest.heading for one in rivals
        ):
            guess.give(Role.NAME, *wholes)
            return
        players = (one for one in wholes if meanings[one.number].is_of_player)
        fullest = next((one for one in players if one.is_like_whole_names), fullest)
    if len(firsts) > 1 and not all(map(firsts[0].holds, firsts[1:])):
        guess.wonder(_which(firsts[0], firsts[1]))
    if len(lasts) > 1 and (len(firsts) > 1 or not _is_beside(lasts[0], lasts[1])):
        guess.wonder(_which(lasts[0], lasts[1]))
        lasts = lasts[:1]
    halves = [*firsts[:1], *lasts]
    if fullest and firsts and lasts:
        if not fullest.holds(firsts[0]):
            guess.wonder(_which(firsts[0], fullest))
    elif fullest and (meanings[fullest.number].says_whole or all(map(fullest.holds, halves))):
        guess.give(Role.NAME, fullest)
        return
    elif fullest:
        # Beside a first name alone, "Name" is the last, as in "Vorname, Name", and the reverse.
        guess.give(Role.LAST_NAME if firsts else Role.FIRST_NAME, fullest)
        if firsts and fullest.is_like_whole_names:
            guess.wonder(f"It is not clear whether {fullest.title} holds last names.")
    guess.give(Role.FIRST_NAME, *firsts[:1])
    guess.give(Role.MIDDLE_NAME, *middles)
    guess.give(Role.LAST_NAME, *lasts)


def _figures_by_headings(
    guess: Guess, columns: Sequence[Column], meanings: dict[int, Meaning], row_count: int
) -> None:
    def headed(role: Role) -> list[Column]:
        theirs = (one for one in columns if meanings[one.number].role is role)
        return [one for one in theirs if guess.roles[one.number] is Role.IGNORE]

    guess.give(Role.TEAM, *headed(Role.TEAM)[:1])
    ratings = [column for column in headed(Role.RATING) if _numbers(column)]
    for seeds in headed(Role.SEED)[:1]:
        numbers = _numbers(seeds)
        if numbers and min(numbers) > row_count and median(numbers) in _RATINGS:
            guess.give(Role.RATING, seeds)
            guess.wonder(_seeds_or_ratings(seeds))
        else:
            guess.give(Role.SEED, seeds)
        return
    guess.give(Role.RATING, *ratings[:1])


def _names_by_cells(guess: Guess, texts: Sequence[Column]) -> None:
    if not texts:
        guess.wonder("No column looks like names.")
        return
    names = max(texts, key=lambda one: (one.is_like_whole_names, one.is_like_names))
    others = [one for one in texts if one is not names and one.kind is not Kind.CODE]
    # Beside one word, another could be the last name. Beside a whole name, it could be a parent's.
    rivals = [
        one
        for one in others
        if (one.is_like_whole_names or (_is_beside(one, names) and not one.repeats))
        or (_is_beside(one, names) and not names.is_like_whole_names)
    ]
    initials = [
        one
        for one in texts
        if one.number == names.number + 1 and all(len(cell.rstrip(".")) == 1 for cell in one.filled)
    ]
    guess.give(Role.NAME, names)
    if initials and not names.is_like_whole_names:
        guess.give(Role.FIRST_NAME, names)
        guess.give(Role.LAST_NAME, *initials)
        guess.wonder(f"It is not clear whether {initials[0].title} holds initials.")
    elif not rivals:
        if len(others) == 1 and max(Counter(others[0].filled).values()) <= 2:
            guess.give(Role.TEAM, *others)
    else:
        one, other = sorted([names, rivals[0]], key=lambda column: column.number)
        guess.wonder(f"It is not clear what the columns are: {one.title} and {other.title}.")
        if len(names.cells) == 1 and len(others) > 1:
            guess.give(Role.NAME, *others)
        elif not names.is_like_whole_names:
            guess.give(Role.FIRST_NAME, one)
            guess.give(Role.LAST_NAME, other)


def _numbers_by_cells(guess: Guess, columns: Sequence[Column], row_count: int) -> None:
    """Seeds count up from about 1. Other small numbers may be ages, and large ones are phones."""
    for column in columns:
        numbers = _numbers(column)
        if (
            2 * len(numbers) < column.kinds.total()
            or not numbers
            or median(numbers) >= _RATINGS.stop
        ):
            continue
        if column.kind not in (Kind.NUMBER, Kind.CODE) or guess.roles[column.number] in NAME_ROLES:
            continue
        low, high = min(numbers), max(numbers)
        is_counting = (
            column.kind is Kind.NUMBER
            and 1 <= low <= 3
            and high <= 2 * row_count + 2
            and not column.repeats
        )
        is_years = low in _YEARS and high in _YEARS and high - low < 20
        if is_counting:
            role = Role.SEED
        elif median(numbers) in _RATINGS and not is_years:
            role = Role.RATING
        else:
            if column.kind is Kind.NUMBER:  # A class such as "5B" is neither.
                guess.wonder(_seeds_or_ratings(column))
            continue
        if Role.SEED in guess.roles or Role.RATING in guess.roles:
            guess.wonder(_seeds_or_ratings(column))
            guess.roles = [Role.IGNORE if one is Role.SEED else one for one in guess.roles]
        if role not in guess.roles:
            guess.give(role, column)


def _numbers(column: Column) -> list[int]:
    return [number for number in map(cells.figure_in, column.filled) if number is not None]


def _which(one: Column, other: Column) -> str:
    return f"It is not clear whether the entrants are in {one.title} or in {other.title}."


def _seeds_or_ratings(column: Column) -> str:
    return (
        f"It is not clear whether {column.title} holds seeds (1 is the strongest), "
        "ratings (the highest is the strongest) or something else."
    )
