"""The one error that users are meant to see."""


class CannotJudgeError(Exception):
    """Nothing could be judged (exit status 2). The message names the cause and what to do next."""
