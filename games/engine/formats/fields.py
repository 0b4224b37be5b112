"""What the names of columns, keys and sections say about their content."""

_PUZZLE_NAMES = {"puzzle", "puzzles", "quiz", "quizzes", "question", "mission", "题目", "谜题"}
_ANSWER_NAMES = {"answer", "answers", "solution", "solutions", "答案"}


def names_puzzle(name: str) -> bool:
    return name.strip(" \"'").casefold() in _PUZZLE_NAMES


def names_answer(name: str) -> bool:
    return name.strip(" \"'").casefold() in _ANSWER_NAMES
